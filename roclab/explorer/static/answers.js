// Keeps an exercise's answers in the tab's own storage, and gives them back after a reload.
// After a check, it shows the feedback, which on a phone lies below the form.

import { report } from "./page.js";

/** The forms that Python has been told about; each session has forms of its own. */
const restored = new Set();

document.addEventListener("input", ({ target }) => {
  const box = /** @type {HTMLInputElement} */ (target);
  const classes = box.closest("[class*=st-key-answer-]")?.className;
  const name = classes?.match(/st-key-(answer-\d+-\w+)/)?.[1];
  if (!name) return;
  // Python hears of a change only when the box is left, and the score is stale before that.
  document.body.classList.add("answer-changed");
  storage()?.setItem(name, box.value);
});

/** @typedef {{to: string, names: Record<string, string>, is_checking: boolean}} Form */

/** @param {{data: Form, parentElement: HTMLElement}} component */
export function render({ data, parentElement }) {
  parentElement.innerHTML = '<div class="roclab-host"><span></span></div>'; // Shows that it ran.
  document.body.classList.remove("answer-changed");
  if (data.is_checking) requestAnimationFrame(showFeedback);
  if (restored.has(data.to)) return;
  restored.add(data.to);
  const kept = Object.entries(data.names)
    .map(([key, name]) => [key, storage()?.getItem(name)])
    .filter(([, typed]) => typed);
  if (kept.length) report({ to: data.to, answers: Object.fromEntries(kept) });
}

function showFeedback() {
  document.querySelector(".st-key-feedback")?.scrollIntoView({ block: "nearest" });
}

/** A browser may deny storage to an embedded page. */
function storage() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}
