import en from "../../web/locales/en/presets.js";
import { PRESETS } from "../../web/presets/presets.js";
import { expect, test } from "./fixtures.js";

test("in Size, each preset fills the fields and is recognised in them", async ({ page, play }) => {
  await page.goto("./#size");
  for (const [name, { label }] of Object.entries(PRESETS)) {
    await play.choose(en.label, label);
    await expect(page.locator("pool-size").getByText(en.surprises[name])).toBeVisible();
  }
  await expect(play.box("queue capacity")).toHaveValue("0");
});
