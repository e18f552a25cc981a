// Shows an explorer, a figure or the image downloads inside a Streamlit page.

import { all } from "./dom.js";
import { mount } from "./explorer.js";
import { plot, save } from "./plots.js";

const QUIET_MS = 120;

/** @type {Promise<unknown> | undefined} */
let plotlyLoaded;

/** Streamlit may replace an element without Python's knowing; the explorer then resumes here. */
let latest = { id: "", state: /** @type {import("./explorer.js").State | null} */ (null) };

/** @param {{data: any, parentElement: HTMLElement, setStateValue: Function}} component */
export async function render({ data, parentElement, setStateValue }) {
  plotlyLoaded ??= new Promise((onload, onerror) => {
    const script = Object.assign(document.createElement("script"), { onload, onerror });
    script.src = data.plotly;
    document.head.append(script);
  });
  await plotlyLoaded;
  const host =
    all(parentElement, ":scope > .roclab-host")[0] ??
    parentElement.appendChild(
      Object.assign(document.createElement("div"), { className: "roclab-host" }),
    );
  // A rerun or a new theme calls this again with the same data.
  if (host.dataset.id === data.id) return;
  host.dataset.id = data.id;

  if (data.kind === "explorer") {
    const report = reporter(data.id, setStateValue);
    const resumed = latest.id === data.id && latest.state;
    mount(host, JSON.parse(data.payload), resumed || data.view, report);
    // Streamlit drops a report that is made as the page changes.
    if (resumed) report(resumed);
    return;
  }
  host.innerHTML = data.html;
  const figures = JSON.parse(data.figures);
  for (const box of all(host, "[data-chart]")) plot(box, figures[Number(box.dataset.chart)]);
  for (const button of all(host, "[data-save]")) {
    const { save: place, title = "", filename = "", format = "", size } = button.dataset;
    const options = { title, filename, format, size: Number(size) };
    button.addEventListener("click", () => save(host, figures[Number(place)], options));
  }
}

/**
 * Tell Python of a release at once, and of a burst, as from a held arrow key, when it ends.
 * @param {string} id
 * @param {Function} setStateValue
 */
function reporter(id, setStateValue) {
  let timer = 0;
  let previous = -Infinity;
  return (/** @type {import("./explorer.js").State} */ state) => {
    latest = { id, state };
    const send = () => setStateValue("state", { ...state, id, at: Date.now() });
    clearTimeout(timer);
    if (performance.now() - previous > QUIET_MS) send();
    else timer = setTimeout(send, QUIET_MS);
    previous = performance.now();
  };
}
