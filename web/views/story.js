import { guard } from "lit/directives/guard.js";
import { html, nothing } from "lit/html.js";
import { moment } from "../format.js";
import { inputOf, optionsOf } from "./fields.js";
import { icon } from "./icons.js";
import { sentence } from "./sentence.js";

/** @import { Events } from "../engine/types.js" */
/** @import { Subject } from "../model/player.js" */
/** @import { Playground } from "./playground.js" */

/**
 * Opens a story, and moves the focus to it.
 * @param {Playground} view
 * @param {Subject} subject
 */
export function openStory({ player, element }, subject) {
  player.select(subject);
  requestAnimationFrame(() => /** @type {HTMLElement | null} */ (element.querySelector(".story"))?.focus());
}

/** @param {Playground} view What has happened to one task or worker so far. */
export function storyPanel(view) {
  const { player, element } = view;
  const { subject, story } = player;
  if (!subject || !story) return nothing;
  const text = view.text.time;
  const kind = subject.task ? "task" : "worker";
  const id = subject[kind];
  /** @param {Event} event */
  const renumber = (event) => {
    const box = inputOf(event);
    if (box.reportValidity()) player.select({ [kind]: box.valueAsNumber });
  };
  const close = () => {
    player.select(null);
    /** @type {HTMLElement | null} */ (element.querySelector(".inspect"))?.focus({ preventScroll: true });
  };
  return html`
    <section class="card panel story" part="card story" tabindex="-1" aria-labelledby="story"
      @keydown=${(/** @type {KeyboardEvent} */ event) => event.key === "Escape" && close()}>
      <header>
        <h2 id="story">${text.story}</h2>
        <select aria-label=${text.storyOf}
          @change=${(/** @type {Event} */ event) => player.select({ [inputOf(event).value]: id })}>
          ${optionsOf(text.subjects, kind)}
        </select>
        <input type="number" min="1" max="2147483647" required aria-label=${text.number} .value=${String(id)}
          @change=${renumber}>
        <button class="icon" aria-label=${text.closeStory} @click=${close}>${icon("close")}</button>
      </header>
      ${guard([story, text], () => (story.events.length ? chapters(view, story) : html`<p class="note">${text.noStory}</p>`))}
    </section>`;
}

/**
 * @param {Playground} view
 * @param {Events} story
 */
function chapters({ player, text }, { events, missed }) {
  return html`
    ${missed ? html`<p class="note">${text.time.abridged}</p>` : nothing}
    <ol>
      ${events.map(
        (event) => html`<li>
          <button title=${text.time.goThere} @click=${() => player.seek("step", event.step)}>${moment(event.at)}</button>
          <span>${sentence(text, event)}</span>
        </li>`,
      )}
    </ol>`;
}
