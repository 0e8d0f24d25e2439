import { fetchText } from "../fetch-text.js";
import { explainProblem } from "../locales/index.js";
import { openingScenario, openingScript } from "../model/opening.js";
import { finish } from "../model/pacing.js";
import { PANELS, Playground, styles } from "../views/playground.js";
import { AttributeError, attributeOf, liveChange, namesIn, overlay, refuse } from "./attributes.js";
import { FIELD_ATTRIBUTES, RUN_ATTRIBUTES, SHOW_ATTRIBUTES } from "./names.js";
import { watched } from "./watched.js";

/** @import { Simulation } from "../engine/simulation.js" */
/** @import { Scenario } from "../engine/types.js" */
/** @import { Change, Engine, Failure } from "../model/player.js" */
/** @import { Attributes } from "./attributes.js" */
/** @import { PoolScope } from "./element.js" */

const COMPACT = "stage transport tasks pool";
const [SLOWEST, FASTEST] = [0.1, 100];

/** The loaded half of the element: it keeps a playground in line with the attributes, and reports what happens in it. */
export class Embed {
  /** Whether there has been anything to show. */
  configured = false;
  #host;
  #adopt;
  /** @type {Attributes} Those last applied. */
  #applied = {};
  /** @type {Scenario | string | undefined} */
  #appliedScenario;
  /** @type {WeakMap<Simulation, Simulation>} */
  #watched = new WeakMap();

  /**
   * @param {PoolScope} host
   * @param {Engine} engine
   * @param {(...styles: string[]) => void} adopt
   */
  constructor(host, engine, adopt) {
    this.#host = host;
    this.#adopt = adopt;
    this.view = new Playground(engine, host, host.language);
    this.view.player.subscribe((change) => this.#report(change));
    adopt(...styles);
  }

  get sim() {
    const { player } = this.view;
    if (!this.#watched.has(player.sim)) this.#watched.set(player.sim, watched(player));
    return this.#watched.get(player.sim);
  }

  /**
   * Applies the attributes that have changed. If one is bad this throws, and the next call tries them all again.
   * @param {AbortSignal} signal
   */
  async configure(signal) {
    const { player } = this.view;
    const names = [...RUN_ATTRIBUTES, ...SHOW_ATTRIBUTES].filter((name) => this.#host.hasAttribute(name));
    /** @type {Attributes} */
    const attributes = Object.fromEntries(names.map((name) => [name, this.#host.getAttribute(name) ?? ""]));
    /** @param {string} name */
    const changed = (name) => attributes[name] !== this.#applied[name];
    const { scenario } = this.#host;
    const speed = numberIn(attributes, "speed", SLOWEST, FASTEST) ?? 1;
    const [now, step] = ["at", "step"].map((name) => numberIn(attributes, name, 0, Number.MAX_SAFE_INTEGER));
    this.#arrange(attributes);

    const restarts =
      !this.configured || scenario !== this.#appliedScenario || !this.#set(RUN_ATTRIBUTES.filter(changed), attributes);
    if (restarts) await this.#start(attributes, scenario, signal);
    if (changed("speed")) player.setSpeed(speed);
    if (restarts || changed("at") || changed("step")) this.#goTo({ now, step });
    if (!this.view.guide && (restarts || changed("autoplay"))) {
      if (isOn(attributes.autoplay)) player.play();
      else if (player.playing) player.pause();
      player.awaitsTask = restarts && !player.playing && now === undefined && step === undefined;
    }
    this.#applied = attributes;
    this.#appliedScenario = scenario;
    this.configured = true;
  }

  /**
   * @param {Scenario | string} scenario
   * @param {{now?: number, step?: number}} moment
   */
  async open(scenario, moment) {
    await this.view.player.load(scenario);
    this.#endLesson();
    this.view.player.pause();
    this.#goTo(moment);
  }

  /**
   * @param {Error} failure
   * @returns {[headline: string, cause: string] | undefined}
   */
  explain(failure) {
    if (!(failure instanceof AttributeError)) return undefined;
    const { text } = this.view;
    const { attribute, problem } = failure;
    const value = this.#host.getAttribute(attribute);
    const quoted = value === null || attribute === "scenario" ? attribute : `${attribute}="${value.slice(0, 80)}"`;
    const inFile = ["src", "scenario"].includes(attribute) && problem.field ? `${problem.field}: ` : "";
    return [text.stage.badAttribute(quoted), inFile + explainProblem(text, problem)];
  }

  dispose() {
    this.view.dispose();
  }

  /** @param {Attributes} attributes */
  #arrange({ panels = COMPACT, controls, theme = "", "learn-url": learnUrl }) {
    const { view } = this;
    const themes = ["auto", "light", "dark"];
    if (!["", ...themes].includes(theme.trim().toLowerCase())) {
      throw refuse("theme", "unknownChoice", { got: theme, choices: themes });
    }
    view.panels = namesIn("panels", panels, PANELS);
    view.controls =
      controls === undefined ? null : namesIn("controls", controls, Object.keys(view.text.controls.fields));
    view.learnUrl = learnUrl === undefined ? "" : pageAt(learnUrl);
    view.update();
  }

  /**
   * Changes the running pool, and reports whether that was enough.
   * @param {string[]} changed
   * @param {Attributes} attributes
   */
  #set(changed, attributes) {
    const settings = liveChange(changed, attributes);
    try {
      if (settings && changed.length) this.view.player.act("set", settings);
      return settings !== null;
    } catch {
      return false; // a new pool may take them, or else its refusal names the attribute
    }
  }

  /**
   * @param {Attributes} attributes
   * @param {Scenario | string | undefined} property
   * @param {AbortSignal} signal
   */
  async #start(attributes, property, signal) {
    const { player, form } = this.view;
    if ("lesson" in attributes) return this.#startLesson(attributes.lesson.trim(), signal);

    const given = await this.#givenScenario(attributes, property, signal);
    const ownPool = Object.keys(FIELD_ATTRIBUTES).some((name) => name in attributes);
    const scenario = overlay(attributes, given ?? (ownPool ? undefined : openingScenario));
    // With nothing of its own to play, it plays the opening scene's tasks.
    const script = !given && !scenario.actions && isOn(attributes.autoplay) ? openingScript : undefined;
    try {
      await player.load(scenario, script);
    } catch (error) {
      const failure = /** @type {Failure} */ (error);
      throw new AttributeError(attributeOf(failure.field ?? "scenario"), failure);
    }
    signal.throwIfAborted();
    this.#endLesson();
    if ("duration" in attributes) await blame("duration", () => form.edit({ duration: attributes.duration }));
  }

  /**
   * @param {string} source
   * @param {AbortSignal} signal
   */
  async #startLesson(source, signal) {
    const lessons = await import("../lessons/guide.js");
    this.#adopt(...lessons.styles);
    await blame("lesson", () => lessons.openGuide(this.view, source, signal));
  }

  #endLesson() {
    this.view.guide?.dispose();
    this.view.guide = null;
  }

  /**
   * The author's own scenario in clean form, if there is one.
   * @param {Attributes} attributes
   * @param {Scenario | string | undefined} property
   * @param {AbortSignal} signal
   */
  async #givenScenario({ src, scenario }, property, signal) {
    const inline = property ?? scenario ?? this.#host.querySelector("script[type='application/json']")?.textContent;
    if (!inline && src === undefined) return undefined;
    return blame(inline ? "scenario" : "src", async () => {
      const source = inline || (await fetchText(src, signal));
      signal.throwIfAborted();
      const sim = await finish(this.view.player.engine.simulateInSlices(source), signal);
      const clean = sim.scenario();
      sim.dispose();
      return clean;
    });
  }

