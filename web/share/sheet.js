// What the Share and Embed dialogs have in common.
import { html, nothing, render } from "lit/html.js";
import { SHELL } from "../locales/shell.js";
import { openingScript } from "../model/opening.js";
import { language } from "../page/settings.js";
import { recall, remember } from "../storage.js";
import { adoptStyles } from "../styles/adopt.js";
import baseStyles from "../styles/base.css";
import controlStyles from "../styles/controls.css";
import { icon } from "../views/icons.js";
import { bare, isLocal, publicAddress } from "./address.js";
import sheetStyles from "./sheet.css";
import { SHARE } from "./text.js";

/** @import { Action } from "../engine/types.js" */
/** @import { Player } from "../model/player.js" */
/** @import { Moment } from "./link.js" */

/** How much of the opening scene, which has no end, goes into a scenario. */
const SCENE_AHEAD = 40_000;

/**
 * The run as it stands. While the opening scene plays, what it is about to do is part of the run.
 * @param {Player} player
 * @returns {Moment}
 */
export function momentOf({ sim, snapshot: { now, step }, history: { end }, scripted }) {
  const scenario = sim.scenario();
  for (let cue = openingScript(end.now); scripted && cue.at < end.now + SCENE_AHEAD; cue = openingScript(cue.at)) {
    scenario.actions.push(/** @type {Action} */ ({ at: `${cue.at}ms`, do: "execute", ...cue.tasks }));
  }
  return { scenario: JSON.stringify(scenario), now, step };
}

/** A modal dialog. The run stands still while it is open. */
export class Sheet {
  text = SHARE[language];
  dialog = document.createElement("dialog");
  #typed = recall("address") ?? "";
  /** @type {string | undefined} */
  #copied;
  #title;
  #body;

  /**
   * @param {"share" | "embed"} kind
   * @param {Player | undefined} player
   * @param {() => unknown} body
   */
  constructor(kind, player, body) {
    this.#title = SHELL[language][kind];
    this.#body = body;
    const host = document.body.appendChild(document.createElement("div"));
    const root = host.attachShadow({ mode: "open" });
    adoptStyles(root, baseStyles, controlStyles, sheetStyles);
    root.append(Object.assign(this.dialog, { className: kind, ariaLabel: this.#title }));
    this.dialog.setAttribute("closedby", "any");

    const playing = player?.playing;
    player?.pause();
    const close = () => this.dialog.close();
    // Whatever the dialog describes is gone once the user goes back, or drops a file.
    addEventListener("hashchange", close);
    addEventListener("drop", close);
    const sim = player?.sim;
    this.dialog.addEventListener("close", () => {
      removeEventListener("hashchange", close);
      removeEventListener("drop", close);
      host.remove();
      if (playing && player.sim === sim) player.play();
    });
  }

  /** Where links lead: here, unless the user has named the public address of a local copy. */
  get site() {
    return (isLocal(location) && publicAddress(this.#typed)) || bare(location);
  }

  show() {
    this.update();
    this.dialog.showModal();
  }

  update() {
    const { close } = this.text;
    render(
      html`
        <div class="top">
          <h1>${this.#title}</h1>
          <button class="icon" aria-label=${close} @click=${() => this.dialog.close()}>${icon("close")}</button>
        </div>
        ${this.#body()}`,
      this.dialog,
    );
  }

  /** Says that a local address is of no use to a reader, and takes a public one. */
  addressField() {
    if (!isLocal(location)) return nothing;
    const { text } = this;
    const known = !isLocal(this.site);
    const refused = !known && this.#typed.trim() !== "";
    /** @param {{target: HTMLInputElement}} event */
    const onInput = ({ target }) => {
      this.#typed = target.value;
      remember("address", target.value);
      this.update();
    };
    return html`
      <div class=${known ? "address" : "address warning"}>
        <p id="local">${known ? text.usingAddress(this.site.href) : refused ? text.badAddress : text.local}</p>
        <label>${text.address}
          <input type="url" placeholder="https://example.com/poolscope/" aria-describedby="local"
            .value=${this.#typed} @input=${onInput}>
        </label>
      </div>`;
  }

  /**
   * Text to take away, with its button.
   * @param {string} name
   * @param {string} value
   * @param {number} rows
   */
  copyField(name, value, rows) {
    /** @param {{currentTarget: HTMLElement}} event */
    const copy = async ({ currentTarget }) => {
      /** @type {HTMLTextAreaElement} */ (currentTarget.previousElementSibling).select();
      // A page served over plain HTTP has no clipboard API.
      const done = await navigator.clipboard?.writeText(value).then(
        () => true,
        () => false,
      );
      if (done || document.execCommand("copy")) this.#copied = value;
      this.update();
    };
    const label = this.#copied === value ? this.text.copied : this.text.copy;
    return html`
      <div class="copy">
        <textarea readonly rows=${rows} wrap=${rows > 1 ? "soft" : "off"} aria-label=${name} .value=${value}></textarea>
        <button class="primary" aria-label="${label} ${name}" ?autofocus=${rows === 1} @click=${copy}>${label}</button>
      </div>`;
  }
}
