// One explorer: its state, which is a stop and two switches.

import { connect } from "./controls.js";
import { all } from "./dom.js";
import { drawer } from "./draw.js";
import { plot } from "./plots.js";
import { nearestTo } from "./stops.js";

/** @typedef {import("./draw.js").View & {threshold?: number | string}} State */

/**
 * @param {HTMLElement} host
 * @param {import("./stops.js").Payload} payload
 * @param {State} state Where to begin; without a threshold, at the payload's start.
 * @param {(state: State) => void} [tell] Hears of each release. With no one to tell, a typed θ
 *   snaps to the nearest stop; otherwise the listener answers with a payload that has it.
 */
export function mount(host, payload, state, tell) {
  const focused = host.querySelector(":focus");
  const focusId = focused?.getAttribute("data-testid");
  host.innerHTML = payload.html;
  const root = /** @type {HTMLElement} */ (host.firstElementChild);
  const { stops } = payload;
  const view = { actual_rows: state.actual_rows, percent: state.percent };
  let stop = state.threshold === undefined ? payload.start : nearestTo(stops, +state.threshold);

  const draw = drawer(root, payload);
  /** @param {number} next */
  const move = (next) => {
    stop = next;
    draw(stop, view);
  };
  const release = () => {
    if (root.isConnected) tell?.({ ...view, threshold: stops.thresholds[stop] });
  };
  /** @param {number} threshold */
  const request = (threshold) => {
    const closest = nearestTo(stops, threshold);
    const isStop = Number(stops.thresholds[closest]) === threshold;
    if (tell && !isStop && !root.classList.contains("stepped")) return tell({ ...view, threshold });
    move(closest);
    release();
  };
  connect(root, stops, { stop: () => stop, move, release, request });

  for (const button of all(root, "[data-switch]")) {
    const name = /** @type {keyof typeof view} */ (button.dataset.switch);
    button.setAttribute("aria-pressed", String(view[name]));
    button.addEventListener("click", () => {
      view[name] = !view[name];
      button.setAttribute("aria-pressed", String(view[name]));
      move(stop);
      release();
    });
  }
  for (const box of all(root, "[data-figure]")) {
    plot(all(box, ".canvas")[0], payload.figures[box.dataset.figure ?? ""]);
  }
  const points = stops.places.fpr.map((x, at) => `${x ?? 0},${stops.places.tpr[at] ?? 0}`);
  root.querySelector("[data-figure=roc] polyline")?.setAttribute("points", points.join(" "));

  move(stop);
  if (focusId) all(root, `[data-testid=${focusId}]`)[0]?.focus();
}
