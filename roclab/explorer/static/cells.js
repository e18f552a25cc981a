// Lets a cell of a drawn matrix be picked, by a click or with the arrow keys and Enter.

/** @type {Record<string, number[]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Cells What Python says the cells are, in the order in which they are drawn.
 * @property {string[][]} [outcomes]
 * @property {string[]} [classes]
 * @property {boolean} [actual_rows]
 */

/**
 * @param {HTMLElement} box
 * @param {Cells} cells
 * @param {(cell: object) => void} pick
 */
export function pickable(box, { outcomes, classes = [], actual_rows }, pick) {
  const size = (outcomes ?? classes).length;
  const frame = Object.assign(document.createElement("i"), {
    className: "picked",
    ariaLive: "polite",
  });
  const axes = () => /** @type {any} */ (box)._fullLayout ?? {};
  let [x, y] = [0, 0];

  const cell = () => {
    if (outcomes) return { outcome: outcomes[y][x] };
    const [actual, predicted] = actual_rows ? [y, x] : [x, y];
    return { actual: classes[actual], predicted: classes[predicted] };
  };
  const show = () => {
    const { xaxis, yaxis } = axes();
    if (!xaxis) return;
    const [left, right] = [x - 0.5, x + 0.5].map((edge) => xaxis._offset + xaxis.l2p(edge));
    const [top, bottom] = [y - 0.5, y + 0.5].map((edge) => yaxis._offset + yaxis.l2p(edge));
    frame.style.cssText = `left:${left}px;top:${top}px;width:${right - left}px;height:${bottom - top}px`;
    frame.textContent = Object.values(cell()).join(" → ");
    if (!frame.isConnected) box.append(frame);
  };

  box.addEventListener("focus", show);
  // Plotly covers the window from the press to the release, so the box hears no click.
  box.addEventListener("pointerdown", (press) => {
    if (press.button !== 0) return;
    addEventListener("pointerup", (end) => distance(press, end) < 8 && click(press), {
      once: true,
    });
  });
  /** @param {PointerEvent} event */
  const click = (event) => {
    const { xaxis, yaxis } = axes();
    const { left, top } = box.getBoundingClientRect();
    if (!xaxis) return;
    const across = Math.round(xaxis.p2l(event.clientX - left - xaxis._offset));
    const down = Math.round(yaxis.p2l(event.clientY - top - yaxis._offset));
    if (Math.min(across, down) < 0 || Math.max(across, down) >= size) return;
    [x, y] = [across, down];
    show();
    pick(cell());
  };
  box.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (step) [x, y] = [x + step[0], y + step[1]].map((at) => Math.max(0, Math.min(at, size - 1)));
    else if (event.key === "Enter" || event.key === " ") pick(cell());
    else return;
    event.preventDefault();
    show();
  });
}

/**
 * @param {PointerEvent} a
 * @param {PointerEvent} b
 */
function distance(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}
