import en from "../locales/en/share.js";
import { explainProblem, TEXTS } from "../locales/index.js";
import zh from "../locales/zh/share.js";

/** @import { Language } from "../locales/shell.js" */
/** @import { Failure } from "../model/player.js" */

export const SHARE = { en, zh };

/**
 * @param {Language} language
 * @param {unknown} error The engine's, a `ShareError`, or any other.
 */
export function explain(language, error) {
  const failure = /** @type {Failure} */ (error);
  if (failure.code === "damagedLink") return SHARE[language].damagedLink;
  return (failure.field ? `${failure.field}: ` : "") + explainProblem(TEXTS[language], failure);
}
