// The three kinds of step: a question, goals to reach on the live pool, and goals that a replay judges.
import { ref } from "lit/directives/ref.js";
import { html, nothing } from "lit/html.js";
import { refusal } from "../views/fields.js";
import { eventLog, figure, figuresTable } from "./figures.js";
import { kindOf } from "./format.js";
import { showReply, showStage } from "./reveal.js";
import { genreOf, say, TEXTS } from "./words.js";

/** @import { Playground } from "../views/playground.js" */
/** @import { Course } from "./course.js" */
/** @import { Step } from "./format.js" */

/** @typedef {(view: Playground, course: Course, step: Step) => unknown} Part */

/** @type {Part} */
export function stepBody(view, course, step) {
  const { language } = view;
  const body = { question, live, replay }[kindOf(step)];
  return html`
    <p>${say(step.text, language)}</p>
    ${body(view, course, step)}
    ${figuresTable(view, course, step)}${eventLog(view, step)}
    ${step.hint ? html`<details><summary>${TEXTS[language].hint}</summary>${say(step.hint, language)}</details>` : nothing}`;
}

/** @type {Part} */
function question(view, course, { question = "", choices = [], why = "" }) {
  const { language } = view;
  const text = TEXTS[language];
  const genre = text[genreOf(course.lesson)];
  const choice = course.chosen === null ? undefined : choices[course.chosen];
  const { settled, watched } = course;
  /** @param {number} i */
  const look = (i) => {
    if (watched && i === course.chosen && !choice?.right) return "wrong";
    return watched && settled && choices[i].right ? "right" : "";
  };
  /** @param {number} i */
  const choose = (i) => {
    view.form.attempt("lesson", () => course.choose(i));
    if (course.watching) showStage(view);
  };
  const reply = html`<p class="reply ${choice?.right ? "right" : "wrong"}" ${ref(showReply)}>
    <b>${choice?.right ? text.right : genre.wrong}</b> ${say(choice?.reply ?? "", language)}
  </p>`;
  return html`
    <div class="choices" role="group" aria-labelledby="question">
      <p id="question"><span class="cue">${genre.ask}</span> ${say(question, language)}</p>
      ${choices.map(
        (each, i) => html`<button class=${look(i)} aria-pressed=${i === course.chosen} aria-disabled=${settled}
          @click=${() => choose(i)}><span>${say(each.text, language)}</span></button>`,
      )}
    </div>
    <div class="outcome" role="status">
      ${course.watching ? html`<p class="watching">${text.watching}</p>` : nothing}
      ${choice && watched ? reply : nothing}
      ${watched && settled ? html`<p>${say(why, language)}</p>` : nothing}
    </div>`;
}

/** @type {Part} */
function live(view, course, { goals = [], buttons }) {
  const { form, player, language } = view;
  const button = (/** @type {NonNullable<typeof buttons>[number]} */ { text, action: { do: verb, at, ...fields } }) =>
    html`<button @click=${() => form.attempt("lesson", () => player.act(verb, fields))}>${say(text, language)}</button>`;
  return html`
    <ul class="goals" aria-live="polite">
      ${goals.map(({ text }, i) => goalItem(view, say(text, language), course.met.has(i) ? "met" : "open"))}
    </ul>
    ${buttons ? html`<div class="buttons actions">${buttons.map(button)}</div>` : nothing}${refusal(view, "lesson")}`;
}

/** @type {Part} */
function replay(view, course, { goals = [] }) {
  const { form, language } = view;
  const text = TEXTS[language];
  const { verdict } = course;
  const passed = verdict?.outcome === "passed";
  return html`
    <ul class="goals">
      ${goals.map((goal, i) => {
        const result = verdict?.results[i];
        const state = result ? (result.met ? "met" : "missed") : "open";
        return goalItem(view, say(goal.text, language), state, result && figure(result.fact, result.value));
      })}
    </ul>
    <div class="buttons actions">
      <button @click=${() => form.attempt("lesson", () => course.replay())}>${text.replay}</button>
    </div>
    ${refusal(view, "lesson")}
    <p class=${verdict ? `reply ${passed ? "right" : "wrong"}` : "note"} role="status">
      ${text.outcomes[verdict?.outcome ?? "untried"]}
    </p>`;
}

/**
 * @param {Playground} view
 * @param {unknown} label
 * @param {"open" | "met" | "missed"} state
 * @param {unknown} [measured]
 */
const goalItem = ({ language }, label, state, measured) => html`<li class=${state}>
  <span class="unseen">${TEXTS[language].goals[state]}</span><span>${label}</span>
  ${measured === undefined ? nothing : html`<b>${measured}</b>`}
</li>`;
