/** @import { Simulation } from "../engine/simulation.js" */
/** @import { Player, Verb } from "../model/player.js" */

const VERBS = ["execute", "submit", "traffic", "slowdown", "set", "prestart", "shutdown", "shutdownNow"];
const MOVES = ["advanceTo", "seek", "undo"];

/**
 * A player's simulation for outside code to drive. The player catches up once after each run of calls.
 * @param {Player} player
 * @returns {Simulation}
 */
export function watched(player) {
  const { sim } = player;
  /** @type {"input" | "jump" | null} */
  let stale = null;

  /**
   * @param {string} method
   * @param {any} argument
   */
  function notice(method, argument) {
    if (VERBS.includes(method)) player.noteAction(/** @type {Verb} */ (method));
    else if (!MOVES.includes(method)) return;
    if (!stale) queueMicrotask(catchUp);
    const onward = VERBS.includes(method) || (method === "advanceTo" && argument >= player.snapshot.now);
    stale = onward && stale !== "jump" ? "input" : "jump";
  }

  function catchUp() {
    const cause = stale;
    stale = null;
    if (cause && player.sim === sim && !player.disposed) player.refresh(cause);
  }

  return new Proxy(sim, {
    get(_, name) {
      const member = Reflect.get(sim, name);
      if (typeof member !== "function" || name === "constructor") return member;
      return (/** @type {unknown[]} */ ...args) => {
        const result = member.apply(sim, args);
        notice(String(name), args[0]);
        return result;
      };
    },
  });
}