  /** @param {{now?: number, step?: number}} moment */
  #goTo({ now, step }) {
    if (now !== undefined) this.view.player.seek("now", now, step);
    else if (step !== undefined) this.view.player.seek("step", step);
  }

  /** @param {Change} change */
  #report({ cause, events, missed }) {
    const { player } = this.view;
    if (!this.configured || (cause === "tick" && !events.length)) return;
    if (events.length && cause !== "jump" && cause !== "load") this.view.emit("pool-decision", { events, missed });
    this.view.emit("pool-change", { cause, snapshot: player.snapshot, playing: player.playing });
  }
}

/** @param {string | undefined} value */
const isOn = (value) => value !== undefined && value.trim().toLowerCase() !== "false";

/**
 * @param {Attributes} attributes
 * @param {string} name
 * @param {number} least
 * @param {number} most
 */
function numberIn(attributes, name, least, most) {
  const got = attributes[name];
  if (got === undefined) return undefined;
  const value = Number(
    got
      .normalize("NFKC")
      .replace(/[x×]\s*$/i, "")
      .trim() || Number.NaN,
  );
  if (Number.isNaN(value)) throw refuse(name, "notNumber", { got });
  if (value < least) throw refuse(name, "belowMinimum", { got, limit: least });
  if (value > most) throw refuse(name, "aboveMaximum", { got, limit: most });
  return value;
}

/** @param {string} address Only a page's address will do, as it becomes a link. */
function pageAt(address) {
  const url = URL.parse(address, document.baseURI);
  if (!url || !["http:", "https:", "file:"].includes(url.protocol)) {
    throw refuse("learn-url", "unknownChoice", { got: address, choices: ["https://…"] });
  }
  url.hash = "";
  return url.href;
}

/**
 * @template T
 * @param {string} attribute What is at fault if the work fails.
 * @param {() => T} work
 */
async function blame(attribute, work) {
  try {
    return await work();
  } catch (error) {
    throw new AttributeError(attribute, /** @type {Failure} */ (error));
  }
}
