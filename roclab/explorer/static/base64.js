// Bytes that Python has sent as text.

/**
 * Decode base64. On a large file, a loop is much faster than `Uint8Array.from`.
 * @param {string} [base64]
 */
export function decoded(base64 = "") {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
