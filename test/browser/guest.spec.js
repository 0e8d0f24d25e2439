// The element as a guest on someone else's page.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "./host.js";

const BUSY = `<pool-scope core="2" rate="5" duration="300ms" autoplay></pool-scope>`;
const HOSTILE = `* { color: lime !important; font: italic 30px/3 serif !important; letter-spacing: 4px !important;
  text-transform: uppercase !important; direction: rtl; box-sizing: content-box; --ink: red; --surface: blue }
  button, canvas, input, section, div { display: none !important } h1 { display: none }`;
const now = (element) => element.sim.snapshot().now;
const frames = (page, count) =>
  page.evaluate(async (count) => {
    for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
  }, count);

test("hostile CSS changes nothing in it", async ({ host, page }) => {
  const looks = [];
  for (const css of ["h1 { display: none }", HOSTILE]) {
    await host.open(`<pool-scope core="2"></pool-scope>`, { css });
    await host.drive(() => {});
    await frames(page, 5);
    looks.push(await host.scope.screenshot());
  }
  expect(looks[1].equals(looks[0])).toBe(true);
});

test("it sets no global, adds no style, takes no outside key and needs no storage", async ({ host, page, play }) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("blocked", "SecurityError");
        },
      });
    }
    window.before = Object.getOwnPropertyNames(window);
  });
  await host.open(`<pool-scope core="2" panels="all"></pool-scope>`);
  await play.click("+ 1 task");
  await play.click("Pause");
  await page.getByRole("heading", { name: "Article" }).click();
  await page.keyboard.press("k");
  expect(await host.drive((element) => element.playing)).toBe(false);
  const leaks = await page.evaluate(() => ({
    globals: Object.getOwnPropertyNames(window).filter((name) => !window.before.includes(name) && name !== "before"),
    sheets: document.styleSheets.length + document.adoptedStyleSheets.length,
  }));
  expect({ ...leaks, globals: leaks.globals.filter((name) => !name.startsWith("__")) }).toEqual({
    globals: [],
    sheets: 1,
  });
});

test("typing in it does not reach the host's shortcuts", async ({ host, page, play }) => {
  await host.open(`<pool-scope core="2"></pool-scope>`);
  await page.evaluate(() => {
    window.heard = [];
    addEventListener("keydown", ({ key }) => window.heard.push(key));
  });
  await play.box("duration").pressSequentially("1 min");
  await page.keyboard.press("Escape");
  expect(await page.evaluate(() => window.heard)).toEqual(["Escape"]);
});

test("twenty share one download, made when the first nears the viewport", async ({ host, page }) => {
  await host.open(`<p class="gap"></p>${BUSY.repeat(20)}`);
  await page.evaluate(() => customElements.whenDefined("pool-scope"));
  await frames(page, 10);
  expect(host.requests.filter((url) => url.endsWith(".wasm"))).toEqual([]);
  const engines = await page.evaluate(async () => {
    const engines = new Set();
    for (const element of document.querySelectorAll("pool-scope")) {
      element.scrollIntoView();
      await element.ready;
      engines.add(element.player.engine);
    }
    return engines.size;
  });
  expect(engines).toBe(1);
  expect(host.requests).toEqual([...new Set(host.requests)]);
});

test("off screen it asks for no frame, and its time stands still", async ({ host, page }) => {
  await host.open(`${BUSY}<p class="gap"></p>`);
  await expect.poll(() => host.drive(now)).toBeGreaterThan(0);
  await page.evaluate(() => scrollTo(0, 9000));
  await frames(page, 10);
  const stopped = await host.drive(now);
  const asked = await page.evaluate(async () => {
    const request = window.requestAnimationFrame;
    let asked = 0;
    window.requestAnimationFrame = (callback) => ++asked && request(callback);
    for (let i = 0; i < 20; i++) await new Promise(request);
    return asked;
  });
  expect([asked, await host.drive(now)]).toEqual([0, stopped]);
  await page.evaluate(() => scrollTo(0, 0));
  await expect.poll(() => host.drive(now)).toBeGreaterThan(stopped);
});

test("moving it keeps its state; removing it frees it; adding it again starts it afresh", async ({ host }) => {
  await host.open(`<pool-scope core="2"></pool-scope>`);
  const seen = await host.drive(async (element) => {
    const { sim } = element;
    sim.execute({ count: 5 });
    document.body.prepend(element);
    await new Promise(requestAnimationFrame);
    const moved = element.sim === sim && sim.stats().submitted;
    element.remove();
    await new Promise(requestAnimationFrame);
    const removed = await Promise.try(sim.stats).catch((error) => error.code);
    document.body.prepend(element);
    await element.ready;
    return [moved, removed, element.sim.stats().submitted];
  });
  expect(seen).toEqual([5, "disposed", 0]);
});

test("a thousand added and removed leave nothing behind", async ({ host, page }) => {
  await host.open(`<pool-scope core="1"></pool-scope>`);
  await host.drive(() => {});
  await page.evaluate(async (markup) => {
    window.gone = [];
    window.churn = async () => {
      const box = document.createElement("div");
      box.innerHTML = markup.repeat(50);
      document.body.prepend(box);
      await Promise.all([...box.children].map((element) => element.play()));
      await new Promise(requestAnimationFrame);
      for (const element of box.children) window.gone.push(new WeakRef(element), new WeakRef(element.player));
      box.remove();
    };
    for (let round = 0; round < 20; round++) await window.churn();
  }, BUSY);
  await expect
    .poll(async () => {
      await page.requestGC();
      return page.evaluate(() => [window.gone.length, window.gone.filter((ref) => ref.deref()).length]);
    })
    .toEqual([2000, 0]);
});

test("it loads from another origin with CORS, and contacts no other host", async ({ host, otherHost, page, play }) => {
  otherHost.headers = { "access-control-allow-origin": "*" };
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await host.open(BUSY, { from: otherHost.origin });
  await expect(play.workers).toHaveCount(2);
  expect([...origins]).toEqual([host.origin, otherHost.origin]);
});

test("it lives beside another Go program", async ({ host, page, play }, { outputDir }) => {
  const go = (args, env) => execFileSync("go", args, { env: { ...process.env, ...env }, encoding: "utf8" }).trim();
  go(["build", "-o", `${outputDir}/other.wasm`, "./test/browser/testdata/other"], { GOOS: "js", GOARCH: "wasm" });
  host.files.set("/docs/other.wasm", readFileSync(`${outputDir}/other.wasm`));
  host.files.set("/docs/wasm_exec.js", readFileSync(`${go(["env", "GOROOT"])}/lib/wasm/wasm_exec.js`));
  await host.open(`<script src="wasm_exec.js"></script>${BUSY}`);
  await expect(play.workers).toHaveCount(2);
  const printed = page.waitForEvent("console");
  await page.evaluate(async () => {
    const other = new Go();
    const bytes = await (await fetch("other.wasm")).arrayBuffer();
    await other.run((await WebAssembly.instantiate(bytes, other.importObject)).instance);
  });
  expect((await printed).text()).toBe("the other program ran");
  const before = await host.drive(now);
  await expect.poll(() => host.drive(now)).toBeGreaterThan(before);
});

test("importing it on a server is harmless", async () => {
  const script = `const { PoolScope } = await import("./dist/poolscope.js"); console.log(typeof PoolScope)`;
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" })).toBe(
    "function\n",
  );
});
