// The kinds of control. Each hands what was entered to the engine untouched, and shows its refusal beside it.
import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import { explainProblem } from "../locales/index.js";

/** @import { Texts } from "../locales/index.js" */
/** @import { Playground } from "./playground.js" */

/** @typedef {keyof Texts["controls"]["fields"]} Name */

/** @param {Event} event */
export const inputOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/**
 * Whether a control is on show. A lesson's choice comes before the element's.
 * @param {Playground} view
 * @param {string} control
 */
const offers = ({ guide, controls }, control) => guide?.controls?.includes(control) ?? controls?.has(control) ?? true;

/**
 * @param {Playground} view
 * @param {string} control
 */
export function refusal({ form, text }, control) {
  if (form.refusal?.control !== control) return nothing;
  return html`<p class="refusal" id="refusal" role="alert">${explainProblem(text, form.refusal.failure)}</p>`;
}

/**
 * @param {Playground} view
 * @param {Name} name
 * @param {unknown} control
 * @param {unknown} [below]
 */
function field(view, name, control, below) {
  if (!offers(view, name)) return nothing;
  const [label, hint, code] = view.text.controls.fields[name];
  return html`
    <div class="field">
      <label title=${hint}>
        <span class="name">${label}${code ? html`<small aria-hidden="true">${code}</small>` : nothing}</span>${control}
      </label>
      ${below}${refusal(view, name)}
    </div>`;
}

/**
 * A value to type; with `slider`, also one to drag through `stops`.
 * @param {Playground} view
 * @param {Name} name
 * @param {number | string} value
 * @param {(value: string) => void} apply
 * @param {{placeholder?: string, wide?: boolean, slider?: {stops: number[], at: number, unit?: string}}} [options]
 */
export function typed(view, name, value, apply, { placeholder, wide, slider } = {}) {
  const { form, text } = view;
  const [label] = text.controls.fields[name];
  const shown = form.drafts.get(name) ?? String(value);
  const refused = form.refusal?.control === name;
  const box = html`<input
    type="text"
    class=${wide ? "wide" : shown.length > 5 ? "long" : ""}
    autocomplete="off"
    spellcheck="false"
    placeholder=${placeholder ?? nothing}
    aria-label=${label}
    aria-invalid=${refused}
    aria-describedby=${refused ? "refusal" : nothing}
    .value=${live(shown)}
    @input=${(/** @type {Event} */ event) => form.drafts.set(name, inputOf(event).value)}
    @blur=${() => refused || form.drafts.get(name) !== String(value) || form.drafts.delete(name)}
    @change=${(/** @type {Event} */ event) => form.attempt(name, () => apply(inputOf(event).value))}>`;
  if (!slider) return field(view, name, box);

  const { stops, at, unit = "" } = slider;
  const index = stops.findLastIndex((stop) => stop <= at);
  /** @param {Event} event */
  const drag = (event) => {
    const stop = stops[inputOf(event).valueAsNumber];
    form.drafts.delete(name);
    form.attempt(name, () => apply(`${stop}${unit}`));
  };
  const range = html`<input
    type="range"
    max=${stops.length - 1}
    aria-label=${text.controls.slider(label)}
    aria-valuetext=${String(value) || placeholder}
    .value=${live(String(Math.max(0, index)))}
    @input=${drag}>`;
  return field(view, name, box, range);
}

/**
 * @param {Playground} view
 * @param {Name} name
 * @param {string} value
 * @param {Record<string, string>} options Each value's label.
 * @param {(value: any) => void} apply
 * @param {unknown} [note]
 */
export function choice(view, name, value, options, apply, note) {
  const select = html`
    <select
      aria-label=${view.text.controls.fields[name][0]}
      @change=${(/** @type {Event} */ event) => view.form.attempt(name, () => apply(inputOf(event).value))}>
      ${optionsOf(options, value)}
    </select>`;
  return field(view, name, select, note);
}

/**
 * @param {Record<string, string>} options
 * @param {string} value
 */
export const optionsOf = (options, value) =>
  Object.entries(options).map(
    ([key, label]) => html`<option value=${key} .selected=${live(key === value)}>${label}</option>`,
  );

/**
 * @param {Playground} view
 * @param {Name} name
 * @param {boolean} value
 * @param {(value: boolean) => void} apply
 */
export function toggle(view, name, value, apply) {
  const box = html`<input
    type="checkbox"
    .checked=${live(value)}
    @change=${(/** @type {Event} */ event) => view.form.attempt(name, () => apply(inputOf(event).checked))}>`;
  return field(view, name, box);
}

/**
 * @param {string} label
 * @param {unknown} fields
 */
export const more = (label, fields) =>
  html`<details class="more"><summary>${label}</summary><div>${fields}</div></details>`;
