// Saves a file that Python has made in answer to a click.
import { decoded } from "./base64.js";

/** A rerun or a new theme sends the same file again. */
let saved = "";

/** @param {{data: {id: string, name: string, type: string, base64: string}, parentElement: HTMLElement}} component */
export function render({ data, parentElement }) {
  parentElement.innerHTML = '<div class="roclab-host"><span></span></div>'; // Shows that it ran.
  if (saved === data.id) return;
  saved = data.id;
  const href = URL.createObjectURL(new Blob([decoded(data.base64)], { type: data.type }));
  Object.assign(document.createElement("a"), { href, download: data.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
