// Opens a link, a file or a moment from Size in Play. What it replaces can be had back, and a bad one replaces nothing.
import { moment } from "../format.js";
import { dismiss, notify } from "../page/notice.js";
import { playScope, showPlay } from "../page/routes.js";
import { language } from "../page/settings.js";
import { currentWork, openWork, resumeWork } from "../page/work.js";
import { checkSize, unpack } from "./link.js";
import { explain, SHARE } from "./text.js";

/** @import { Work } from "../page/work.js" */

/** @typedef {typeof SHARE.en} Text */

/** @param {string} packed */
export async function openLink(packed) {
  const { hash } = location;
  const opened = await replaceWork(
    unpack(packed),
    (text, { now }) => text.openedLink(moment(now)),
    (text) => text.badLink,
  );
  // The address stays a link for as long as it tells the truth, so that it can be bookmarked or passed on.
  const forget = () => location.hash === hash && history.replaceState(null, "", "#play");
  const { player } = playScope;
  if (!opened || !player) return void forget();
  const { sim } = player;
  const { actions } = player.history;
  const stop = player.subscribe(() => {
    const { now, step } = player.snapshot;
    const there = player.goal !== null || (now === opened.now && step === opened.step);
    if (there && player.sim === sim && player.history.actions === actions) return;
    stop();
    forget();
  });
}

/** @param {File} file */
export function openFile(file) {
  showPlay();
  return replaceWork(
    readScenario(file),
    (text) => text.openedFile(file.name),
    (text) => text.badFile(file.name),
  );
}

/** @param {{scenario: object | string, now: number}} run */
export function openRun({ scenario, now }) {
  showPlay();
  const work = { scenario: typeof scenario === "string" ? scenario : JSON.stringify(scenario), now };
  return replaceWork(
    Promise.resolve(work),
    (text) => text.openedRun(moment(now)),
    (text) => text.badRun,
  );
}

/** @param {File} file */
async function readScenario(file) {
  checkSize(file.size);
  return { scenario: await file.text(), now: 0, step: 0 };
}

/**
 * @param {Promise<Work>} reading
 * @param {(text: Text, work: Work) => string} success
 * @param {(text: Text) => string} failure
 */
async function replaceWork(reading, success, failure) {
  try {
    const [work, before] = await Promise.all([reading, currentWork()]);
    await openWork(work);
    const accept = before && before.scenario !== work.scenario ? () => openWork(before).then(dismiss) : undefined;
    notify(() => ({
      message: success(SHARE[language], work),
      offer: accept && { label: SHARE[language].backToWork, accept },
    }));
    return work;
  } catch (error) {
    notify(() => ({ message: failure(SHARE[language]) + explain(language, error), failure: true }));
    await resumeWork();
    return undefined;
  }
}
