// Times a sweep of 100 settings with 50,000 tasks each, and the search beside it, through the built page.
import { inBrowser } from "./browser.js";

/** The page's opening load, with its spike; the same without; and a large one. */
const LOADS = { spike: {}, steady: { shape: "steady" }, large: { shape: "steady", rate: "20000" } };

/**
 * @param {{loads?: (keyof typeof LOADS)[], workers?: boolean}} [options]
 * @returns {Promise<{load: string, mapMs: number, adviceMs: number, totalMs: number, longestFrameMs: number}[]>}
 *   Times from the click: until all 100 cells are first filled, until the advice, and until nothing is left to do.
 */
export function measureSweeps({ loads = ["spike", "steady", "large"], workers = true } = {}) {
  return inBrowser(async ({ url, newPage }) => {
    const results = [];
    for (const load of loads) {
      const page = await newPage();
      await page.addInitScript(prepare, { inputs: { load: LOADS[load], pools: [{}] }, workers });
      await page.goto(`${url}#size`);
      await page.locator(".answer .statement").waitFor();
      results.push({ load, ...(await page.locator(".sweep").evaluate(timeSweep)) });
      await page.close();
    }
    return results;
  });
}

/** @param {{inputs: object, workers: boolean}} setup */
function prepare({ inputs, workers }) {
  localStorage.setItem("poolscope.size", JSON.stringify(inputs));
  if (!workers) Object.assign(window, { Worker: undefined });
}

/** @param {HTMLElement} panel */
async function timeSweep(panel) {
  const times = { mapMs: 0, adviceMs: 0, totalMs: 0, longestFrameMs: 0 };
  const start = performance.now();
  panel.querySelector("button")?.click();
  do {
    await new Promise(requestAnimationFrame);
    const now = Math.round(performance.now() - start);
    times.longestFrameMs = Math.max(times.longestFrameMs, now - times.totalMs);
    times.totalMs = now;
    if (panel.querySelectorAll("td > :is(.meets, .slow, .lossy, .unstable)").length === 100) times.mapMs ||= now;
    if (panel.querySelector(".statement")) times.adviceMs ||= now;
  } while (panel.querySelector("progress"));
  return times;
}

if (process.argv[1] === import.meta.filename) {
  console.table(await measureSweeps({ workers: !process.argv.includes("--no-workers") }));
}
