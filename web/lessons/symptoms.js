import { html, nothing } from "lit/html.js";
import en from "../locales/en/symptoms.js";
import zh from "../locales/zh/symptoms.js";

/** @import { Symptom } from "../engine/types.js" */
/** @import { Playground } from "../views/playground.js" */

/** @param {Symptom} symptom Each incident's id is its symptom's name, hyphenated. */
const incidentOf = (symptom) => symptom.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/** @param {Playground} view Names each failure that the engine recognises now. */
export function symptomsPanel(view) {
  const { symptoms } = view.player.snapshot;
  if (!symptoms.length) return nothing;
  const text = { en, zh }[view.language];
  return html`
    <section class="card panel symptoms" part="card symptoms" aria-labelledby="symptoms">
      <h2 id="symptoms">${text.title}</h2>
      ${symptoms.map(
        (name) =>
          html`<p role="status">${text.causes[name]} <a href=${view.linkTo(incidentOf(name))}>${text.link}</a></p>`,
      )}
    </section>`;
}
