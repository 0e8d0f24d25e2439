import { html } from "lit/html.js";
import en from "../locales/en/lessons.js";
import zh from "../locales/zh/lessons.js";
import { BUILTIN } from "./builtin.js";

/** @import { Language } from "../locales/shell.js" */
/** @import { Lesson, Words } from "./format.js" */

export const TEXTS = { en, zh };

/**
 * A lesson's own words, in the reader's language if it has them. Backticks mark code; nothing else is markup.
 * @param {Words} words
 * @param {Language} language
 */
export function say(words, language) {
  const text = typeof words === "string" ? words : (words[language] ?? words.en ?? words.zh ?? "");
  // A number stays on one line with its unit.
  return text
    .replace(/(?<=\d) (?=m?s\b|秒|毫秒)/g, "\u00a0")
    .split(/`([^`]+)`/)
    .map((part, i) => (i % 2 ? html`<code>${part}</code>` : part));
}

/** @param {Lesson} lesson */
export const genreOf = ({ kind }) => (kind === "incident" ? "incident" : "lesson");

/** @param {"lesson" | "incident"} genre */
export const idsOf = (genre) => Object.keys(BUILTIN).filter((id) => genreOf(BUILTIN[id]) === genre);
