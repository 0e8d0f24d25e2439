import { html, nothing } from "lit/html.js";
import en from "../locales/en/presets.js";
import zh from "../locales/zh/presets.js";
import { inputOf, optionsOf, refusal } from "../views/fields.js";
import { PRESETS, preset, presetOf } from "./presets.js";

/** @import { Action, Pool } from "../engine/types.js" */
/** @import { Language } from "../locales/shell.js" */
/** @import { Player } from "../model/player.js" */
/** @import { Playground } from "../views/playground.js" */
/** @import { PresetName } from "./presets.js" */

const LABELS = Object.fromEntries(Object.entries(PRESETS).map(([name, { label }]) => [name, label]));

/**
 * Shows the preset that a pool matches, and what surprises people about it.
 * @param {Language} language
 * @param {Pool | undefined} pool
 * @param {(chosen: ReturnType<typeof preset>) => void} apply
 */
export function presetSelect(language, pool, apply) {
  const text = { en, zh }[language];
  const name = pool && presetOf(pool);
  /** @param {Event} event */
  const choose = (event) => {
    const { value } = inputOf(event);
    if (value) apply(preset(/** @type {PresetName} */ (value), pool?.core ?? 0));
  };
  return html`
    <select class="preset" aria-label=${text.label} @change=${choose}>
      ${optionsOf({ ...(name ? {} : { "": text.custom }), ...LABELS }, name ?? "")}
    </select>
    ${name ? html`<p class="note">${text.surprises[name]}</p>` : nothing}`;
}

/** @param {Playground} view */
export function presetPicker(view) {
  const { form, language, player } = view;
  const select = presetSelect(language, player.snapshot.pool, (chosen) =>
    form.attempt("preset", () => restartAs(player, chosen)),
  );
  return [select, refusal(view, "preset")];
}

/** @param {Action} action */
const prestartsAll = (action) => action.do === "prestart" && action.all === true;

/**
 * A restart keeps the run's actions, but prestarting belongs to the preset.
 * @param {Player} player
 * @param {ReturnType<typeof preset>} chosen
 */
function restartAs(player, { pool, prestart }) {
  /** @param {Action[]} actions */
  const suited = (actions) => [
    ...(prestart ? [/** @type {Action} */ ({ at: "0s", do: "prestart", all: true })] : []),
    ...actions.filter((action) => !prestartsAll(action)),
  ];
  player.restart(pool, undefined, suited);
}
