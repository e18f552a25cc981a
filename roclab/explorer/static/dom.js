// Typed look-ups in the explorer's markup.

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
