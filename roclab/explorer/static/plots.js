// Plotly draws what stands still.

/** @typedef {{data: object[], layout: Record<string, any>}} Figure */

const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  doubleClick: false,
  showTips: false,
};

/** The page loads plotly.js before any figure is drawn. */
const plotly = () => /** @type {any} */ (window).Plotly;

/**
 * Draw a figure that fills `box` and follows its size.
 * @param {HTMLElement} box
 * @param {Figure} figure
 */
export function plot(box, figure) {
  // Plotly writes into what it is given.
  const { data, layout } = structuredClone(figure);
  box.style.setProperty("--least-width", `${layout.meta?.least_width ?? 0}px`);
  const watcher = new ResizeObserver(() => {
    const { clientWidth: width, clientHeight: height } = box;
    if (!box.isConnected) {
      watcher.disconnect();
      plotly().purge(box);
    } else if (width && height) {
      plotly().react(box, data, { ...layout, width, height }, CONFIG);
    }
  });
  watcher.observe(box);
}

/**
 * Save a figure with its title, dark on white whatever the theme.
 * @param {HTMLElement} host A click outside the menu that holds it would close that menu.
 * @param {Figure} figure
 * @param {{title: string, filename: string, format: string, size: number}} options
 */
export async function save(host, figure, { title, filename, format, size }) {
  const { data, layout } = structuredClone(figure);
  layout.paper_bgcolor = "white";
  layout.font = { ...layout.font, color: "#222", family: "Arial, Helvetica, sans-serif" };
  layout.title = { text: title, y: 1, yanchor: "top", pad: { t: 14 } };
  layout.margin = {
    ...layout.margin,
    t: layout.margin.t + (layout.legend ? 90 : 60),
    r: layout.margin.r + 14,
  };
  const scale = format === "png" ? 2 : 1;
  const href = await plotly().toImage(
    { data, layout },
    { format, width: size + 40, height: size, scale },
  );
  const link = Object.assign(document.createElement("a"), {
    href,
    download: `${filename}.${format}`,
  });
  host.appendChild(link).click();
  link.remove();
}
