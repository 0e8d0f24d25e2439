import { keyed } from "lit/directives/keyed.js";
import { html, nothing } from "lit/html.js";
import guideStyles from "../styles/guide.css";
import { BUILTIN } from "./builtin.js";
import { Course } from "./course.js";
import { kindOf } from "./format.js";
import { showStage } from "./reveal.js";
import { findLesson } from "./source.js";
import { stepBody } from "./steps.js";
import { genreOf, idsOf, say, TEXTS } from "./words.js";

/** @import { Guide, Playground } from "../views/playground.js" */

export const styles = [guideStyles];

/** The fields that a replay takes from the reader. */
const SETTINGS = "core max keepAlive queue capacity fair whenEmpty policy allowCoreTimeout eager".split(" ");

/**
 * Starts a lesson on a playground, in place of any other. If it cannot be had, this rejects with the cause, and the playground is untouched.
 * @param {Playground} view
 * @param {string} source A built-in lesson's id, or a URL.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Guide>}
 */
export async function openGuide(view, source, signal) {
  const { id, lesson } = await findLesson(view.player.engine, source, view.language, signal);
  signal?.throwIfAborted();
  view.guide?.dispose();
  const course = new Course(view.player, id, lesson, (name, detail) => view.emit(`pool-${name}`, detail));
  view.guide = {
    panel: () => card(view, course),
    dispose: () => course.dispose(),
    get panels() {
      const { step } = course;
      const own = step?.panels ?? (step && kindOf(step) === "replay" ? ["pool", "stats"] : ["code"]);
      return ["stage", "transport", "timeline", ...own];
    },
    get holdsTime() {
      return course.predicting;
    },
    get controls() {
      const { step } = course;
      return step?.controls ?? (step && kindOf(step) === "replay" ? SETTINGS : undefined);
    },
  };
  return view.guide;
}

/**
 * @param {Playground} view
 * @param {Course} course
 */
function card(view, course) {
  const { language } = view;
  const { lesson, index, step, finished } = course;
  const text = TEXTS[language];
  const genre = genreOf(lesson);
  /** @param {number} to */
  const go = (to) => () => {
    view.form.attempt("lesson", () => course.go(to));
    view.render();
    /** @type {HTMLElement | null} */ (view.element.querySelector("#lesson"))?.focus();
  };
  const { watching } = course;
  const done = finished[index] && !watching;
  const forward = html`<button class=${done ? "primary" : ""} @click=${watching ? () => course.skip() : go(index + 1)}>
    ${watching ? text.showResult : done ? text.next : text.skip}
  </button>`;
  const again = () => {
    course.watch();
    showStage(view);
  };
  return html`
    <section class="card panel guide" part="card lesson" aria-labelledby="lesson">
      <header>
        <p class="eyebrow">${text[genre].name} ${idsOf(genre).indexOf(course.id) + 1 || ""}</p>
        ${finished.map(
          (done, i) => html`<button class=${done ? "dot done" : "dot"} aria-current=${i === index && "step"}
            aria-label=${text.step(i + 1, done)} @click=${go(i)}>${done ? "✓" : i + 1}</button>`,
        )}
      </header>
      <h2 id="lesson" tabindex="-1">${say(lesson.title, language)}</h2>
      ${keyed(index, step ? stepBody(view, course, step) : closing(view, course))}
      <footer>
        ${index > 0 ? html`<button @click=${go(index - 1)}>${text.back}</button>` : nothing}
        ${step?.choices && course.watched ? html`<button @click=${again}>${text.again}</button>` : nothing}
        ${step ? forward : onward(view, course)}
      </footer>
    </section>`;
}

/**
 * @param {Playground} view
 * @param {Course} course
 */
function closing({ language }, { lesson, complete }) {
  const text = TEXTS[language];
  const genre = text[genreOf(lesson)];
  return html`
    <div class="answer"><h3>${genre.answer}</h3><p>${say(lesson.answer, language)}</p></div>
    <p class=${complete ? "reply right" : "note"}>${complete ? genre.complete : text.unfinished}</p>`;
}

/**
 * @param {Playground} view
 * @param {Course} course
 */
function onward(view, { id }) {
  const ids = Object.keys(BUILTIN);
  if (!ids.includes(id)) return nothing;
  const text = TEXTS[view.language];
  const next = ids[ids.indexOf(id) + 1];
  return html`
    <a href=${view.linkTo()}>${text.catalog}</a>
    ${next ? html`<a class="primary" href=${view.linkTo(next)}>${text[genreOf(BUILTIN[next])].next}</a>` : nothing}`;
}
