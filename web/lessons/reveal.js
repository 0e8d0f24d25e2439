// In one column, a lesson and the stage do not fit the screen together, so each is brought into view in its turn.

/** @import { Playground } from "../views/playground.js" */

/** @param {Element | null} [element] */
function reveal(element) {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  element?.scrollIntoView({ block: "nearest", behavior: still ? "instant" : "smooth" });
}

/** @param {Playground} view */
export const showStage = (view) => reveal(view.element.querySelector(".stage"));

/** @param {Element} [reply] One that is being rendered, and is not in the page yet. */
export const showReply = (reply) => requestAnimationFrame(() => reveal(reply?.parentElement));
