/** @type {Map<string, CSSStyleSheet>} Every shadow root on a page shares them. */
const sheets = new Map();

/**
 * Adds the styles that a shadow root does not have yet, in order.
 * @param {ShadowRoot} root
 * @param {string[]} styles
 */
export function adoptStyles(root, ...styles) {
  for (const text of styles) {
    const sheet = sheets.get(text) ?? new CSSStyleSheet();
    if (!sheets.has(text)) sheet.replaceSync(text);
    sheets.set(text, sheet);
    if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
  }
}
