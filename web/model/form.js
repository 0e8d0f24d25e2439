/** @import { Numeric, TaskSpec, TrafficSpec } from "../engine/types.js" */
/** @import { Failure, Player } from "./player.js" */

const DEFAULT_TASKS = {
  duration: "2s",
  exponential: false,
  method: /** @type {"execute" | "submit"} */ ("execute"),
  burst: /** @type {Numeric} */ (10),
  arrivals: "poisson",
  priority: /** @type {Numeric} */ (0),
  interruptible: true,
  children: /** @type {Numeric} */ (0),
  childDuration: "1s",
};

/** @typedef {typeof DEFAULT_TASKS} Tasks */

/** What the controls hold that the run does not: the next tasks' fields, half-typed text, and the last refusal. */
export class Form {
  tasks = DEFAULT_TASKS;
  durationMs = 2000;
  /** @type {Map<string, string>} Text not yet accepted, by control. */
  drafts = new Map();
  /** @type {{control: string, failure: Failure} | null} */
  refusal = null;
  /** @type {Partial<TrafficSpec>} What the running stream has that no control shows. A new rate keeps it. */
  #unshown = {};
  #followed = "";
  #player;
  #onChange;

  /**
   * @param {Player} player
   * @param {() => void} onChange
   */
  constructor(player, onChange) {
    this.#player = player;
    this.#onChange = onChange;
    player.subscribe(({ cause }) => {
      this.#followStream();
      if (cause !== "load") return;
      this.drafts.clear();
      this.refusal = null;
    });
  }

  /**
   * Does what a control asks, and keeps the engine's refusal to show beside it.
   * @param {string} control
   * @param {() => void} change
   */
  attempt(control, change) {
    if (this.refusal && this.refusal.control !== control) this.drafts.delete(this.refusal.control);
    this.refusal = null;
    try {
      change();
      this.drafts.delete(control);
    } catch (error) {
      this.refusal = { control, failure: /** @type {Failure} */ (error) };
    }
    this.#onChange();
  }

  /** @param {{count?: Numeric, throws?: boolean}} [batch] */
  send(batch) {
    this.#player.act(this.tasks.method, { ...taskSpec(this.tasks), ...batch });
  }

  /** @param {Numeric} rate */
  stream(rate) {
    this.#player.act("traffic", { ...taskSpec(this.tasks), ...this.#unshown, rate, arrivals: this.tasks.arrivals });
  }

  /**
   * Changes the tasks to come, those of a running stream included. Throws the engine's refusal.
   * @param {Partial<Tasks>} changes
   */
  edit(changes) {
    this.#take(changes);
    if ("duration" in changes || "exponential" in changes) delete this.#unshown.duration;
    const { rate } = this.#player.snapshot;
    if (rate > 0 && !("burst" in changes || "method" in changes)) this.stream(rate);
  }

  /** A scenario, a link or a tutorial may start a stream; the controls then show its tasks. */
  #followStream() {
    const { stream } = this.#player.snapshot;
    const key = JSON.stringify(stream);
    if (key === this.#followed) return;
    this.#followed = key;
    if (!stream) this.#unshown = {};
    if (!stream || (stream.rate === 0 && !stream.ramp && !stream.spike)) return;

    const { duration = "1s", arrivals = "poisson", priority = 0, interruptible = true, children } = stream;
    const { dist, mean, p50, max } = /** @type {Record<string, string>} */ (Object(duration));
    const { cpu, callers, throws } = stream;
    this.#unshown = { cpu, callers, throws, ...(p50 || max ? { duration } : {}) };
    this.#take({
      ...{ arrivals, priority, interruptible, exponential: dist === "exponential" },
      duration: mean ?? p50 ?? max ?? duration,
      children: children ? (children.count ?? 1) : 0,
      childDuration: typeof children?.duration === "string" ? children.duration : this.tasks.childDuration,
    });
  }

  /** @param {Partial<Tasks>} changes */
  #take(changes) {
    const tasks = { ...this.tasks, ...changes };
    const { duration, burst, priority, children, childDuration } = tasks;
    // Only the engine reads typed values. A run that is never started checks these, and gives them back clean.
    const trial = this.#player.engine.simulate({
      pool: { core: 1 },
      actions: [
        { do: "execute", count: burst, duration, priority, children: { count: children, duration: childDuration } },
      ],
    });
    const [clean] = /** @type {{count?: number, children?: {count?: number}}[]} */ (trial.scenario().actions);
    trial.dispose();
    const timer = this.#player.engine.simulate({ pool: { core: 1, keepAlive: duration } });
    const { keepAlive, pool } = timer.snapshot();
    timer.dispose();

    this.durationMs = keepAlive;
    this.tasks = { ...tasks, duration: pool.keepAlive, burst: clean.count ?? 1, children: clean.children?.count ?? 0 };
  }
}

/**
 * @param {Tasks} tasks
 * @returns {TaskSpec}
 */
function taskSpec({ duration, exponential, priority, interruptible, children, childDuration }) {
  return {
    duration: exponential ? { dist: "exponential", mean: duration } : duration,
    priority,
    interruptible,
    children: children ? { count: children, duration: childDuration } : undefined,
  };
}
