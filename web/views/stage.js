import { html } from "lit/html.js";
import { Surface } from "../canvas/surface.js";
import { count, ticking } from "../format.js";
import { drawStage } from "../stage/draw.js";
import { layoutStage } from "../stage/layout.js";
import { Scene } from "../stage/scene.js";
import { sentence } from "./sentence.js";
import { openStory } from "./story.js";

/** @import { Target } from "../stage/draw.js" */
/** @import { Playground } from "./playground.js" */

const DESCRIBED_WORKERS = 16;

/** Puts the stage on the page: its canvas, the sentence under it, and its words for a screen reader. */
export class StageView {
  scene = new Scene();
  #view;
  #surface;
  /** @type {Target[]} */
  #targets = [];

  /** @param {Playground} view */
  constructor(view) {
    const { player } = view;
    const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
    this.#view = view;
    this.#surface = new Surface(() => view.update());
    player.subscribe((change) => {
      this.scene.still = reducedMotion.matches;
      this.scene.observe(player.snapshot, change, performance.now(), player.speed);
    });

    const { canvas } = this.#surface;
    canvas.role = "img";
    canvas.addEventListener("pointermove", (event) => canvas.classList.toggle("pointing", !!this.#targetAt(event)));
    // A task in flight has moved on by the time of the click, so it is picked when the pointer goes down.
    /** @type {Target | undefined} */
    let pressed;
    canvas.addEventListener("pointerdown", (event) => {
      pressed = this.#targetAt(event);
    });
    canvas.addEventListener("click", ({ offsetX, offsetY }) => {
      const firstWorker = pressed?.cellAt?.(offsetX, offsetY);
      const worker =
        firstWorker === undefined ? pressed?.worker : player.sim.snapshot({ firstWorker, workers: 1 }).workers[0]?.id;
      if (pressed?.task) openStory(view, { task: pressed.task });
      else if (worker) openStory(view, { worker });
    });
  }

  draw() {
    const { player, palette, text } = this.#view;
    const { scene } = this;
    scene.advance(performance.now());
    if (!this.#surface.width) return;
    const layout = layoutStage(this.#surface.width);
    const pen = this.#surface.begin(layout.height, palette);
    const { stats, subject } = player;
    this.#targets = drawStage({ pen, layout, scene, text: text.stage, stats, subject });
  }

  panel() {
    const { player, text } = this.#view;
    const { workers, poolSize, activeCount, queueSize, busyCallers, now } = player.snapshot;
    const { told } = this.scene;
    const { canvas } = this.#surface;
    canvas.ariaLabel = text.stage.summary(count(poolSize), count(activeCount), count(queueSize), count(busyCallers));
    return html`
      <section class="card stage" part="card stage" aria-label=${text.stage.title}>
        ${canvas}
        <ul class="unseen" aria-label=${text.stage.workerList}>
          ${workers.slice(0, DESCRIBED_WORKERS).map((worker) => {
            const status = text.stage.status(worker, ticking((worker.until ?? 0) - now), false);
            return html`<li>${worker.name}: ${status}${worker.task ? ` (${text.stage.task(worker.task)})` : ""}</li>`;
          })}
        </ul>
        <p class="caption" part="caption" role="status" aria-live=${player.playing ? "off" : "polite"}>
          <span>${told ? sentence(text, told) : text.stage.invitation}</span>
        </p>
      </section>`;
  }

  dispose() {
    this.#surface.dispose();
  }

  /** @param {MouseEvent} event */
  #targetAt({ offsetX, offsetY }) {
    return this.#targets.findLast(
      ({ x, y, w, h }) => offsetX >= x && offsetX < x + w && offsetY >= y && offsetY < y + h,
    );
  }
}
