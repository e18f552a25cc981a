// The lessons as plain files: Python has worked out every setting, and this switches among them.
import { all } from "./dom.js";
import { mount } from "./explorer.js";
import { unpack } from "./packed.js";
import { offerToSave } from "./plots.js";

/** @type {import("./explorer.js").State} */
const FIRST = { actual_rows: false, percent: false };

/**
 * @param {HTMLElement} host
 * @param {HTMLElement} saves
 * @param {{views: Record<string, string>, start: number[]}} content By the places of the options.
 */
export function showLesson(host, saves, { views, start }) {
  const places = [...start];
  /** @param {import("./explorer.js").State} state */
  const show = async (state) => {
    const key = places.join();
    const view = await unpack(views[key]);
    if (key !== places.join()) return; // Another option was picked meanwhile.
    mount(host, view.payload, state, (latest, { options }) => {
      const before = places.join();
      Object.assign(places, options);
      if (places.join() !== before) show(latest);
    });
    saves.innerHTML = view.saves;
    offerToSave(saves, view.figures);
  };
  show(FIRST);
}

/** @param {Record<string, string>} payloads */
export function showSolutions(payloads) {
  for (const solution of all(document, "[data-solution]")) {
    const show = async () => {
      const payload = await unpack(payloads[solution.dataset.solution ?? ""]);
      mount(/** @type {HTMLElement} */ (solution.lastElementChild), payload, FIRST);
    };
    solution.addEventListener("toggle", show, { once: true });
  }
}
