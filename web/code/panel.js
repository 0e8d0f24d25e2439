import { html, nothing } from "lit/html.js";
import en from "../locales/en/code.js";
import zh from "../locales/zh/code.js";
import codeStyles from "../styles/code.css";
import { METHODS, trace } from "./methods.js";

/** @import { PoolEvent } from "../engine/types.js" */
/** @import { Playground } from "../views/playground.js" */
/** @import { Method } from "./methods.js" */

export const styles = [codeStyles];

/** @type {Method[][]} What a caller runs, and what a worker runs. */
const GROUPS = [
  ["execute", "addWorker"],
  ["runWorker", "getTask", "processWorkerExit"],
];

/** @type {WeakMap<Playground, {shown: Method, event: PoolEvent | null}>} A chosen method stays until the next step. */
const memory = new WeakMap();

/** @param {Playground} view The method that the stage's sentence is about, with the line being decided lit. */
export function codePanel(view) {
  const text = { en, zh }[view.language];
  const event = view.stage.scene.told;
  const traced = event && trace(event);
  const before = memory.get(view) ?? { shown: "execute", event: null };
  const shown = traced && event !== before.event ? traced.method : before.shown;
  memory.set(view, { shown, event });

  /** @param {Method} name */
  const show = (name) => {
    memory.set(view, { shown: name, event });
    view.update();
  };
  /** @param {Method} name */
  const tab = (name) => html`<button aria-pressed=${name === shown} @click=${() => show(name)}>${name}</button>`;
  const path = traced?.method === shown ? traced.path : {};
  const lit = Object.keys(path).at(-1);
  return html`
    <section class="card panel code" part="card code" aria-labelledby="code">
      <h2 id="code">${text.title}</h2>
      <div class="methods" translate="no">
        ${GROUPS.map((names) => html`<div>${names.map(tab)}</div>`)}
      </div>
      <p class="runner">${event && lit ? html`${text.runsOn} <b>${runner(text, event)}</b>` : event ? text.elsewhere : text.idle}</p>
      <ol translate="no">
        ${Object.entries(METHODS[shown]).map(
          ([
            key,
            line,
          ]) => html`<li class=${lit && !(key in path) ? "skipped" : ""} aria-current=${key === lit && "step"}>
            <code>${line}</code>${path[key] ? html`<samp>${path[key]}</samp>` : nothing}
          </li>`,
        )}
      </ol>
      <p class="note">${text.notes[shown]}</p>
    </section>`;
}

/**
 * A new thread is made by whoever adds it, and does not run until it has been started.
 * @param {typeof en} text
 * @param {PoolEvent} event
 */
function runner(text, { kind, reason, thread }) {
  if (kind === "newThread") return reason === "replacement" ? text.leaver : text.caller;
  return thread ?? text.caller;
}
