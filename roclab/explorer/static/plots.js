// Plotly draws what stands still.
import { figureScale } from "./present.js";

/** @typedef {{data: {type?: string}[], layout: Record<string, any>}} Figure */

const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  doubleClick: false,
  showTips: false,
};

/** @type {Promise<any> | undefined} */
let loading;

/** The counts are shown without waiting for plotly.js. */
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
 * Run plotly.js from its source, in a page that holds it.
 * @param {Promise<string>} source
 */
export function runPlotly(source) {
  loading ??= source.then((text) => {
    document.head.append(Object.assign(document.createElement("script"), { text }));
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
  box.style.setProperty("--least-width", `${figure.layout.meta?.least_width ?? 0}px`);
  const isHeatmap = figure.data.some((trace) => trace.type === "heatmap");
  box.classList.toggle("with-heatmap", isHeatmap);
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
    const scale = figureScale(box);
    if (within) within.frame.style.cssText = `width:${width}px;height:${height}px;--scale:${scale}`;
    const { data, layout } = enlarged(figure, scale); // A copy, since Plotly writes into it.
    library.react(box, data, { ...layout, width, height }, CONFIG);
  });
  watcher.observe(room);
}

/**
 * Enlarge a figure's text and margins, the smallest text to the usual size first.
 * @param {Figure} figure
 * @param {number} scale
 * @returns {Figure}
 */
function enlarged(figure, scale) {
  if (scale === 1) return structuredClone(figure);
  const usual = figure.layout.font.size;
  return JSON.parse(JSON.stringify(figure), (key, value) => {
    if (key.endsWith("font") && value.size > 0) value.size = Math.max(usual, value.size) * scale;
    if (key === "margin") for (const side of "lrtb") value[side] *= scale;
    return value;
  });
}

/**
 * Draw a figure as a file, and give its data address.
 * @param {Figure} figure
 * @param {string} format
 * @param {number} scale
 * @returns {Promise<string>}
 */
export async function toFile(figure, format, scale) {
  const { width, height } = figure.layout;
  return (await plotly()).toImage(structuredClone(figure), { format, width, height, scale });
}
