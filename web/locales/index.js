// The playground's words. A feature that loads later imports its own areas, and picks from them by `view.language`.
import enControls from "./en/controls.js";
import enEvents from "./en/events.js";
import enProblems from "./en/problems.js";
import enStage from "./en/stage.js";
import enTime from "./en/time.js";
import zhControls from "./zh/controls.js";
import zhEvents from "./zh/events.js";
import zhProblems from "./zh/problems.js";
import zhStage from "./zh/stage.js";
import zhTime from "./zh/time.js";

/** @import { PoolEvent, Problem } from "../engine/types.js" */

export const TEXTS = {
  en: { controls: enControls, events: enEvents, problems: enProblems, stage: enStage, time: enTime },
  zh: { controls: zhControls, events: zhEvents, problems: zhProblems, stage: zhStage, time: zhTime },
};

/** @typedef {typeof TEXTS.en} Texts */

/**
 * @param {Texts} text
 * @param {PoolEvent} event
 */
export function explainEvent(text, event) {
  const key = /** @type {keyof Texts["events"]} */ (`${event.kind}.${event.reason}`);
  return text.events[key](event) + (event.problem ? explainProblem(text, event.problem) : "");
}

/**
 * @param {Texts} text
 * @param {Partial<Problem> & {message?: string}} problem An error that is not the engine's has only its message.
 */
export function explainProblem(text, { code, values = {}, message = "" }) {
  return text.problems[/** @type {keyof Texts["problems"]} */ (code)]?.(values) ?? message;
}
