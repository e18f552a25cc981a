// Typed look-ups in the explorer's markup, and changes to the page's address.

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export function all(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * @param {ParentNode} root
 * @param {string} testId
 */
export function input(root, testId) {
  return /** @type {HTMLInputElement | null} */ (root.querySelector(`[data-testid=${testId}]`));
}

/** @param {(query: URLSearchParams) => void} change */
export function changeAddress(change) {
  const address = new URL(location.href);
  change(address.searchParams);
  // A frame whose content was given as text has no address to keep it in.
  if (address.protocol !== "about:") history.replaceState(history.state, "", address);
}
