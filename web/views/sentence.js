import { html } from "lit/html.js";
import { explainEvent } from "../locales/index.js";

/** @import { PoolEvent } from "../engine/types.js" */
/** @import { Texts } from "../locales/index.js" */

/**
 * An event's sentence, with its threads and tasks in bold.
 * @param {Texts} text
 * @param {PoolEvent} event
 */
export function sentence(text, event) {
  const names = [event.thread, event.targetThread].flatMap((name) => (name ? name.replace(/[^\w\s]/g, "\\$&") : []));
  const subjects = new RegExp(
    `(${[...names, text.stage.task("\\d+")].map((name) => `${name}(?!\\d)`).join("|")})`,
    "i",
  );
  return explainEvent(text, event)
    .split(subjects)
    .map((part, i) => (i % 2 ? html`<b>${part}</b>` : part));
}
