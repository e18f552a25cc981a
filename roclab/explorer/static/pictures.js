// The canvases: an image's pixels, and cases as dots, in the colours of their outcomes.

import { decoded } from "./base64.js";
import { all } from "./dom.js";

/**
 * @typedef {object} Picture
 * @property {"pixels" | "dots"} kind
 * @property {number} width
 * @property {number} height
 * @property {string} [cells] As in `Layers`.
 * @property {string} [grey] Base64 of 8 bits a pixel.
 */

/** @typedef {{width: number, height: number, cells: string}} Layers See explorer/payload.py. */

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
  const { pixels, show } = surface(canvas, picture);
  const colours = outcomeColours(root);
  const cells = new Uint16Array(decoded(picture.cells).buffer);
  const grey = Uint32Array.from(decoded(picture.grey), (level) => pixel(level, level, level));
  const [black, white] = [pixel(0, 0, 0), pixel(255, 255, 255)];
  const binary = Uint32Array.of(black, black, white, white);
  let [shown, current] = ["", 0];

  /** @param {number} stop */
  const paint = (stop) => {
    current = stop;
    if (shown === "grey") {
      pixels.set(grey);
    } else if (picture.kind === "pixels") {
      recolour(pixels, cells, shown === "binary" ? binary : colours, stop);
    } else {
      let start = 0;
      for (const name of ["tp", "fn", "fp", "tn"]) {
        pixels.fill(colours[OUTCOMES.indexOf(name)], start, start + counts[name][stop]);
        start += counts[name][stop];
      }
    }
    show();
  };
  const buttons = all(root, "[data-show]");
  for (const button of buttons) {
    button.addEventListener("click", () => {
      shown = shown === button.dataset.show ? "" : (button.dataset.show ?? "");
      for (const each of buttons) each.ariaPressed = String(each.dataset.show === shown);
      paint(current);
    });
  }
  return paint;
}

/**
 * Colour an image's TP, FP and FN pixels, and leave the rest clear.
 * @param {HTMLElement} root
 * @param {Layers} layers
 * @param {number} index
 * @returns {(stop: number) => void}
 */
export function overlayPainter(root, layers, index) {
  const canvas = /** @type {HTMLCanvasElement} */ (all(root, `[data-overlay="${index}"]`)[0]);
  const { pixels, show } = surface(canvas, layers);
  const colours = outcomeColours(root).fill(0, 0, 1);
  const cells = new Uint16Array(decoded(layers.cells).buffer);
  return (stop) => {
    recolour(pixels, cells, colours, stop);
    show();
  };
}

/**
 * @param {Uint32Array} pixels
 * @param {Uint16Array} cells
 * @param {Uint32Array} palette In the order of OUTCOMES.
 * @param {number} stop
 */
function recolour(pixels, cells, palette, stop) {
  for (let at = 0; at < cells.length; at++) {
    pixels[at] = palette[(cells[at] >> 1 > stop ? 2 : 0) + (cells[at] & 1)];
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {{width: number, height: number}} size
 */
function surface(canvas, { width, height }) {
  Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const image = context.createImageData(width, height);
  const show = () => context.putImageData(image, 0, 0);
  return { pixels: new Uint32Array(image.data.buffer), show };
}

/** @param {HTMLElement} root */
function outcomeColours(root) {
  const styles = getComputedStyle(root);
  return Uint32Array.from(OUTCOMES, (name) => packed(styles.getPropertyValue(`--${name}`)));
}

/** @param {number[]} channels Red, green and blue. */
function pixel(...channels) {
  return (0xff000000 | (channels[2] << 16) | (channels[1] << 8) | channels[0]) >>> 0;
}

/** @param {string} colour As #RRGGBB. */
function packed(colour) {
  return pixel(...(colour.match(/\w\w/g) ?? []).map((pair) => parseInt(pair, 16)));
}
