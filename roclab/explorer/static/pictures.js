// The lessons' canvases: an image's pixels, and cases as dots, in the colours of their outcomes.

import { all } from "./dom.js";

/**
 * @typedef {object} Picture
 * @property {"pixels" | "dots"} kind
 * @property {number} width
 * @property {number} height
 * @property {string} [cells] Base64 of 16 bits a pixel: its last positive stop, then its truth.
 */

/** In the order of 2 × (predicted positive) + (actually positive). */
const OUTCOMES = ["tn", "fn", "fp", "tp"];

/**
 * @param {HTMLElement} root
 * @param {Picture} picture
 * @param {Record<string, number[]>} counts
 * @returns {(stop: number) => void}
 */
export function painter(root, picture, counts) {
  const canvas = /** @type {HTMLCanvasElement} */ (all(root, "canvas")[0]);
  Object.assign(canvas, { width: picture.width, height: picture.height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const image = context.createImageData(picture.width, picture.height);
  const pixels = new Uint32Array(image.data.buffer);
  const styles = getComputedStyle(root);
  const colours = Uint32Array.from(OUTCOMES, (name) =>
    packed(styles.getPropertyValue(`--${name}`)),
  );
  const bytes = Uint8Array.from(atob(picture.cells ?? ""), (letter) => letter.charCodeAt(0));
  const cells = new Uint16Array(bytes.buffer);

  return (stop) => {
    if (picture.kind === "pixels") {
      for (let at = 0; at < cells.length; at++) {
        pixels[at] = colours[(cells[at] >> 1 >= stop ? 2 : 0) + (cells[at] & 1)];
      }
    } else {
      let start = 0;
      for (const name of ["tp", "fn", "fp", "tn"]) {
        pixels.fill(colours[OUTCOMES.indexOf(name)], start, start + counts[name][stop]);
        start += counts[name][stop];
      }
    }
    context.putImageData(image, 0, 0);
  };
}

/** @param {string} colour As #RRGGBB. */
function packed(colour) {
  const channels = (colour.match(/\w\w/g) ?? []).map((pair) => parseInt(pair, 16));
  return new Uint32Array(Uint8Array.of(...channels, 255).buffer)[0];
}
