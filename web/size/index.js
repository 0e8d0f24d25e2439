// Defines <pool-size>, the page's Size view.
import { html, nothing, render } from "lit/html.js";
import { readPalette } from "../canvas/palette.js";
import { load } from "../engine/index.js";
import en from "../locales/en/size.js";
import { languageOf, SHELL } from "../locales/shell.js";
import zh from "../locales/zh/size.js";
import { adoptStyles } from "../styles/adopt.js";
import baseStyles from "../styles/base.css";
import controlStyles from "../styles/controls.css";
import { Charts } from "./charts.js";
import { Export } from "./export.js";
import { loadPanel, poolPanel } from "./form.js";
import sizeStyles from "./size.css";
import { Sizer } from "./sizer.js";
import { sweepPanel } from "./sweep.js";
import { answerPanel, comparePanel } from "./verdicts.js";

/** @typedef {typeof en} Text */

export class PoolSize extends HTMLElement {
  static observedAttributes = ["lang", "theme"];

  /** Set before any panel is rendered. */
  sizer = /** @type {Sizer} */ (/** @type {unknown} */ (undefined));
  #root = this.attachShadow({ mode: "open" });
  #charts = new Charts(this);
  #export = new Export();
  #chosen = 1;
  /** @type {import("../canvas/palette.js").Palette | undefined} */
  #palette;
  /** @type {Error | undefined} */
  #failure;
  #frame = 0;

  constructor() {
    super();
    adoptStyles(this.#root, baseStyles, controlStyles, sizeStyles);
  }

  get language() {
    return languageOf(this.lang || navigator.language);
  }

  get text() {
    return { en, zh }[this.language];
  }

  /** The pool that is exported, and charted where there is room for only one. */
  get chosen() {
    return this.sizer.reports[1]?.found ? this.#chosen : 0;
  }

  async connectedCallback() {
    this.#failure = undefined;
    this.update();
    try {
      const engine = await load();
      this.sizer ??= new Sizer(engine, () => this.update());
      this.sizer.update();
    } catch (failure) {
      this.#failure = /** @type {Error} */ (failure);
      this.update();
    }
  }

  disconnectedCallback() {
    this.sizer?.suspend();
    this.#charts.dispose();
  }

  attributeChangedCallback() {
    this.#palette = undefined;
    this.update();
  }

  /** Shows a change in the next frame. */
  update() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      if (this.isConnected) this.#render();
    });
  }

  /** @param {string} [style] */
  poolSwitch(style = "") {
    if (!this.sizer.reports[1]?.found) return nothing;
    /** @param {number} pool */
    const choose = (pool) => {
      this.#chosen = pool;
      this.update();
    };
    return html`
      <div class="switch ${style}">
        ${this.text.pools.map(
          (name, pool) =>
            html`<button aria-pressed=${pool === this.chosen} @click=${() => choose(pool)}>${name}</button>`,
        )}
      </div>`;
  }

  #render() {
    const shell = SHELL[this.language];
    if (!this.sizer) {
      const retry = html`<button @click=${() => this.connectedCallback()}>${shell.retry}</button>`;
      const status = this.#failure
        ? html`<p>${shell.loadFailed}</p><small>${this.#failure.message}</small>${retry}`
        : html`<i></i><p>${shell.loading}</p>`;
      render(html`<div class="status card" role="status">${status}</div>`, this.#root);
      return;
    }
    const { text } = this;
    render(
      html`
        <div class="scope" lang=${shell.tag}>
          <div class="column inputs">${loadPanel(this)}${this.sizer.inputs.pools.map((_, pool) => poolPanel(this, pool))}</div>
          <div class="column">
            ${answerPanel(this)}${sweepPanel(this)}${comparePanel(this)}${this.#charts.panel()}${this.#export.panel(this)}
            <section class="card omissions" aria-labelledby="omissions">
              <h2 id="omissions">${text.leftOut}</h2>
              <ul>${text.omissions.map((omission) => html`<li>${omission}</li>`)}</ul>
            </section>
          </div>
        </div>`,
      this.#root,
    );
    // A refusal must not hide in a closed section.
    this.#root.querySelector("details:has(#refusal)")?.setAttribute("open", "");
    this.#palette ??= readPalette(/** @type {HTMLElement} */ (this.#root.querySelector(".scope")));
    this.#charts.draw(this.#root, this.#palette);
  }
}

customElements.define("pool-size", PoolSize);
