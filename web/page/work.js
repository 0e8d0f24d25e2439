// Keeps what the user has made in Play across a reload. Each tab keeps its own.
import { recall, remember } from "../storage.js";
import { playScope } from "./routes.js";

/** @import { Scenario } from "../engine/types.js" */
/** @import { Form } from "../model/form.js" */
/** @import { Moment } from "../share/link.js" */

/**
 * @typedef {object} Work
 * @property {string} scenario
 * @property {number} now
 * @property {number} [step]
 * @property {boolean} [playing]
 * @property {number} [speed]
 * @property {Scenario} [origin] What Reset goes back to, where that is not the whole scenario.
 * @property {Pick<Form, "tasks" | "durationMs">} [form]
 */

const TAB = "sessionStorage";
const SAVE_DELAY = 1000;

/** Unlike `ready`, this outlasts a failed download, so that a second try still finds the work or the link. */
const started = new Promise((resolve) => playScope.addEventListener("pool-ready", resolve, { once: true }));
/** Until Play has opened the saved work, or something in its place, nothing is saved over it. */
let resumed = false;
let opening = 0;
let timer = 0;
/** @type {{sim?: object, actions?: number}} */
let noted = {};
let large = { scenario: "", packed: "" };

/** @returns {Work & Moment | undefined} Undefined for the opening scene, untouched. */
function present() {
  if (!playScope.view) return undefined;
  const { player, form } = playScope.view;
  const { snapshot, origin, sim, goal, playing, speed } = player;
  if (player.scripted && JSON.stringify(snapshot.pool) === JSON.stringify(origin.pool)) return undefined;
  const scenario = sim.scenario();
  const { now, step = Number.MAX_SAFE_INTEGER } = goal?.unit === "now" ? { now: goal.to, step: goal.step } : snapshot;
  const added = scenario.actions.length > origin.actions.length;
  return {
    ...{ scenario: JSON.stringify(scenario), now, step, playing, speed },
    form: { tasks: form.tasks, durationMs: form.durationMs },
    origin: added ? { ...origin, pool: origin.actions.length ? origin.pool : snapshot.pool } : undefined,
  };
}

/** @returns {Promise<Work | undefined>} */
async function saved() {
  const text = recall("work", TAB);
  if (!text) return undefined;
  const work = JSON.parse(text);
  if (!work.packed) return work;
  const { unpack } = await import("../share/link.js");
  return { ...work, scenario: (await unpack(work.packed)).scenario };
}

export const currentWork = async () => (resumed ? present() : saved().catch(() => undefined));

export async function saveWork() {
  if (!resumed || opening) return;
  const work = present();
  if (remember("work", work ? JSON.stringify(work) : "", TAB) || !work) return;
  // The largest scenarios fit in storage only when packed. That takes longer than a closing page has, so it is kept.
  if (large.scenario !== work.scenario) {
    large = { scenario: work.scenario, packed: await (await import("../share/link.js")).pack(work) };
  }
  remember("work", JSON.stringify({ ...work, scenario: "", origin: undefined, packed: large.packed }), TAB);
}

/** Saves a changed scenario once the user pauses for breath. A mere move in time waits until the page is left. */
export function saveWorkSoon() {
  const { sim, history } = playScope.player ?? {};
  if (sim === noted.sim && history?.actions === noted.actions) return;
  noted = { sim, actions: history?.actions };
  clearTimeout(timer);
  timer = window.setTimeout(saveWork, SAVE_DELAY);
}

/** @param {Work} work If the engine refuses it, this rejects, and the present work stays. */
export async function openWork({ scenario, now, step, playing, speed = 1, origin, form }) {
  opening++;
  try {
    await started;
    await playScope.open(scenario, { now, step });
  } finally {
    opening--;
  }
  resumed = true;
  const { view, player } = playScope;
  if (!view || !player) return;
  Object.assign(player.origin, origin);
  Object.assign(view.form, form);
  player.setSpeed(speed);
  if (playing) player.play();
}

/** Opens the saved work, the first time that Play is shown. Work that cannot be read gives way to the opening scene. */
export async function resumeWork() {
  if (resumed || opening) return;
  await saved()
    .then((work) => work && openWork(work))
    .catch(() => {});
  resumed = true;
}
