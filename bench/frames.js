// Main-thread time a frame on the built page, with 2,000 workers and 100,000 tasks queued at 10,000 tasks a second.
import { chromium } from "@playwright/test";
import { findBrowser } from "../scripts/ensure-browser.js";
import { serve } from "../scripts/serve.js";

const duration = { dist: "exponential", mean: "200ms" };
const scenario = {
  pool: { core: 2000 },
  actions: [
    { do: "execute", count: 102_000, duration },
    { do: "traffic", rate: 10_000, duration },
  ],
};

/**
 * Each frame is timed from the start of its animation callbacks to the first task after its style, layout and paint.
 * @param {{frames?: number}} [options]
 * @returns {Promise<{p50: number, p95: number, max: number, workers: number, queued: number}>} Times in ms.
 */
export async function measureFrames({ frames = 600 } = {}) {
  const site = await serve();
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(site.url);
    const { times, ...load } = await page.evaluate(record, { scenario, frames });
    times.sort((a, b) => a - b);
    const at = (/** @type {number} */ share) => +times[Math.ceil(share * times.length) - 1].toFixed(1);
    return { p50: at(0.5), p95: at(0.95), max: at(1), ...load };
  } finally {
    await browser.close();
    site.close();
  }
}

/** @param {{scenario: object, frames: number}} job Runs in the page. */
async function record({ scenario, frames }) {
  const scope = document.querySelector("pool-scope");
  await scope.ready;
  scope.player.load(scenario);
  await new Promise((resolve) => setTimeout(resolve, 2000));

  /** @type {number[]} */
  const times = [];
  const request = requestAnimationFrame;
  await new Promise((resolve) => {
    window.requestAnimationFrame = (callback) =>
      request((clock) => {
        const start = performance.now();
        callback(clock);
        const done = () => times.push(performance.now() - start) === frames && resolve(undefined);
        scheduler.postTask(done, { priority: "user-blocking" });
      });
  });
  const { poolSize, queueSize } = scope.player.snapshot;
  return { times, workers: poolSize, queued: queueSize };
}

if (process.argv[1] === import.meta.filename) console.log(await measureFrames());
