// Present mode: one explorer or set of charts fills the window, and its panels come and go.
import { all, changeAddress } from "./dom.js";

const FIGURE_FONT = 18.5; // At this size of text, in pixels, a figure is drawn as it is.
/** What is presented, if anything, and its hidden panels unless they are the usual ones. */
const state = stateInAddress();
/** Where others can open the page, and what draws a QR code. A file on disk has neither. */
const network = { hosts: /** @type {string[]} */ ([]), drawer: "" };

function stateInAddress() {
  const query = new URLSearchParams(location.search);
  return { present: query.get("present"), hide: query.get("hide") };
}

addEventListener("popstate", () => Object.assign(state, stateInAddress()));

addEventListener("keydown", (event) => {
  const [root] = all(document, ".presenting");
  if (!root || event.ctrlKey || event.metaKey || event.altKey) return;
  if (document.querySelector("[role=dialog], dialog[open]")) return;
  const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
  const isClicker = event.key === "PageDown" || event.key === "PageUp";
  // Leaving the box for θ applies what was typed, and frees the digits for the panels.
  if (isTyping && (isClicker || event.key === "Enter" || event.key === "Escape")) {
    all(root, "input[type=range]")[0]?.focus({ preventScroll: true });
  }
  if (isClicker) {
    event.preventDefault();
    clickersButton(root, event.key === "PageDown")?.click();
  } else if (!isTyping) {
    all(root, ".present-bar button")
      .find((button) => button.dataset.key?.toLowerCase() === event.key.toLowerCase())
      ?.click();
  }
});

/**
 * A clicker takes a lesson's steps. With none, it shows the next panel or hides the last.
 * @param {HTMLElement} root
 * @param {boolean} isForward
 */
function clickersButton(root, isForward) {
  const [step] = all(root, isForward ? "[data-step='-1']" : "[data-step='1']");
  if (step) return step;
  const switches = all(root, ".present-bar [aria-pressed]");
  const shown = switches.filter((button) => button.ariaPressed === "true");
  if (!isForward) return shown.length > 1 ? shown.at(-1) : undefined;
  return switches.find((button) => !shown.includes(button));
}

/** @param {URLSearchParams} query */
export function withPresentMode(query) {
  for (const [name, value] of Object.entries(state)) {
    if (value === null) query.delete(name);
    else query.set(name, value);
  }
  return query;
}

/**
 * @param {string[]} hosts
 * @param {string} drawer
 */
export function offerAddress(hosts, drawer) {
  Object.assign(network, { hosts, drawer });
  document.body.classList.toggle("on-a-network", hosts.length > 0);
}

/**
 * Cover the window with this view's address on each host, until a click or a key.
 * @param {HTMLElement} root
 * @param {string} title
 */
function showAddress(root, title) {
  const dialog = Object.assign(document.createElement("dialog"), { className: "address" });
  dialog.ariaLabel = title;
  for (const hostname of network.hosts) {
    const address = Object.assign(new URL(location.href), { hostname });
    for (const name of Object.keys(state)) address.searchParams.delete(name);
    const src = `${network.drawer}?${new URLSearchParams({ of: address.href })}`;
    const textContent = address.origin + address.pathname;
    dialog
      .appendChild(document.createElement("figure"))
      .append(
        Object.assign(document.createElement("img"), { src, alt: title }),
        Object.assign(document.createElement("figcaption"), { textContent }),
      );
  }
  for (const type of ["click", "keydown", "close"]) {
    dialog.addEventListener(type, (event) => {
      event.stopPropagation();
      dialog.close();
      dialog.remove();
    });
  }
  root.appendChild(dialog).showModal();
}

/** @param {HTMLElement} box */
export function figureScale(box) {
  const size = Number.parseFloat(getComputedStyle(box).fontSize);
  return box.closest(".presenting") ? Math.max(1, size / FIGURE_FONT) : 1;
}

/** @param {HTMLElement} root Can be presented if it has a button that says so. */
export function presentable(root) {
  const [[start], [bar]] = [all(root, "[data-present]"), all(root, ".present-bar")];
  if (!start) return;
  const panels = all(root, "[data-panel]");
  const usual = panels.filter((panel) => "folded" in panel.dataset).map(nameOf);
  const hidden = () => new Set(state.hide?.split(",").filter(Boolean) ?? usual);
  const [qrCode, exit] = all(bar, "button");
  qrCode.addEventListener("click", () => {
    if (network.hosts.length) showAddress(root, qrCode.textContent ?? "");
  });
  const switches = panels.map((panel, index) => {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.dataset.key = String(index + 1);
    button.textContent = panel.dataset.title ?? "";
    button.addEventListener("click", () => {
      const names = hidden();
      if (!names.delete(nameOf(panel))) names.add(nameOf(panel));
      change(state.present, [...names].join(","));
    });
    return bar.insertBefore(button, qrCode);
  });
  /** @param {boolean} isOn */
  const show = (isOn) => {
    root.classList.toggle("presenting", isOn);
    markBody();
    panels.forEach((panel, index) => {
      panel.hidden = isOn && hidden().has(nameOf(panel));
      switches[index].ariaPressed = String(!panel.hidden);
    });
    root.dataset.panels = String(all(root, ".panel:not([hidden])").length);
  };
  /** @type {(present: string | null, hide: string | null) => void} */
  const change = (present, hide) => {
    Object.assign(state, { present, hide });
    show(present !== null);
    changeAddress(withPresentMode);
  };
  start.addEventListener("click", () => {
    change(start.dataset.present ?? "", null);
    (all(root, "input[type=range]")[0] ?? exit).focus({ preventScroll: true });
  });
  exit.addEventListener("click", () => {
    change(null, null);
    start.focus();
  });
  show(state.present === start.dataset.present && !document.querySelector(".presenting"));
  // Being taken out of the page is a change of size too.
  const watcher = new ResizeObserver(() => {
    if (root.isConnected) return;
    watcher.disconnect();
    requestAnimationFrame(markBody);
  });
  watcher.observe(root);
}

/**
 * Mark the body while anything is presented.
 *
 * With body:has(.presenting), each label that Plotly measures would restyle the whole page.
 */
function markBody() {
  document.body.classList.toggle("in-present-mode", all(document, ".presenting").length > 0);
}

/** @param {HTMLElement} panel */
function nameOf(panel) {
  return panel.dataset.panel ?? "";
}
