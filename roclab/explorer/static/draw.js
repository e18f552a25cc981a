// Shows one stop. This is the only code that runs during a drag.

import { all, input } from "./dom.js";
import { painter } from "./pictures.js";

/**
 * @typedef {object} View
 * @property {boolean} actual_rows
 * @property {boolean} percent
 */

/**
 * Look up the slots once, and give the function that fills them.
 * @param {HTMLElement} root
 * @param {import("./stops.js").Payload} payload
 * @returns {(stop: number, view: View) => void}
 */
export function drawer(root, payload) {
  const { counts, percents, places, text, thresholds } = payload.stops;
  /** @type {((stop: number, view: View) => void)[]} */
  const steps = [];
  /** @type {(key: string, fill: (slot: HTMLElement, name: string, stop: number, view: View) => void) => void} */
  const each = (key, fill) => {
    for (const slot of all(root, `[data-${key}]`)) {
      const name = slot.getAttribute(`data-${key}`) ?? "";
      steps.push((stop, view) => fill(slot, name, stop, view));
    }
  };
  /** @param {number} count */
  const grouped = (count) => String(count).replace(/\B(?=(\d{3})+$)/g, payload.separator);

  each("count", (slot, name, stop) => write(slot, grouped(counts[name][stop])));
  each("text", (slot, name, stop) => write(slot, text[name][stop]));
  each("amount", (slot, name, stop, view) => {
    slot.dataset.value = String(counts[name][stop]);
    write(slot, view.percent ? percents[name][stop] : grouped(counts[name][stop]));
  });
  each("rate", (slot, name, stop) => {
    slot.classList.toggle("undefined", text[name][stop] === payload.undefined);
  });
  each("last-stop", (slot, last, stop) => {
    slot.classList.toggle("called", stop <= Number(last));
    slot.classList.toggle("current", stop === Number(last));
  });
  each("figure", (plot, _name, stop) => {
    const [x, y] = [plot.dataset.x, plot.dataset.y].map((rate) => places[rate ?? ""][stop]);
    const overlay = /** @type {HTMLElement} */ (plot.lastElementChild);
    overlay.hidden = x === null || y === null;
    overlay.style.cssText = `--x:${x};--y:${y}`;
  });

  const [matrix] = all(root, ".matrix");
  steps.push((stop, view) => {
    matrix.style.cssText = `--tpr:${places.tpr[stop] ?? 0};--fpr:${places.fpr[stop] ?? 0}`;
    matrix.classList.toggle("actual-rows", view.actual_rows);
  });
  for (const scores of all(root, ".scores")) {
    steps.push((stop) => scores.style.setProperty("--at", String(places.score[stop])));
  }
  const slider = input(root, "threshold-slider");
  const entry = input(root, "threshold-value");
  if (slider && entry) {
    entry.style.width = `${Math.max(4, ...text.threshold.map((value) => value.length)) + 2}ch`;
    steps.push((stop) => {
      slider.value = String(stop);
      slider.setAttribute("aria-valuetext", text.threshold[stop]);
      entry.value = text.threshold[stop];
      entry.dataset.value = String(thresholds[stop]);
    });
  }
  if (payload.picture) steps.push(painter(root, payload.picture, counts));

  return (stop, view) => {
    for (const step of steps) step(stop, view);
  };
}

/**
 * @param {HTMLElement} slot
 * @param {string} text
 */
function write(slot, text) {
  if (slot.textContent !== text) slot.textContent = text;
}
