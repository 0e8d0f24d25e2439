import { openingScenario } from "./opening.js";
import { finish } from "./pacing.js";

/** @import { Simulation } from "../engine/simulation.js" */
/** @import * as T from "../engine/types.js" */

/** @typedef {Awaited<ReturnType<typeof import("../engine/index.js").load>>} Engine */
/** @typedef {T.Action["do"]} Verb */
/** @typedef {{task?: number, worker?: number}} Subject */
/** @typedef {Error & Partial<T.Problem>} Failure */
/** @typedef {(after: number) => {at: number, tasks: T.BatchSpec}} Script Clicks for the user, until they take over. */

/**
 * Why the views are called. `tick` is playback and `input` anything else that goes on from the last moment shown;
 * `step` is one decision forward. `jump` is a move to another moment, `load` one to another run: `events` are then
 * the few that led up to it.
 * @typedef {T.Events & {cause: "tick" | "input" | "step" | "jump" | "load"}} Change
 */

const PLAY_BUDGET = 40_000;
const SEEK_BUDGET = 150_000;
/** A longer frame means that the tab was hidden or the machine busy; that time is not made up. */
const LONGEST_FRAME = 250;
/** More steps than this at once are too many to follow, so only a sample is read. */
const FOLLOWABLE = 128;
const SAMPLE = 16;
const DETAILED_WORKERS = 64;

/** Owns one simulation and its playback. It uses no DOM: whoever shows it calls `tick` each frame while it is `busy`. */
export class Player {
  playing = false;
  speed = 1;
  disposed = false;
  /** Whether the next task starts playback. It holds until playback is first used. */
  awaitsTask = false;
  /** Playback that reaches this time, in ms, pauses exactly there. */
  pauseAt = Infinity;
  /** Whether playback is slower than `speed` asks. */
  lagging = false;
  /** @type {{unit: "now" | "step", to: number, step?: number} | null} Where an unfinished seek is going. */
  goal = null;
  /** @type {number | null} The share of a long scenario that has been read, while the last run is still on show. */
  reading = null;
  /** @type {Failure | null} What stopped playback. */
  failure = null;
  /** @type {Subject | null} Whose story is open. */
  subject = null;
  /** @type {T.Events | null} */
  story = null;
  /** @type {T.PoolEvent | null} The step that led to the present. */
  latest = null;
  sim = /** @type {Simulation} */ (/** @type {unknown} */ (null));
  snapshot = /** @type {T.Snapshot} */ ({});
  history = /** @type {T.History} */ ({});
  stats = /** @type {T.Stats} */ ({});
  timeline = /** @type {T.Timeline} */ ({});
  /** The scenario that was loaded, in clean form, with the seed now in use. */
  origin = /** @type {ReturnType<Simulation["scenario"]>} */ ({});

  /** @type {Script | undefined} */
  #script;
  /** @type {Set<(change: Change) => void>} */
  #listeners = new Set();
  #opening = new AbortController();
  #poolChanged = false;
  #storyStale = false;
  #summaryDue = 0;

  /**
   * It starts on the opening scene's pool, with nothing to do.
   * @param {Engine} engine
   */
  constructor(engine) {
    this.engine = engine;
    this.load(openingScenario);
  }

  get busy() {
    return this.playing || this.goal !== null;
  }

  /** Whether the opening scene is still playing by itself. */
  get scripted() {
    return this.#script !== undefined;
  }

  get canStepForward() {
    return this.history.nextAt !== null || this.scripted;
  }

