// Cuts a long scenario into parts that the engine reads in a few milliseconds each.

/** A shorter text is read at once, and a longer one refused at once. */
const [SHORT, TOO_LONG] = [40_000, 8 * 2 ** 20];
export const ACTIONS_A_SLICE = 250;

/**
 * @param {string} text
 * @returns {{head: string, actions: unknown[]}} The head is the whole text, unless it is worth cutting.
 */
export function split(text) {
  const whole = { head: text, actions: [] };
  if (text.length < SHORT || text.length > TOO_LONG) return whole;
  try {
    const { actions, ...head } = JSON.parse(text.replace(/^\ufeff/, ""));
    return Array.isArray(actions) ? { head: JSON.stringify(head), actions } : whole;
  } catch {
    return whole; // the engine says what is wrong with it
  }
}
