// The few words that are needed before the views load.
import en from "./en/shell.js";
import zh from "./zh/shell.js";

export const SHELL = { en, zh };

/** @typedef {keyof typeof SHELL} Language */

/**
 * @param {string} tag Such as "zh-CN".
 * @returns {Language}
 */
export const languageOf = (tag) => (/^\s*zh/i.test(tag) ? "zh" : "en");