  /**
   * @param {(change: Change) => void} listener
   * @returns {() => void} Unsubscribes.
   */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /**
   * Starts another run at time 0. If the engine refuses the scenario, this throws and the present run stays.
   * A long scenario is read in the background; only then is there a promise, which may reject in the same way.
   * @param {T.Scenario | string} scenario
   * @param {Script} [script]
   */
  load(scenario, script) {
    return this.#open(scenario, () => {
      this.origin = this.sim.scenario();
      this.#script = script;
      this.#poolChanged = this.awaitsTask = false;
    });
  }

  /** Back to time 0 without the user's tasks, but with their settings. */
  reset() {
    this.#reopen({ ...this.origin, pool: this.#poolChanged ? this.snapshot.pool : this.origin.pool }, () => {});
  }

  /**
   * Runs the same workload from time 0 with settings that a live pool cannot change. Throws if they are refused.
   * @param {Partial<T.PoolSpec>} pool
   * @param {T.Numeric} [seed]
   * @param {(actions: T.Action[]) => T.Action[]} [suit] Fits the workload to the new pool.
   */
  restart(pool, seed = this.origin.seed, suit = (actions) => actions) {
    const { origin } = this;
    const actions = suit(this.#script ? origin.actions : workload(this.sim.scenario().actions, origin.actions));
    this.#reopen({ ...origin, seed, pool: { ...this.snapshot.pool, ...pool }, actions }, () => {
      this.origin = { ...origin, seed: this.sim.scenario().seed, actions: suit(origin.actions) };
      this.#poolChanged = true;
    });
  }

  /**
   * Acts now; in the past, that forks the run. Throws the engine's refusal.
   * @param {Verb} verb
   * @param {object} [fields]
   */
  act(verb, fields) {
    const unfinished = this.sim[verb](/** @type {any} */ (fields), { budget: SEEK_BUDGET }) === false;
    this.noteAction(verb);
    if (unfinished) this.goal = { unit: "now", to: this.snapshot.now };
    this.playing ||= this.awaitsTask && ["execute", "submit", "traffic"].includes(verb);
    this.#publish("input");
  }

  /** @param {Verb} verb One that has just been done to `sim`. */
  noteAction(verb) {
    if (verb === "set") this.#poolChanged = true;
    else this.#script = undefined;
    this.goal = this.failure = null;
  }

  /** @param {"input" | "jump"} cause Catches up with calls that were made straight to `sim`. */
  refresh(cause) {
    this.#publish(cause);
  }

  undo() {
    this.goal = null;
    this.#guard(() => this.sim.undo());
    this.#publish("jump");
  }

  play() {
    this.playing = true;
    this.failure = null;
    this.#publish("input");
  }

  pause() {
    this.#stop();
    this.#publish("input");
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.#publish("input");
  }

  stepForward() {
    const { step } = this.snapshot;
    this.#stop();
    this.#guard(() => {
      const cue = this.#cue();
      if (cue && cue.at < (this.history.nextAt ?? Infinity)) this.#advance(cue.at, SEEK_BUDGET);
      this.sim.seek(step + 1);
    });
    this.#publish("step");
  }

  stepBack() {
    const from = this.goal?.unit === "step" ? this.goal.to : this.snapshot.step;
    this.seek("step", Math.max(0, from - 1));
  }

  /**
   * Pauses, and moves to a time in ms or to a step. A long way takes several ticks.
   * @param {"now" | "step"} unit
   * @param {number} to
   * @param {number} [step] With a time: a step within that instant.
   */
  seek(unit, to, step) {
    this.#stop();
    this.failure = null;
    this.goal = { unit, to, step };
    this.tick(0);
  }

  /** @param {Subject | null} subject Whose story to open; null closes it. */
  select(subject) {
    this.subject = subject;
    this.#storyStale = true;
    this.#publish("input");
  }

  /** @param {number} elapsed Real ms since the last tick. */
  tick(elapsed) {
    if (this.goal) {
      const { unit, to, step = Infinity } = this.goal;
      this.#guard(() => {
        const arrived = unit === "step" ? this.sim.seek(to, { budget: SEEK_BUDGET }) : this.#advance(to, SEEK_BUDGET);
        if (arrived) this.goal = step < this.sim.snapshot({ workers: 0 }).step ? { unit: "step", to: step } : null;
      });
      this.#publish("jump");
    } else if (this.playing) {
      const { now } = this.snapshot;
      const end = now < this.pauseAt ? this.pauseAt : Infinity;
      const to = Math.min(end, now + Math.min(elapsed, LONGEST_FRAME) * this.speed);
      this.#guard(() => {
        this.lagging = !this.#advance(to, PLAY_BUDGET);
        if (to === end && !this.lagging) this.#stop();
      });
      this.#publish(this.playing ? "tick" : "input");
    }
  }

  dispose() {
    this.disposed = true;
    this.#opening.abort();
    this.#listeners.clear();
    this.sim.dispose();
  }

  #stop() {
    this.playing = this.lagging = this.awaitsTask = false;
    this.goal = null;
  }

  /**
   * @param {T.Scenario | string} scenario
   * @param {() => void} settle Runs once `sim` is the new run.
   * @returns {Promise<void> | void}
   */
  #open(scenario, settle) {
    /** @param {Simulation} sim */
    const adopt = (sim) => {
      this.sim?.dispose();
      this.sim = sim;
      this.goal = this.failure = this.subject = this.reading = null;
      settle();
      this.#publish("load");
    };
    const slices = this.engine.simulateInSlices(scenario, { timeline: true });
    const first = slices.next();
    this.#opening.abort();
    if (first.done) return adopt(first.value);

    this.#opening = new AbortController();
    const { signal } = this.#opening;
    /** @param {number | null} share */
    const report = (share) => {
      this.reading = share;
      for (const listener of this.#listeners) listener({ cause: "input", events: [], missed: 0 });
    };
    return finish(slices, signal, report).then(adopt, (error) => {
      if (!signal.aborted) report(null);
      throw error;
    });
  }

  /**
   * Opens a scenario made from one that the engine has read already, so it can only be superseded, or too long.
   * @param {T.Scenario} scenario
   * @param {() => void} settle
   */
  #reopen(scenario, settle) {
    this.#open(scenario, settle)?.catch((/** @type {Failure} */ error) => {
      if (error.name !== "AbortError") this.failure = error;
    });
  }

  /** The script's next click. Those before the end of history are already part of the run. */
  #cue() {
    return this.#script?.(this.sim.history().end.now);
  }

  /**
   * @param {number} time
   * @param {number} budget
   */
  #advance(time, budget) {
    // The engine rounds to nanoseconds. A time just short of a cue would land on it unplayed.
    const to = Math.round(time * 1e6) / 1e6;
    for (let cue = this.#cue(); cue && cue.at <= to; cue = this.#cue()) {
      if (!this.sim.advanceTo(cue.at, { budget })) return false;
      this.sim.execute(cue.tasks);
    }
    return this.sim.advanceTo(to, { budget });
  }

  /** @param {() => void} move One that may run into a limit of the engine. */
  #guard(move) {
    try {
      move();
    } catch (error) {
      this.failure = /** @type {Failure} */ (error);
      this.#stop();
    }
  }

  /** @param {Change["cause"]} cause */
  #publish(cause) {
    const jumped = cause === "jump" || cause === "load";
    const since = jumped ? 0 : this.snapshot.step;
    const crowded = cause === "tick" && this.snapshot.poolSize > 2 * DETAILED_WORKERS;
    this.snapshot = this.sim.snapshot({ workers: crowded ? 0 : DETAILED_WORKERS, queue: 24 });
    this.history = this.sim.history();

    const steps = this.snapshot.step - since;
    const limit = jumped || steps > FOLLOWABLE ? SAMPLE : FOLLOWABLE;
    const { events, missed } = steps > 0 ? this.sim.events(since, { limit }) : { events: [], missed: 0 };
    this.latest = events.at(-1) ?? (jumped ? null : this.latest);
    this.#storyStale ||= jumped || missed > 0 || events.some((event) => concerns(event, this.subject));

    // The stage counts each rejection as it lands, so that count must not lag.
    if (cause === "jump" || (!missed && events.some(({ kind }) => kind === "reject"))) this.stats = this.sim.stats();
    if (!this.goal && (cause !== "tick" || performance.now() >= this.#summaryDue))
      this.#summarize(cause === "tick" && missed > 0);
    for (const listener of this.#listeners) listener({ cause, events, missed });
  }

  /**
   * Reads what is too costly for every frame, and the more it costs, the less often.
   * @param {boolean} racing A story takes a replay, so under heavy traffic it waits for a pause.
   */
  #summarize(racing) {
    const start = performance.now();
    this.stats = this.sim.stats();
    this.timeline = this.sim.timeline();
    if (this.#storyStale && !racing) {
      this.story = this.subject && this.sim.story(this.subject);
      this.#storyStale = false;
    }
    this.#summaryDue = start + Math.min(Math.max(100, 300 * (performance.now() - start)), 1000);
  }
}

/**
 * @param {T.PoolEvent} event
 * @param {Subject | null} subject
 */
function concerns(event, subject) {
  if (subject?.task) return event.task === subject.task || event.dropped === subject.task || event.kind === "lifecycle";
  return subject !== null && (event.worker === subject.worker || event.target === subject.worker);
}

/**
 * What a restart keeps: the scenario's own actions, the user's tasks, and their latest traffic, which starts at once.
 * @param {T.Action[]} actions
 * @param {T.Action[]} given
 * @returns {T.Action[]}
 */
function workload(actions, given) {
  const known = new Set(given.map((action) => JSON.stringify(action)));
  const added = actions.filter((action) => !known.has(JSON.stringify(action)));
  const stream = added.findLast((action) => action.do === "traffic");
  const batches = added.filter((action) => ["execute", "submit", "prestart"].includes(action.do));
  return [...given, ...batches, ...(stream ? [{ ...stream, at: "0s" }] : [])];
}
