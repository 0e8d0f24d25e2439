/** @import { Trial } from "./referee.js" */

/**
 * Makes a failing trial smaller until no one change leaves it failing.
 * @param {Trial} trial
 * @param {(trials: Trial[]) => boolean[]} fail Which of these still fail.
 * @returns {Trial}
 */
export function shrink(trial, fail) {
  for (;;) {
    const candidates = [...smaller(trial.scenario)]
      .sort((a, b) => size(a) - size(b))
      .map((scenario) => ({ ...trial, scenario }));
    const next = candidates[fail(candidates).indexOf(true)];
    if (!next) return trial;
    trial = next;
  }
}

/** @param {unknown} value */
function size(value) {
  return JSON.stringify(value).length;
}

/**
 * Each value that lacks one part of this one, or has one number lowered. Not all are valid scenarios.
 * @param {any} value
 * @returns {Generator<any>}
 */
function* smaller(value) {
  if (Array.isArray(value)) {
    for (const [i, item] of value.entries()) {
      if (i > 0) yield value.slice(0, i);
      yield value.toSpliced(i, 1);
      for (const less of smaller(item)) yield value.with(i, less);
    }
  } else if (typeof value === "object") {
    for (const [key, item] of Object.entries(value)) {
      const { [key]: _, ...without } = value;
      yield without;
      for (const less of smaller(item)) yield { ...value, [key]: less };
    }
  } else if (typeof value === "number") {
    yield* lower(value);
  } else if (/^[\d.]+s$/.test(value)) {
    yield* lower(Number.parseFloat(value)).map((seconds) => `${seconds}s`);
  }
}

/** @param {number} number */
function lower(number) {
  return [...new Set([0, 1, Math.ceil(number) - 1])].filter((less) => less >= 0 && less < number);
}
