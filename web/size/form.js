// The inputs. Unlike the playground's, they keep a refused value: raising the rate above the spike is a step, not a slip.
import { html, nothing } from "lit/html.js";
import { TEXTS } from "../locales/index.js";
import { presetSelect } from "../presets/picker.js";
import { choice, more, toggle, typed } from "../views/fields.js";
import { inputAt, inputsOf } from "./inputs.js";

/** @import { PoolSize } from "./index.js" */

/** @type {WeakMap<object, Map<string, string>>} Half-typed text, for each set of inputs. */
const drafts = new WeakMap();

/**
 * The playground's controls, bound to a set of inputs.
 * @template {Record<string, string | boolean>} T
 * @param {PoolSize} view
 * @param {T} inputs
 * @param {number} [pool] Which pool they are, if they are one.
 */
function controls({ sizer, language, text }, inputs, pool) {
  const { refusal } = sizer;
  const field = refusal?.failure.field ?? "";
  const ours = refusal && (field.startsWith("pool") ? refusal.pool : undefined) === pool;
  const typing = drafts.get(inputs) ?? new Map();
  drafts.set(inputs, typing);
  const shared = TEXTS[language];
  /** @type {any} All that a control reads of a Playground. */
  const host = {
    text: { ...shared, controls: { fields: { ...shared.controls.fields, ...text.fields } } },
    form: {
      drafts: typing,
      refusal: ours ? { control: inputAt(field), failure: refusal.failure } : null,
      /** @type {(name: string, change: () => void) => void} */
      attempt(name, change) {
        change();
        typing.delete(name);
        sizer.update();
      },
    },
  };
  /** @type {(control: Function) => (name: keyof T, ...options: unknown[]) => unknown} */
  const bind =
    (control) =>
    (name, ...options) => {
      const apply = (/** @type {any} */ value) => Object.assign(inputs, { [name]: value });
      return control(host, name, inputs[name], ...(control === choice ? [...options, apply] : [apply, ...options]));
    };
  return { box: bind(typed), pick: bind(choice), flag: bind(toggle) };
}

/** @param {PoolSize} view */
export function loadPanel(view) {
  const { text } = view;
  const { load } = view.sizer.inputs;
  const { box, pick, flag } = controls(view, load);
  /** @type {Record<string, (keyof typeof load)[]>} */
  const boxes = {
    lognormal: ["p50", "p99"],
    uniform: ["shortest", "longest"],
    spike: ["peak", "spikeFor"],
    ramp: ["peak", "rampOver"],
  };
  return html`
    <section class="card panel" aria-labelledby="load">
      <h2 id="load">${text.load}</h2>
      ${box("rate")}
      ${pick("dist", text.dists)}
      ${(boxes[load.dist] ?? ["mean"]).map((name) => box(name))}
      ${pick("shape", text.shapes)}
      ${boxes[load.shape]?.map((name) => box(name))}
      ${more(text.moreLoad, [
        flag("slowdown"),
        load.slowdown ? [box("factor"), box("slowFor")] : nothing,
        box("cores", { placeholder: "∞" }),
        load.cores.trim() ? box("cpu") : nothing,
        pick("arrivals", TEXTS[view.language].controls.arrivals),
        box("seed"),
      ])}
      <h2 class="divided">${text.target}</h2>
      ${box("target")}${box("rejected", { placeholder: "0%" })}
    </section>`;
}

/**
 * @param {PoolSize} view
 * @param {number} index
 */
export function poolPanel(view, index) {
  const { sizer, text, language } = view;
  const { load, pools } = sizer.inputs;
  const pool = pools[index];
  const { box, pick, flag } = controls(view, pool, index);
  const shared = TEXTS[language].controls;
  /** @param {() => unknown} change */
  const edit = (change) => {
    change();
    sizer.update();
  };
  const clean = sizer.refusal?.pool === index ? undefined : sizer.reports[index]?.outline.scenario.pool;
  const runsInCaller = pools.findIndex(({ policy }) => policy === "callerRuns") === index;
  return html`
    <section class="card panel" aria-labelledby="pool-${index}">
      <header>
        <h2 id="pool-${index}">${text.pools[index]}</h2>
        ${index ? html`<button class="quiet" @click=${() => edit(() => pools.pop())}>${text.remove}</button>` : nothing}
      </header>
      ${presetSelect(language, clean, (chosen) => edit(() => pools.splice(index, 1, inputsOf(chosen))))}
      ${box("core")}${box("max", { placeholder: text.sameAsCore })}${box("capacity", { placeholder: "∞" })}
      ${more(shared.morePool, [
        pick("policy", shared.policies),
        runsInCaller ? controls(view, load).box("callers", { placeholder: "∞" }) : nothing,
        box("keepAlive"),
        flag("allowCoreTimeout"),
        flag("eager"),
        flag("prestart"),
      ])}
      ${pools[1] ? nothing : html`<button @click=${() => edit(() => pools.push({ ...pool }))}>${text.addCandidate}</button>`}
    </section>`;
}
