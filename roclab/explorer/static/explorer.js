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
 * @param {(state: State, cell?: object) => void} [tell] Hears of each release, and of a cell whose
 *   cases are wanted. With no one to tell, a typed θ snaps to the nearest stop; otherwise the
 *   listener answers with a payload that has it.
 */
export function mount(host, payload, state, tell) {
  const focused = host.querySelector(":focus");
  const focusId = focused?.getAttribute("data-testid");
  // A typed θ may be answered after a sweep has begun.
  const sweepBegan = all(host, "[data-began]")[0]?.dataset.began;
  host.innerHTML = payload.html;
  const root = /** @type {HTMLElement} */ (host.firstElementChild);
  const { stops } = payload;
  const view = { actual_rows: state.actual_rows, percent: state.percent };
  let stop = state.threshold === undefined ? payload.start : nearestTo(stops, +state.threshold);

  const draw = drawer(root, payload);
  /** @param {number} next */
  const move = (next) => {
    [stop, awaited] = [next, undefined];
    draw(stop, view);
  };
  /** @type {number | undefined} A typed θ that has no stop yet. */
  let awaited;
  /** @param {object} [cell] */
  const tellOf = (cell) => {
    if (root.isConnected) tell?.({ ...view, threshold: awaited ?? stops.thresholds[stop] }, cell);
  };
  const release = () => tellOf();
  /** @param {number} threshold */
  const request = (threshold) => {
    const closest = nearestTo(stops, threshold);
    const isStop = Number(stops.thresholds[closest]) === threshold;
    if (tell && !isStop && !root.classList.contains("stepped")) awaited = threshold;
    else move(closest);
    release();
  };

  for (const cell of all(root, "[data-cell]")) {
    const open = () => tellOf({ outcome: cell.dataset.cell });
    cell.addEventListener("click", open);
    cell.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      open();
    });
  }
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
    const room = /** @type {HTMLElement} */ (box.parentElement);
    const within = { frame: box, room, isSquare: room.classList.contains("square") };
    plot(all(box, ".canvas")[0], payload.figures[box.dataset.figure ?? ""], within);
  }
  const across = stops.places[all(root, "[data-figure=roc]")[0]?.dataset.x ?? "fpr"];
  const points = across.map((x, at) => `${x ?? 0},${stops.places.tpr[at] ?? 0}`);
  root.querySelector("[data-figure=roc] polyline")?.setAttribute("points", points.join(" "));

  move(stop);
  connect(root, stops, { stop: () => stop, move, release, request }, sweepBegan);
  if (focusId) all(root, `[data-testid=${focusId}]`)[0]?.focus();
}
