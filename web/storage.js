// What is kept between visits. Where storage is blocked, nothing is.

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`poolscope.${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`poolscope.${key}`, value);
  } catch {}
}
