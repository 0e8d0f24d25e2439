// Defines <pool-learn>: the list of lessons and incidents, and the page of their answers.
import { html, nothing, render } from "lit/html.js";
import { languageOf } from "../locales/shell.js";
import { adoptStyles } from "../styles/adopt.js";
import baseStyles from "../styles/base.css";
import catalogStyles from "../styles/catalog.css";
import { BUILTIN } from "./builtin.js";
import { recallProgress } from "./progress.js";
import { idsOf, say, TEXTS } from "./words.js";

/** @import { Language } from "../locales/shell.js" */

const GENRES = /** @type {const} */ (["lesson", "incident"]);

class PoolLearn extends HTMLElement {
  static observedAttributes = ["page", "lang", "theme"];

  #root = this.attachShadow({ mode: "open" });

  constructor() {
    super();
    adoptStyles(this.#root, baseStyles, catalogStyles);
  }

  connectedCallback() {
    this.attributeChangedCallback();
  }

  attributeChangedCallback() {
    const page = this.getAttribute("page") === "answers" ? answers : catalog;
    render(html`<div class="learn">${page(languageOf(this.lang || navigator.language))}</div>`, this.#root);
  }
}

/** @param {string} id */
const progressOf = (id) => recallProgress(id, BUILTIN[id]);
/** @param {string} id */
const isComplete = (id) => progressOf(id).every(Boolean);

/** @param {Language} language */
function catalog(language) {
  const text = TEXTS[language];
  const ids = Object.keys(BUILTIN);
  const next = ids.find((id) => !isComplete(id));
  const begun = ids.some((id) => progressOf(id).includes(true));
  /** @type {(id: string, i: number) => unknown} */
  const item = (id, i) => {
    const steps = progressOf(id);
    const done = steps.filter(Boolean).length;
    return html`<li><a class="card ${isComplete(id) ? "complete" : ""}" href="#learn/${id}">
      <span class="number" aria-hidden="true">${isComplete(id) ? "✓" : i + 1}</span>
      <span>
        <b>${say(BUILTIN[id].title, language)}</b>
        <small>${isComplete(id) ? text.done : text.progress(done, steps.length)}</small>
      </span>
    </a></li>`;
  };
  return html`
    <header>
      <h2>${text.headline}</h2>
      <p>${text.pitch}</p>
      <p class="links">
        ${next ? html`<a class="primary" href="#learn/${next}">${begun ? text.resume : text.start}</a>` : nothing}
        <a href="#answers">${text.answers}</a>
      </p>
    </header>
    ${GENRES.map((genre) => {
      const own = idsOf(genre);
      return html`<section class=${genre}>
        <h3>${text[genre].plural} <small>${own.filter(isComplete).length} / ${own.length}</small></h3>
        <p>${text[genre].about}</p>
        <ol>${own.map(item)}</ol>
      </section>`;
    })}`;
}

/** @param {Language} language */
function answers(language) {
  const text = TEXTS[language];
  /** @param {string} id */
  const entry = (id) => html`<article class="card">
    <h4><a href="#learn/${id}">${say(BUILTIN[id].title, language)}</a></h4>
    <p>${say(BUILTIN[id].answer, language)}</p>
  </article>`;
  return html`<div class="answers">
    <header>
      <h2>${text.answers}</h2>
      <p>${text.answersAbout}</p>
      <p class="links"><a href="#learn">${text.catalog}</a></p>
    </header>
    ${GENRES.map((genre) => html`<section><h3>${text[genre].plural}</h3>${idsOf(genre).map(entry)}</section>`)}
  </div>`;
}

if (!customElements.get("pool-learn")) customElements.define("pool-learn", PoolLearn);
