import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import { Surface } from "../canvas/surface.js";
import { count, moment } from "../format.js";
import { axisFor, drawLanes, laneAt, lanesHeight } from "../stage/lanes.js";
import { inputOf } from "./fields.js";
import { openStory } from "./story.js";

/** @import { Playground } from "./playground.js" */

const CROWDED_SPANS = 200;
/** The engine keeps no more. */
const MOST_LANES = 16;

/** The lanes on the page, under a slider that moves through the run. */
export class TimelineView {
  #view;
  #surface;
  /** @type {unknown[]} What the picture was last drawn from. */
  #drawn = [];

  /** @param {Playground} view */
  constructor(view) {
    this.#view = view;
    this.#surface = new Surface(() => view.update());
    const { canvas } = this.#surface;
    canvas.ariaHidden = "true";
    canvas.addEventListener("click", ({ offsetY }) => {
      const lane = laneAt(view.player.timeline, offsetY);
      if (lane) openStory(view, { worker: lane.id });
    });
  }

  draw() {
    const { player, palette, text } = this.#view;
    const { timeline, snapshot, history } = player;
    const { width } = this.#surface;
    const axis = axisFor(history.end.now, player.pauseAt);
    const workers = snapshot.threadsCreated;
    // On a long run the playhead takes many frames to move half a pixel.
    const playhead = Math.round((2 * width * snapshot.now) / axis.extent);
    // Crowded lanes are costly to draw, so during playback they move only when the engine gives new ones.
    const crowded = player.playing && timeline.lanes.reduce((sum, { spans }) => sum + spans.length, 0) > CROWDED_SPANS;
    const inputs = [timeline, crowded || playhead, axis.extent, workers > 0, width, palette, text];
    if (!width || inputs.every((input, i) => input === this.#drawn[i])) return;
    this.#drawn = inputs;
    const pen = this.#surface.begin(lanesHeight(timeline), palette);
    drawLanes(pen, width, { timeline, now: snapshot.now, end: history.end.now, axis, workers }, text.time);
  }

  panel() {
    const { player, text } = this.#view;
    const { now } = player.snapshot;
    const { extent } = axisFor(player.history.end.now, player.pauseAt);
    const [lanes, workers] = [player.timeline.lanes.length, player.snapshot.threadsCreated];
    const position = player.goal?.unit === "now" ? player.goal.to : now;
    return html`
      <div class="timeline" part="timeline">
        ${this.#surface.canvas}
        <input type="range" step="any" max=${extent} aria-label=${text.time.timeline} aria-valuetext=${moment(now)}
          .value=${live(String(position))}
          @input=${(/** @type {Event} */ event) => player.seek("now", Math.round(inputOf(event).valueAsNumber))}>
      </div>
      ${lanes === MOST_LANES && workers > lanes ? html`<p class="note">${text.time.someLanes(lanes, count(workers))}</p>` : nothing}`;
  }

  dispose() {
    this.#surface.dispose();
  }
}
