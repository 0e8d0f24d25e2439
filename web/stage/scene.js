import { Row } from "./row.js";

/** @import { PoolEvent, Snapshot, WorkerView } from "../engine/types.js" */
/** @import { Change } from "../model/player.js" */

/**
 * One leg of a task's way. `ask` goes from the caller down the questions to number `depth`, and out by its exit;
 * `take` from the queue to a worker; `evict` from the queue to rejection; `back` from rejection to the caller;
 * `drop` from rejection to nowhere.
 * @typedef {object} Flight
 * @property {"ask" | "take" | "evict" | "back" | "drop"} leg
 * @property {number} task
 * @property {PoolEvent} event
 * @property {number} depth
 * @property {number} hop The time from one question to the next.
 * @property {number} start
 * @property {number} end
 */

/** @type {Record<string, number>} The question at which each `execute` reason is settled. */
const DEPTHS = { belowCore: 1, queued: 2, queuedNoWorker: 2, handedOff: 2, belowMax: 3, rejected: 4 };
const HOP = 170;
const EXIT = 420;
const STAGGER = 380;
/** How far the picture may trail the engine while a burst is dealt out. */
const LONGEST_LAG = 1800;
const HOOK = 650;
const FLOW = 700;
export const FAREWELL = 1300;
/** Above this many tasks arriving or taken in a real second, or in one burst, routes flow instead of each task flying. */
const FOLLOWABLE = { rate: 12, takes: 16, burst: 24 };
/** Steps that need no sentence of their own, unless the user steps onto them. */
const MINOR = /^(newThread|wake|beforeExecute|afterExecute\.completed|execute\.rejected|workerExit\.retired)/;

/**
 * What the stage shows: a snapshot, plus the motion that leads up to it. The engine settles a whole burst in one
 * instant; the scene deals it out over real time (`clock`, in ms), and keeps each task out of its place in the
 * snapshot until it lands there. It uses no DOM.
 */
export class Scene {
  snapshot = /** @type {Snapshot} */ ({});
  clock = 0;
  /** Without motion, as the reader may prefer, everything is in its place at once. */
  still = false;
  /** @type {Flight[]} */
  flights = [];
  /** @type {Flight | null} The decision whose answers stay up once it has landed. */
  decision = null;
  /** @type {PoolEvent | null} The event to explain. */
  told = null;
  /** @type {Row<WorkerView>} */
  workers = new Row();
  /** @type {Row<Snapshot["queue"][number]>} */
  queue = new Row();
  /** Until when tasks stream out of each question, by depth; at 0, out of the queue. */
  flows = [0, 0, 0, 0, 0];

  /** @type {{at: number, event: PoolEvent}[]} */
  #cues = [];
  /** @type {{worker: number, name: string, start: number, end: number}[]} */
  #hooks = [];
  /** @type {Map<number, {worker: WorkerView, until: number}>} */
  #leavers = new Map();
  /** @type {PoolEvent | null} The step that the user stopped on. */
  #held = null;
  /** @type {number[]} When the latest tasks left the queue. */
  #takes = [];
  #nextStart = 0;
  #toldAt = -Infinity;
  #restAt = 0;

  get settled() {
    return this.clock >= this.#restAt;
  }

