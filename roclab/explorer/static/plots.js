// Plotly draws what stands still.

/** @typedef {{data: object[], layout: Record<string, any>}} Figure */

const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  doubleClick: false,
  showTips: false,
};

/** @type {Promise<any> | undefined} */
let loading;

/** A report has plotly.js in it. A page fetches it, and shows the counts meanwhile. */
const plotly = async () => {
  await loading;
  return /** @type {any} */ (window).Plotly;
};

/**
 * Start on plotly.js after the next paint: running it holds the page up for a good while.
 * @param {string} src
 */
export function loadPlotly(src) {
  loading ??= new Promise((onload, onerror) => {
    const script = Object.assign(document.createElement("script"), { onload, onerror, src });
    requestAnimationFrame(() => setTimeout(() => document.head.append(script)));
  });
}

/**
 * Draw a figure in `box`, as large as `room` lets it be, and follow that size.
 *
 * What lies over a figure must not resize without it, as it would on paper, where nothing is
 * drawn again. So a figure with a `frame` gives that its own size in pixels.
 * @param {HTMLElement} box
 * @param {Figure} figure
 * @param {{frame: HTMLElement, room: HTMLElement, isSquare: boolean}} [within]
 */
export function plot(box, figure, within) {
  // Plotly writes into what it is given.
  const { data, layout } = structuredClone(figure);
  box.style.setProperty("--least-width", `${layout.meta?.least_width ?? 0}px`);
  const room = within?.room ?? box;
  const watcher = new ResizeObserver(async () => {
    const library = await plotly();
    if (!box.isConnected) {
      watcher.disconnect();
      library.purge(box);
      return;
    }
    let { clientWidth: width, clientHeight: height } = room;
    if (within?.isSquare) width = height = Math.min(width, height);
    if (!width || !height) return;
    if (within) within.frame.style.cssText = `width:${width}px;height:${height}px`;
    library.react(box, data, { ...layout, width, height }, CONFIG);
  });
  watcher.observe(room);
}

/**
 * @param {HTMLElement} host A click outside the menu that holds it would close that menu.
 * @param {Figure} figure
 * @param {string} filename
 * @param {string} format
 */
export async function save(host, figure, filename, format) {
  const { width, height } = figure.layout;
  const options = { format, width, height, scale: format === "png" ? 2 : 1 };
  const href = await (await plotly()).toImage(structuredClone(figure), options);
  const download = `${filename}.${format}`;
  const link = Object.assign(document.createElement("a"), { href, download });
  host.appendChild(link).click();
  link.remove();
}
