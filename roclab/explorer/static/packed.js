// Opens what a standalone file holds: its data, and plotly.js.
import { decoded } from "./base64.js";
import { runPlotly } from "./plots.js";

/** @param {string} id */
const textOf = (id) => document.getElementById(id)?.textContent ?? "";

/** @param {string} base64 Of gzip. */
function inflate(base64) {
  const stream = new Blob([decoded(base64)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).text();
}

/** @param {string} packed */
export async function unpack(packed) {
  return JSON.parse(await inflate(packed));
}

export const content = JSON.parse(textOf("content"));
if (document.getElementById("plotly")) runPlotly(inflate(textOf("plotly")));