  /**
   * Takes in a new state of the run, and the events that led to it.
   * @param {Snapshot} snapshot
   * @param {Change} change
   * @param {number} clock
   * @param {number} [speed] That of playback.
   */
  observe(snapshot, { cause, events, missed }, clock, speed = 1) {
    const jumped = cause === "jump" || cause === "load";
    const exact = jumped || cause === "step";
    this.snapshot = snapshot;
    this.clock = clock;
    if (exact || missed) this.#land();
    if (jumped) this.told = this.decision = null;
    if (exact || events.length || cause === "tick") this.#held = exact ? (events.at(-1) ?? null) : null;

    const asks = events.filter(({ kind }) => kind === "execute").length;
    const waiting = this.flights.filter(({ leg, start }) => leg === "ask" && start > clock).length;
    const streaming = cause === "tick" && snapshot.rate * speed > FOLLOWABLE.rate;
    const crowded = missed > 0 || streaming || asks + waiting > FOLLOWABLE.burst;
    const pace = jumped || crowded || this.still ? 0 : 1 / Math.max(1, cause === "tick" ? speed ** 0.75 : 1);
    const gap = pace * Math.min(STAGGER, LONGEST_LAG / (asks + waiting));
    const draining = !exact && this.#draining(events);
    for (const event of events) this.#follow(event, draining && isTake(event) ? 0 : pace, gap);
    if (draining) this.flows[0] = clock + FLOW;
    if (crowded && !jumped) {
      for (const { kind, reason } of events) if (kind === "execute") this.flows[DEPTHS[reason]] = clock + FLOW;
    }
    if (exact) {
      this.#cues = [];
      this.told = this.#held ?? this.told;
    }
    if (events.length && !jumped) {
      const ends = [...this.flights, ...this.#hooks].map(({ end }) => end);
      this.#restAt = Math.max(clock + FAREWELL, ...ends) + FLOW;
    }
    this.advance(clock, jumped);
    if (exact) this.#dropOldAnswers();
  }

  /**
   * Moves the picture on in real time.
   * @param {number} clock
   * @param {boolean} [jumped]
   */
  advance(clock, jumped = false) {
    this.clock = clock;
    this.decision = this.flights.findLast(({ leg, start }) => leg === "ask" && start <= clock) ?? this.decision;
    this.flights = this.flights.filter(({ end }) => end > clock);
    this.#hooks = this.#hooks.filter(({ end }) => end > clock);
    this.#tell();

    const present = this.snapshot.workers.filter(({ id }) => !this.#unborn(id));
    for (const [id, { worker, until }] of this.#leavers) {
      if (until <= clock) this.#leavers.delete(id);
      else if (!present.some((other) => other.id === id)) present.push(worker);
    }
    const instant = jumped || this.still;
    this.workers.arrange(
      present.sort((a, b) => a.id - b.id),
      clock,
      instant,
    );
    this.queue.arrange(
      [...this.#doomed(), ...this.snapshot.queue.filter(({ id }) => !this.flying(id))],
      clock,
      instant,
    );
  }

  /** The pool's size, less the workers whose task has yet to ask for them. */
  get poolSize() {
    return this.snapshot.poolSize - this.snapshot.workers.filter(({ id }) => this.#unborn(id)).length;
  }

  /** The queue's size, less the tasks still on their way to it. */
  get queueSize() {
    return this.snapshot.queueSize - this.snapshot.queue.length + this.queue.items.length;
  }

  /** @param {number | null} task */
  flying(task) {
    return this.flights.some((flight) => flight.task === task);
  }

  /** @param {number} worker Gives the hook that is firing on it, if any. */
  hook(worker) {
    if (this.#held) return this.#held.worker === worker ? hookName(this.#held) : undefined;
    return this.#hooks.find((hook) => hook.worker === worker && hook.start <= this.clock)?.name;
  }

  /** @param {number} worker Gives the time until it is gone from the picture. */
  lingers(worker) {
    return (this.#leavers.get(worker)?.until ?? Infinity) - this.clock;
  }

  #land() {
    this.flights = [];
    this.#hooks = [];
    this.#cues = [];
    this.#leavers.clear();
    this.#nextStart = 0;
  }

  /** @param {PoolEvent[]} events Gives whether they take tasks from the queue faster than each can fly. */
  #draining(events) {
    const taken = events.filter(isTake).map(() => this.clock);
    this.#takes = [...this.#takes, ...taken].slice(-FOLLOWABLE.takes - 1).filter((at) => at > this.clock - 1000);
    return taken.length > 0 && this.#takes.length > FOLLOWABLE.takes;
  }

  /** The tasks that the engine has dropped from the queue's head, and that the picture has yet to. */
  #doomed() {
    const { flights, clock, queue } = this;
    return flights
      .filter(({ leg, task, start }) => leg === "evict" && start > clock && !this.#asking(task))
      .map(
        ({ task, event }) => queue.items.find(({ id }) => id === task) ?? { id: task, since: event.at, priority: 0 },
      );
  }

  /** @param {number} task */
  #asking(task) {
    return this.flights.some((flight) => flight.task === task && flight.leg === "ask");
  }

  /** @param {number} worker */
  #unborn(worker) {
    return this.flights.some(
      ({ leg, event, start, depth, hop }) =>
        leg === "ask" &&
        event.target === worker &&
        event.reason !== "queued" &&
        event.reason !== "handedOff" &&
        this.clock < start + depth * hop,
    );
  }

  /**
   * @param {PoolEvent} event
   * @param {number} pace 1 for the full time of each movement, 0 for none.
   * @param {number} gap Between one task's departure and the next.
   */
  #follow(event, pace, gap) {
    const { kind, reason, task, worker } = event;
    const { clock } = this;
    const earlier = this.flights.findLast((flight) => flight.task === task);
    let at = Math.max(clock, earlier?.end ?? 0);
    /** @type {(leg: Flight["leg"], task: number, start: number, depth?: number) => void} */
    const fly = (leg, task, start, depth = 0) => {
      const hop = pace * HOP;
      const end = start + depth * hop + (depth === 4 ? hop : pace * EXIT);
      this.flights.push({ leg, task, event, depth, hop, start, end });
    };

    if (kind === "execute" && task) {
      const start = pace ? Math.max(at, this.#nextStart) : at;
      fly("ask", task, start, DEPTHS[reason]);
      this.#nextStart = start + gap;
      at = start + DEPTHS[reason] * pace * HOP;
    } else if (kind === "reject" && task) {
      const { dropped } = event;
      if (dropped) fly("evict", dropped, Math.max(at, this.flights.findLast((f) => f.task === dropped)?.end ?? 0));
      else fly(reason === "callerRuns" ? "back" : "drop", task, at);
    } else if (isTake(event) && task) {
      fly("take", task, at);
      // The sentence for its arrival has already said which worker it wakes.
      if (earlier) return;
    } else if (kind === "workerExit" && worker && pace) {
      const last = this.workers.items.find(({ id }) => id === worker);
      const state = reason === "crashed" ? "crashed" : "retiring";
      if (last) this.#leavers.set(worker, { worker: { ...last, state, task: null }, until: clock + pace * FAREWELL });
    }

    if (kind === "afterExecute") this.#hooks = this.#hooks.filter((hook) => hook.worker !== worker);
    const name = hookName(event);
    if (name && worker && pace) {
      const due = kind === "newThread" && earlier ? at - pace * EXIT : at;
      const start = Math.max(due, this.#hooks.findLast((hook) => hook.worker === worker)?.end ?? 0);
      if (start < due + 2 * HOOK) this.#hooks.push({ worker, name, start, end: start + pace * HOOK });
    }
    // A replacement that finds nothing to do is part of the crash, not news.
    const aside = kind === "getTask" && this.#cues.at(-1)?.event.kind === "workerExit";
    if (aside || MINOR.test(`${kind}.${reason}`)) return;
    // Sentences keep the engine's order, even where a later event needs no flight.
    this.#cues.push({ at: Math.max(at, this.#cues.at(-1)?.at ?? 0), event });
  }

  /** Picks the sentence, and changes it no faster than it can be glanced at. */
  #tell() {
    const { clock } = this;
    const due = this.#cues.findLast(({ at }) => at <= clock);
    if (!due) return;
    this.#cues = this.#cues.filter((cue) => cue === due || cue.at > clock);
    if (clock - this.#toldAt < (this.flows.some((until) => until > clock) ? FLOW : HOP)) return;
    this.#cues.splice(this.#cues.indexOf(due), 1);
    this.told = due.event;
    this.#toldAt = clock;
    this.#dropOldAnswers();
  }

  /** The answers are those of one task, and may be untrue once the sentence has moved on from it. */
  #dropOldAnswers() {
    const task = this.decision?.task ?? null;
    if (this.told?.task !== task && !this.flying(task)) this.decision = null;
  }
}

/** @param {PoolEvent} event */
const isTake = ({ kind, reason }) => kind === "getTask" && reason === "task";

/** @param {PoolEvent} event */
function hookName({ kind }) {
  return ["newThread", "beforeExecute", "afterExecute"].includes(kind) ? `${kind}()` : undefined;
}
