import { guard } from "lit/directives/guard.js";
import { html } from "lit/html.js";
import { count, time } from "../format.js";

/** @import { Playground } from "./playground.js" */

/** @param {Playground} view Four figures, each over its course up to the present. */
export function tilesPanel({ player, text }) {
  const { snapshot, stats, timeline } = player;
  const reached = Math.floor(snapshot.now / timeline.interval) + 1;
  /** @type {(name: keyof typeof text.time.tiles, value: string) => unknown} */
  const tile = (name, value) => html`
    <div>
      <dt>${text.time.tiles[name]}</dt>
      <dd>${value}${guard([timeline, reached], () => sparkline(name, timeline.samples[name].slice(0, reached)))}</dd>
    </div>`;
  return html`
    <dl class="card tiles" part="card stats">
      ${tile("active", `${count(snapshot.activeCount)} / ${count(snapshot.poolSize)}`)}
      ${tile("queued", count(snapshot.queueSize))}
      ${tile("waitP99", time(stats.wait.p99))}
      ${tile("turnedAway", count(stats.rejected + stats.discarded))}
    </dl>`;
}

/**
 * @param {string} name
 * @param {number[]} samples
 */
function sparkline(name, samples) {
  const values = samples.length > 1 ? samples : [0, 0];
  const top = Math.max(...values) || 1;
  const last = values.length - 1;
  const points = values.map((value, i) => `${i},${Math.round(100 - (90 * value) / top)}`).join(" ");
  return html`<svg class=${name} viewBox="0 0 ${last} 100" preserveAspectRatio="none" aria-hidden="true">
    <polygon points="0,100 ${points} ${last},100"></polygon><polyline points=${points}></polyline>
  </svg>`;
}
