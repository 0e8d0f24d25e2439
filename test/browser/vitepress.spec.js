// A real VitePress site that installs the tarball, as docs/recipes.md says, and is built for a sub-path.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { serve } from "../../scripts/serve.js";
import { installIn, shell } from "../package/install.js";
import { test as base, expect } from "./fixtures.js";

const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folder = installIn("vitepress");
      shell("npx vitepress build --outDir public_html/handbook", folder);
      const site = await serve({ directory: join(folder, "public_html") });
      await use(site);
      site.close();
      rmSync(folder, { recursive: true });
    },
    { scope: "worker", timeout: 300_000 },
  ],
});

const follow = (page, name) => page.getByRole("main").getByRole("link", { name }).click();
const snapshot = (element) => element.evaluate((pool) => pool.ready.then(() => pool.sim.snapshot()));

test("pools work on every page, and moving between pages shares one engine", async ({ page, site }) => {
  const requests = [];
  page.on("request", (request) => requests.push(request));
  const urls = (pattern) => requests.map((request) => request.url()).filter((url) => pattern.test(url));

  await page.goto("handbook/", { waitUntil: "networkidle" });
  expect(urls(/\.wasm/)).toEqual([]);

  await follow(page, "Queues");
  const pool = page.locator("pool-scope");
  await expect(pool.locator("canvas").first()).toBeVisible();
  const first = await pool.evaluateHandle((element) => element.sim);
  await first.evaluate((sim) => sim.execute({ count: 7 }));
  expect(await snapshot(pool)).toMatchObject({ poolSize: 4, queueSize: 2 });

  await follow(page, "Scenarios");
  expect(await snapshot(page.locator("#file"))).toMatchObject({ poolSize: 3, queueSize: 4 });
  await page.locator("#object").scrollIntoViewIfNeeded();
  expect(await snapshot(page.locator("#object"))).toMatchObject({ pool: { core: 5 } });
  await expect(first.evaluate((sim) => sim.snapshot())).rejects.toThrow(/disposed/);

  await page.goBack();
  await expect(pool).toHaveCount(1);
  expect(await snapshot(pool)).toMatchObject({ poolSize: 0, pool: { core: 2, max: 4 } });

  expect(requests.filter((request) => request.isNavigationRequest())).toHaveLength(1);
  expect(urls(/\.wasm/)).toHaveLength(1);
  expect(urls(/^http/).filter((url) => !url.startsWith(`${site.url}handbook/`))).toEqual([]);
});

test("a pool follows the site's dark-mode switch, and a lesson its language", async ({ page }) => {
  await page.goto("handbook/guide/queues.html");
  const play = page.getByRole("button", { name: "Play", exact: true });
  await expect(play).not.toHaveCSS("color-scheme", "dark");
  await page.getByRole("switch").first().click();
  await expect(play).toHaveCSS("color-scheme", "dark");

  await follow(page, "in Chinese");
  await expect(page.getByRole("button", { name: "跳过", exact: true })).toBeVisible();
});
