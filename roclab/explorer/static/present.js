// Present mode: one explorer or set of charts fills the window, and its panels come and go.
import { all } from "./dom.js";

const FIGURE_FONT = 18.5; // At this size of text, in pixels, a figure is drawn as it is.
const opening = new URLSearchParams(location.search);
/** What is presented, if anything, and its hidden panels unless they are the usual ones. */
const state = { present: opening.get("present"), hide: opening.get("hide") };

addEventListener("keydown", (event) => {
  const [bar] = all(document, ".presenting .present-bar");
  const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
  if (!bar || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  if (document.querySelector("[role=dialog]")) return;
  all(bar, "button")
    .find((button) => button.dataset.key === event.key)
    ?.click();
});

/** @param {URLSearchParams} query */
export function withPresentMode(query) {
  for (const [name, value] of Object.entries(state)) {
    if (value === null) query.delete(name);
    else query.set(name, value);
  }
  return query;
}

/** @param {HTMLElement} box */
export function figureScale(box) {
  const size = Number.parseFloat(getComputedStyle(box).fontSize);
  return box.closest(".presenting") ? Math.max(1, size / FIGURE_FONT) : 1;
}

/** @param {HTMLElement} root Can be presented if it has a button that says so. */
export function presentable(root) {
  const [[start], [bar]] = [all(root, "[data-present]"), all(root, ".present-bar")];
  if (!start) return;
  const panels = all(root, "[data-panel]");
  const usual = panels.filter((panel) => "folded" in panel.dataset).map(nameOf);
  const hidden = () => new Set(state.hide?.split(",").filter(Boolean) ?? usual);
  const [exit] = all(bar, "button");
  const switches = panels.map((panel, place) => {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.dataset.key = String(place + 1);
    button.textContent = panel.dataset.title ?? "";
    button.addEventListener("click", () => {
      const names = hidden();
      if (!names.delete(nameOf(panel))) names.add(nameOf(panel));
      change(state.present, [...names].join(","));
    });
    return bar.insertBefore(button, exit);
  });
  /** @param {boolean} isOn */
  const show = (isOn) => {
    root.classList.toggle("presenting", isOn);
    panels.forEach((panel, place) => {
      panel.hidden = isOn && hidden().has(nameOf(panel));
      switches[place].ariaPressed = String(!panel.hidden);
    });
    root.dataset.panels = String(all(root, ".panel:not([hidden])").length);
  };
  /** @type {(present: string | null, hide: string | null) => void} */
  const change = (present, hide) => {
    Object.assign(state, { present, hide });
    show(present !== null);
    const address = new URL(location.href);
    withPresentMode(address.searchParams);
    // A frame whose content was given as text has no address to keep it in.
    if (address.protocol !== "about:") history.replaceState(history.state, "", address);
  };
  start.addEventListener("click", () => {
    change(start.dataset.present ?? "", null);
    (all(root, "input[type=range]")[0] ?? exit).focus({ preventScroll: true });
  });
  exit.addEventListener("click", () => {
    change(null, null);
    start.focus();
  });
  show(state.present === start.dataset.present && !document.querySelector(".presenting"));
}

/** @param {HTMLElement} panel */
function nameOf(panel) {
  return panel.dataset.panel ?? "";
}
