import { html, nothing, render } from "lit/html.js";
import { readPalette } from "../canvas/palette.js";
import { codePanel, styles as codeStyles } from "../code/panel.js";
import { symptomsPanel } from "../lessons/symptoms.js";
import { TEXTS } from "../locales/index.js";
import { SHELL } from "../locales/shell.js";
import { Form } from "../model/form.js";
import { Player } from "../model/player.js";
import controlStyles from "../styles/controls.css";
import playgroundStyles from "../styles/playground.css";
import { lifecyclePanel, poolPanel } from "./pool.js";
import { StageView } from "./stage.js";
import { storyPanel } from "./story.js";
import { tasksPanel } from "./tasks.js";
import { tilesPanel } from "./tiles.js";
import { TimelineView } from "./timeline.js";
import { onShortcut, transportPanel } from "./transport.js";

/** @import { Palette } from "../canvas/palette.js" */
/** @import { Language } from "../locales/shell.js" */
/** @import { Engine } from "../model/player.js" */

export const styles = [controlStyles, playgroundStyles, ...codeStyles];

export const PANELS = /** @type {const} */ ([
  "stage",
  "transport",
  "timeline",
  "stats",
  "code",
  "tasks",
  "pool",
  "presets",
  "lifecycle",
]);

/** @typedef {(typeof PANELS)[number]} Panel */
/**
 * A lesson in progress. While it `holdsTime`, the reader cannot play or seek.
 * @typedef {{panel(): unknown, dispose(): void, panels?: string[], controls?: string[], holdsTime?: boolean}} Guide
 */

/** During playback the canvases are drawn every frame, and the text this often. */
const TEXT_INTERVAL = 100;

/** Lays the panels out around one player, and runs frames only while something on screen is moving. */
export class Playground {
  element = Object.assign(document.createElement("div"), { className: "scope" });
  /** @type {ReadonlySet<string>} The panels on show, unless a lesson picks its own. */
  panels = new Set(PANELS);
  /** @type {ReadonlySet<string> | null} The only fields on show; null for all. */
  controls = null;
  /** @type {Guide | null} */
  guide = null;
  /** The playground that lesson links lead to. Without one, they are hidden. */
  learnUrl = "";
  #host;
  /** @type {Palette | undefined} */
  #palette;
  #visible = false;
  #frameRequest = 0;
  /** @type {number | null} */
  #lastFrame = null;
  #textDue = 0;
  #listening = new AbortController();

  /**
   * @param {Engine} engine
   * @param {HTMLElement} host Where its events come from.
   * @param {Language} language
   */
  constructor(engine, host, language) {
    this.#host = host;
    this.language = language;
    this.player = new Player(engine);
    this.form = new Form(this.player, () => this.update());
    this.stage = new StageView(this);
    this.timeline = new TimelineView(this);
    this.player.subscribe(({ cause }) => cause === "tick" || this.update());

    const { signal } = this.#listening;
    this.element.addEventListener("keydown", (event) => onShortcut(this, event));
    for (const type of /** @type {const} */ (["keydown", "keypress", "keyup"])) {
      this.element.addEventListener(type, keepFromHost);
    }
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.restyle(), { signal });
  }

  get text() {
    return TEXTS[this.language];
  }

  get palette() {
    this.#palette ??= readPalette(this.element);
    return this.#palette;
  }

  /** @param {Panel} panel */
  shows(panel) {
    return this.guide?.panels?.includes(panel) ?? this.panels.has(panel);
  }

  /**
   * @param {string} name
   * @param {unknown} [detail]
   */
  emit(name, detail) {
    this.#host.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }

  /**
   * The address of a lesson, or of the list of them.
   * @param {string} [lesson]
   */
  linkTo(lesson) {
    return this.learnUrl + (lesson ? `#learn/${lesson}` : "#learn");
  }

  /** Shows a change in the next frame. */
  update() {
    this.#textDue = 0;
    if (this.#visible) this.#frameRequest ||= requestAnimationFrame((clock) => this.#frame(clock));
  }

  /** @param {Language} [language] Call it after the language or the theme's colours have changed. */
  restyle(language = this.language) {
    this.language = language;
    this.#palette = undefined;
    this.update();
  }

  /** @param {boolean} visible Out of sight, time stands still. */
  setVisible(visible) {
    this.#visible = visible;
    cancelAnimationFrame(this.#frameRequest);
    this.#frameRequest = 0;
    this.#lastFrame = null;
    this.update();
  }

  dispose() {
    this.setVisible(false);
    this.#listening.abort();
    this.guide?.dispose();
    this.stage.dispose();
    this.timeline.dispose();
    this.player.dispose();
  }

  /** @param {number} clock */
  #frame(clock) {
    const { player, stage } = this;
    const told = stage.scene.told;
    player.tick(clock - (this.#lastFrame ?? clock));
    stage.draw();
    this.timeline.draw();
    const moving = player.busy || !stage.scene.settled;
    if (clock >= this.#textDue || !moving || told !== stage.scene.told) {
      this.render();
      this.#textDue = clock + TEXT_INTERVAL;
    }
    this.#lastFrame = moving ? clock : null;
    this.#frameRequest = moving ? requestAnimationFrame((next) => this.#frame(next)) : 0;
  }

  /** Writes the panels now; `update` is the usual way. */
  render() {
    const { tag } = SHELL[this.language];
    if (this.element.lang !== tag) this.element.lang = tag;
    /** @type {(panel: Panel, template: (view: Playground) => unknown) => unknown} */
    const show = (panel, template) => (this.shows(panel) ? template(this) : nothing);
    const playback = this.shows("transport") || this.shows("timeline") ? transportPanel(this) : nothing;
    render(
      html`
        <div class="column guidance">${this.guide?.panel()}</div>
        <div class="column main">${show("stage", () => this.stage.panel())}${playback}${show("stats", tilesPanel)}</div>
        <div class="column side">${this.guide ? nothing : symptomsPanel(this)}${storyPanel(this)}${show("code", codePanel)}</div>
        <div class="column controls">
          ${show("tasks", tasksPanel)}${show("pool", poolPanel)}${show("lifecycle", lifecyclePanel)}
        </div>`,
      this.element,
    );
  }
}

/**
 * A host page sees only <pool-scope> as the target, so it would take typing here for its own shortcuts.
 * @param {KeyboardEvent} event
 */
function keepFromHost(event) {
  const ours = event.defaultPrevented || /** @type {Element} */ (event.target).matches("input, select, textarea");
  if (ours && !event.ctrlKey && !event.metaKey && !["Escape", "Tab"].includes(event.key)) event.stopPropagation();
}
