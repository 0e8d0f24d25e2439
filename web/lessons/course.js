import { factsOf, holds } from "./facts.js";
import { kindOf, scenarioOf, withPool } from "./format.js";
import { recallProgress, rememberProgress } from "./progress.js";
import { judge, onPool } from "./trial.js";

/** @import { Simulation } from "../engine/simulation.js" */
/** @import { Player } from "../model/player.js" */
/** @import { Lesson, Step } from "./format.js" */

/** How many of the latest events a goal looks through at once. */
const SEARCHED = 256;
/** The most steps that one run may take at once. */
const BUDGET = 20_000;

/** One reader's way through one lesson. It drives the player, and uses no DOM. */
export class Course {
  /** The step on show; one past the last is the closing answer. */
  index = 0;
  /** @type {number | null} The choice that the reader made. */
  chosen = null;
  /** Whether a prediction has been watched to its end. */
  watched = false;
  /** @type {Set<number>} The live goals that have been met. */
  met = new Set();
  /** Which of the step's pools is on the stage. */
  staged = 0;

  #player;
  #emit;
  #unsubscribe;
  /** @type {(ReturnType<typeof judge> & {pool: string}) | null} */
  #verdict = null;
  /** @type {Simulation[]} One run for each of the step's pools. */
  #rivals = [];
  #searched = 0;
  #staging = false;

  /**
   * @param {Player} player
   * @param {string} id
   * @param {Lesson} lesson
   * @param {(name: string, detail: object) => void} emit
   */
  constructor(player, id, lesson, emit) {
    this.id = id;
    this.lesson = lesson;
    this.finished = recallProgress(id, lesson);
    this.#player = player;
    this.#emit = emit;
    this.go(Math.max(0, this.finished.indexOf(false)));
    this.#unsubscribe = player.subscribe(({ cause }) => this.#observe(cause === "load"));
  }

  /** @returns {Step | undefined} */
  get step() {
    return this.lesson.steps[this.index];
  }

  get complete() {
    return this.finished.every(Boolean);
  }

  /** Whether what happens next is still the reader's to predict. An incident is watched first, and diagnosed after. */
  get predicting() {
    return this.chosen === null && !this.watched;
  }

  get watching() {
    return this.chosen !== null && !this.watched;
  }

  /** Whether the question takes no more answers. A prediction is made once; a diagnosis, until it is right. */
  get settled() {
    return this.chosen !== null && (this.lesson.kind !== "incident" || !!this.step?.choices?.[this.chosen].right);
  }

  /** The last replay's verdict, for as long as the pool is the one that it judged. */
  get verdict() {
    return this.#verdict?.pool === JSON.stringify(this.#player.snapshot.pool) ? this.#verdict : null;
  }

  /** The facts of each of the step's pools at the stage's present time; or those of the stage's own run. */
  get facts() {
    if (!this.#rivals.length) return [factsOf(this.#player.sim)];
    const { now, step } = this.#player.snapshot;
    return this.#rivals.map((sim) => {
      try {
        if (step) sim.advanceTo(now, { budget: BUDGET });
        else sim.seek(0);
      } catch {
        // It has run into a limit of the engine, and its figures stay as they stood there.
      }
      return factsOf(sim);
    });
  }

  /** @param {number} index */
  go(index) {
    this.index = index;
    this.chosen = this.#verdict = null;
    this.watched = this.lesson.kind === "incident" || !this.step?.choices;
    this.met = new Set();
    this.staged = 0;
    this.#dropRivals();
    const { step } = this;
    this.#player.pauseAt = step?.untilMs ?? Infinity;
    if (!step) return this.#player.pause();
    this.#rivals = step.pools?.map((_, i) => this.#player.engine.simulate(this.#scenario(i))) ?? [];
    this.#player.speed = step.speed ?? 1;
    this.#stage(this.#scenario(), !this.predicting && !step.paused);
    this.#player.awaitsTask = !!step.paused;
  }

  /** @param {number} choice */
  choose(choice) {
    if (this.settled) return;
    this.chosen = choice;
    if (this.watching) this.#player.play();
    else if (this.settled) this.#finish();
  }

  /** @param {number} [staged] Plays the step from its start, on that one of its pools. */
  watch(staged = this.staged) {
    this.staged = staged;
    this.#stage(this.#scenario(), true);
  }

  /** Goes straight to the end of what is being watched. */
  skip() {
    this.#player.seek("now", this.step?.untilMs ?? 0);
  }

  /** Judges the reader's pool on the step's whole workload, and shows that run. Throws if the engine refuses it. */
  replay() {
    const step = /** @type {Step} */ (this.step);
    const scenario = onPool(this.#scenario(), this.#player.snapshot.pool);
    const verdict = judge(this.#player.engine, scenario, step);
    this.#stage(scenario, true);
    this.#verdict = { ...verdict, pool: JSON.stringify(this.#player.snapshot.pool) };
    if (verdict.outcome !== "passed") return;
    for (const goal of verdict.results.keys()) this.#meet(goal);
  }

  dispose() {
    this.#unsubscribe();
    this.#dropRivals();
    Object.assign(this.#player, { speed: 1, pauseAt: Infinity });
  }

  #scenario(staged = this.staged) {
    return withPool(scenarioOf(this.lesson, this.index), this.step?.pools?.[staged].pool ?? {});
  }

  /**
   * @param {import("../engine/types.js").Scenario} scenario
   * @param {boolean} playing
   */
  #stage(scenario, playing) {
    const player = this.#player;
    const { fromMs } = this.step ?? {};
    this.#staging = true;
    try {
      player.load(scenario);
      player.pause();
      // While the reader reads, the stage has time to deal out the opening tasks; a jump puts them in place at once.
      const dealt = fromMs !== undefined && !playing && player.sim.advanceTo(fromMs, { budget: BUDGET });
      if (dealt) player.refresh("input");
      else if (fromMs !== undefined) player.seek("now", fromMs);
      if (playing) player.play();
    } finally {
      this.#staging = false;
    }
    this.#searched = player.snapshot.step;
  }

  /** @param {boolean} restarted */
  #observe(restarted) {
    const { step } = this;
    if (!step || this.#staging) return;
    if (restarted) this.#searched = 0;
    if (kindOf(step) === "live") this.#checkGoals(step);
    if (!this.watching || this.#player.snapshot.now < this.#player.pauseAt) return;
    this.watched = true;
    this.#finish();
  }

  /** @param {Step} step */
  #checkGoals({ goals = [] }) {
    const { sim, snapshot } = this.#player;
    const since = this.#searched;
    this.#searched = snapshot.step;
    if (snapshot.step <= since || this.met.size === goals.length) return;
    const { events } = sim.events(since, { limit: SEARCHED });
    for (const [i, { event, when = {} }] of goals.entries()) {
      if (this.met.has(i)) continue;
      const candidates = event ? events.filter(({ kind, reason }) => `${kind}.${reason}` === event) : [factsOf(sim)];
      if (candidates.some((facts) => holds(facts, when))) this.#meet(i);
    }
  }

  /** @param {number} goal */
  #meet(goal) {
    if (this.met.has(goal)) return;
    this.met.add(goal);
    this.#emit("goal", { lesson: this.id, step: this.index, goal });
    if (this.met.size === this.step?.goals?.length) this.#finish();
  }

  #finish() {
    const wasComplete = this.complete;
    this.finished[this.index] = true;
    rememberProgress(this.id, this.lesson, this.index);
    if (this.complete && !wasComplete) this.#emit("lesson-complete", { lesson: this.id });
  }

  #dropRivals() {
    for (const sim of this.#rivals.splice(0)) sim.dispose();
  }
}
