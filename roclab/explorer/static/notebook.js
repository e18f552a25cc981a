// Makes the frame under a notebook's cell as high as its content, in the notebook's colours.

/** A host that walls the frame off leaves it its own height and the system's colours. */
export function joinNotebook() {
  const frame = /** @type {HTMLElement | null} */ (frameElement);
  if (!frame) return;
  const follow = () => {
    takeColours(frame);
    const { height } = document.body.getBoundingClientRect();
    if (height) frame.style.height = `${Math.ceil(height)}px`;
  };
  // At the next frame: resizing from within the observer would have it report a loop.
  new ResizeObserver(() => requestAnimationFrame(follow)).observe(document.body);
  // Notebooks tell of a new theme by an attribute of their page, or follow the system's.
  const { documentElement, body } = frame.ownerDocument;
  const watcher = new MutationObserver(() => requestAnimationFrame(follow));
  for (const element of [documentElement, body]) watcher.observe(element, { attributes: true });
  parent.matchMedia("(prefers-color-scheme: dark)").addEventListener("change", follow);
  addEventListener("pagehide", () => watcher.disconnect());
  follow();
  // The frame keeps the focus after a drag, and the notebook would not hear the keys that save it.
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    if (!frame.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
  });
}

/** @param {HTMLElement} frame */
function takeColours(frame) {
  const { color } = parent.getComputedStyle(frame);
  const [red, green, blue] = channels(color);
  const { style } = document.documentElement;
  style.colorScheme = red + green + blue > 382 ? "dark" : "light";
  style.color = color;
  style.background = paperUnder(frame);
  style.setProperty("--st-background-color", paperUnder(frame));
}

/**
 * @param {Element | null} element
 * @returns {string}
 */
function paperUnder(element) {
  if (!element) return "Canvas";
  const colour = parent.getComputedStyle(element).backgroundColor;
  const [, , , opacity = 1] = channels(colour);
  return opacity === 1 ? colour : paperUnder(element.parentElement);
}

/** @param {string} colour As rgb() or rgba(). */
function channels(colour) {
  return (colour.match(/[\d.]+/g) ?? []).map(Number);
}
