import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { serve } from "../../scripts/serve.js";

export { expect };

const STRICT_CSP = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

/** The playground as a user reaches it: by the names on its controls. */
export class Play {
  constructor(page) {
    this.page = page;
    this.caption = page.locator(".caption");
    this.clock = page.getByRole("timer");
    this.stage = page.locator(".stage canvas");
    this.workers = page.getByRole("list", { name: "Workers" }).getByRole("listitem");
  }

  /** Opens the page, paused at time 0 with an empty pool: core 2, max 4, an array queue of 3. */
  async open() {
    await this.page.goto("./");
    await this.click("Pause");
    await this.click("Reset");
  }

  button = (name) => this.page.getByRole("button", { name, exact: true });
  box = (name) => this.page.getByRole("textbox", { name, exact: true });
  slider = (name) => this.page.getByRole("slider", { name, exact: true });
  tile = (name) => this.page.locator(".tiles div", { hasText: name }).locator("dd");
  click = (name) => this.button(name).click();
  choose = (name, label) => this.page.getByRole("combobox", { name, exact: true }).selectOption({ label });
  goTo = (ms) => this.slider("Timeline").fill(String(ms));

  async type(name, value) {
    // The page redraws a frame after the last change. No person types sooner, and a redraw in mid-fill mixes two values.
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await this.box(name).fill(value);
    await this.box(name).press("Enter");
  }

  async expectAccessible() {
    const { violations } = await new AxeBuilder({ page: this.page }).analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`)).toEqual([]);
  }
}

/** Every test runs under a strict Content-Security-Policy, and fails on any error in the console. */
export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serve({ headers: { "content-security-policy": STRICT_CSP } });
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site.url),
  errors: [
    async ({ page }, use) => {
      const errors = [];
      page.on("pageerror", (error) => errors.push(error.stack));
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
  play: ({ page }, use) => use(new Play(page)),
});
