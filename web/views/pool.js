import { html, nothing } from "lit/html.js";
import { presetPicker } from "../presets/picker.js";
import { choice, more, refusal, toggle, typed } from "./fields.js";
import { CAPACITIES, MILLISECONDS, WORKERS } from "./stops.js";

/** @import { PoolSpec, QueueType, SetSpec } from "../engine/types.js" */
/** @import { Playground } from "./playground.js" */

const FIRST_CAPACITY = 4;
const CORES = [0, ...WORKERS];
const KEEP_ALIVES = [0, ...MILLISECONDS];

/** @param {Playground} view */
export function poolPanel(view) {
  const { player } = view;
  const text = view.text.controls;
  const { pool, keepAlive } = player.snapshot;
  const { queue } = pool;
  /** @param {keyof SetSpec} key */
  const set = (key) => (/** @type {unknown} */ value) => player.act("set", { [key]: value });
  /** @param {keyof PoolSpec} key */
  const rebuild = (key) => (/** @type {unknown} */ value) => player.restart({ [key]: value });
  /** @param {QueueType} type */
  const setQueue = (type) =>
    player.restart({ queue: { type, capacity: type === "array" ? queue.capacity || FIRST_CAPACITY : undefined } });
  /** @param {string} value */
  const setCapacity = (value) =>
    queue.type === "linked" && !value.trim() ? setQueue("linked") : player.act("set", { capacity: value });
  const eager = toggle(view, "eager", !!pool.eager, rebuild("eager"));
  const restarts = html`<p class="note">${text.restarts}</p>`;

  return html`
    <section class="card panel pool" part="card pool" aria-labelledby="pool">
      <h2 id="pool">${text.pool}</h2>
      ${view.shows("presets") ? presetPicker(view) : nothing}
      ${typed(view, "core", pool.core, set("core"), { slider: { stops: CORES, at: pool.core } })}
      ${typed(view, "max", pool.max, set("max"), { slider: { stops: WORKERS, at: pool.max } })}
      ${typed(view, "keepAlive", pool.keepAlive, set("keepAlive"), {
        slider: { stops: KEEP_ALIVES, at: keepAlive, unit: "ms" },
      })}
      ${choice(view, "queue", queue.type, text.queues, setQueue, restarts)}
      ${
        queue.type === "array" || queue.type === "linked"
          ? typed(view, "capacity", queue.capacity ?? "", setCapacity, {
              placeholder: "∞",
              slider: { stops: CAPACITIES, at: queue.capacity ?? Infinity },
            })
          : nothing
      }
      ${queue.type === "linked" && queue.capacity ? html`<p class="note">${text.unbound}</p>` : nothing}
      ${
        queue.type === "synchronous"
          ? toggle(view, "fair", !!queue.fair, (fair) => player.restart({ queue: { ...queue, fair } }))
          : nothing
      }
      ${
        queue.type === "plain"
          ? choice(view, "whenEmpty", queue.whenEmpty ?? "exit", text.whenEmpty, (whenEmpty) =>
              player.restart({ queue: { ...queue, whenEmpty } }),
            )
          : nothing
      }
      ${choice(view, "policy", pool.policy, text.policies, set("policy"))}
      ${toggle(view, "allowCoreTimeout", pool.allowCoreTimeout, set("allowCoreTimeout"))}
      ${
        view.guide?.controls
          ? eager
          : more(text.morePool, [
              html`<div class="buttons">${call(view, "prestart", "prestartCoreThread()")}</div>${refusal(view, "prestart")}`,
              html`<p class="note">${text.theseRestart}</p>`,
              typed(view, "threadName", pool.threadName, rebuild("threadName"), { wide: true }),
              eager,
              typed(view, "wakeUp", pool.wakeUp ?? "0s", rebuild("wakeUp")),
              typed(view, "seed", player.origin.seed ?? 1, (seed) => player.restart({}, seed)),
            ])
      }
    </section>`;
}

/** @param {Playground} view */
export function lifecyclePanel(view) {
  const { state } = view.player.snapshot;
  const text = view.text.controls;
  return html`
    <section class="card panel lifecycle" part="card lifecycle" aria-labelledby="lifecycle">
      <h2><span id="lifecycle">${text.lifecycle}</span> · <span class="run-state ${state}">${state}</span></h2>
      <div class="buttons">${call(view, "shutdown", "shutdown()")}${call(view, "shutdownNow", "shutdownNow()")}</div>
      ${refusal(view, "shutdown")}${refusal(view, "shutdownNow")}
      ${state === "RUNNING" ? nothing : html`<p class="note">${text.noWayBack}</p>`}
    </section>`;
}

/**
 * @param {Playground} view
 * @param {"prestart" | "shutdown" | "shutdownNow"} verb
 * @param {string} label
 */
function call({ form, player, text }, verb, label) {
  const act = () => form.attempt(verb, () => player.act(verb));
  return html`<button title=${text.controls.calls[verb]} @click=${act}>${label}</button>`;
}
