import { html, nothing } from "lit/html.js";
import { count, moment } from "../format.js";
import { explainProblem } from "../locales/index.js";
import { inputOf, optionsOf } from "./fields.js";
import { icon } from "./icons.js";
import { openStory } from "./story.js";

/** @import { Player } from "../model/player.js" */
/** @import { Playground } from "./playground.js" */

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 5, 10, 25, 100];

/** @param {Player} player */
const playOrPause = (player) => (player.playing ? player.pause() : player.play());

/** @type {Record<string, (player: Player) => void>} */
const SHORTCUTS = {
  k: playOrPause,
  ",": (player) => player.stepBack(),
  ".": (player) => player.stepForward(),
};

/**
 * @param {Playground} view
 * @param {KeyboardEvent} event One from inside the element: it takes no other keys.
 */
export function onShortcut({ player, guide }, event) {
  if (guide?.holdsTime) return;
  const typing = inputOf(event).matches("input[type=text], input[type=number], textarea, select");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(SHORTCUTS, event.key)) return;
  event.preventDefault();
  SHORTCUTS[event.key](player);
}

/** @param {Playground} view */
export function transportPanel(view) {
  const { player } = view;
  const text = view.text.time;
  const { now, step } = player.snapshot;
  const playLabel = player.playing ? text.pause : text.play;
  // The keys carry the sign, as an object would put whole numbers first.
  const speeds = Object.fromEntries(SPEEDS.map((speed) => [`${speed}×`, `${speed}×`]));
  const inspect = () => openStory(view, { task: Math.max(1, player.stats.submitted) });
  const held = !!view.guide?.holdsTime;
  return html`
    <section class="card transport" part="card transport" aria-label=${text.title}>
      <div class="buttons" ?inert=${held}>
        <button class="icon" aria-label=${text.reset} title=${text.reset} @click=${() => player.reset()}>
          ${icon("reset")}
        </button>
        <button aria-label=${text.stepBack} title="${text.stepBack} ( , )" aria-disabled=${step === 0}
          @click=${() => player.stepBack()}>${icon("back")}<span>${text.back}</span></button>
        <button class="primary" aria-label=${playLabel} title="${playLabel} ( k )" @click=${() => playOrPause(player)}>
          ${icon(player.playing ? "pause" : "play")}<span>${playLabel}</span>
        </button>
        <button aria-label=${text.stepForward} title="${text.stepForward} ( . )" aria-disabled=${!player.canStepForward}
          @click=${() => player.stepForward()}><span>${text.forward}</span>${icon("forward")}</button>
        <select aria-label=${text.speed}
          @change=${(/** @type {Event} */ event) => player.setSpeed(Number.parseFloat(inputOf(event).value))}>
          ${optionsOf(speeds, `${player.speed}×`)}
        </select>
        <button class="icon inspect" aria-label=${text.inspect} title=${text.inspect} @click=${inspect}>
          ${icon("inspect")}
        </button>
        <span class="clock" role="timer"><small>${text.step(count(step))} ·</small> ${moment(now)}</span>
      </div>
      <div ?inert=${held}>${view.shows("timeline") ? view.timeline.panel() : nothing}</div>
      ${held ? html`<p class="notice">${text.held}</p>` : notice(view)}
    </section>`;
}

/** @type {(label: string, share: number | typeof nothing, button?: unknown) => unknown} */
const progress = (label, share, button) =>
  html`<p class="notice">${label}<progress aria-label=${label} value=${share}></progress>${button}</p>`;

/** @param {Playground} view Says what is unusual about the present moment, if anything. */
function notice({ player, text, element }) {
  const { failure, reading, goal, snapshot, history, lagging } = player;
  if (failure) return html`<p class="refusal" role="alert">${text.time.stopped} ${explainProblem(text, failure)}</p>`;
  if (reading !== null) return progress(text.time.reading, reading);
  /** @param {() => void} act One whose button then goes away, and must not take the focus with it. */
  const once = (act) => () => {
    act();
    /** @type {HTMLElement | null} */ (element.querySelector(".transport .primary"))?.focus({ preventScroll: true });
  };
  if (goal) {
    const stop = html`<button @click=${once(() => player.pause())}>${text.time.stop}</button>`;
    const share = snapshot[goal.unit] / goal.to;
    // Within one instant there is no telling how far there is to go.
    return share < 1 ? progress(text.time.seeking, share, stop) : progress(text.time.working, nothing, stop);
  }
  const inPast = snapshot.step < history.end.step;
  const message = lagging ? text.time.lagging : history.canUndo ? text.time.forked : inPast ? text.time.inPast : "";
  const undo = html`<button aria-label=${text.time.undo} @click=${once(() => player.undo())}>
    ${icon("undo")}${text.time.undo}
  </button>`;
  return message ? html`<p class="notice">${history.canUndo ? undo : nothing}${message}</p>` : nothing;
}
