import { expect, test } from "./fixtures.js";

test("steps through one instant, back and forth, by button and by key", async ({ page, play }) => {
  await play.open();
  await play.click("+ 1 task");
  await play.click("Step back");
  await expect(play.caption).toContainText("The thread factory makes pool-1-thread-1");
  await page.keyboard.press(",");
  await expect(play.caption).toContainText("below core 2");
  await play.click("Step forward");
  await page.keyboard.press(".");
  await expect(play.caption).toContainText("beforeExecute() fires");
  await expect(play.clock).toHaveText("step 3 · 0.00 s");
  await page.keyboard.press(".");
  await expect(play.clock).toHaveText("step 4 · 2.00 s");
});

test("stepping alone moves the opening scene on", async ({ play }) => {
  await play.open();
  await play.click("Step forward");
  await expect(play.clock).toHaveText("step 1 · 0.10 s");
});

test("dragging rewinds, acting there forks, and the fork can be undone", async ({ page, play }) => {
  await play.open();
  await play.click("+ 1 task");
  await play.goTo(12_000);
  await play.click("+ 10");
  await expect(play.tile("Rejected")).toHaveText("3");

  const { x, y, width } = await play.slider("Timeline").boundingBox();
  await page.mouse.move(x + width / 2, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + width / 4, y + 20, { steps: 4 });
  await page.mouse.up();
  await expect(play.tile("Active / pool")).toHaveText("0 / 1");
  await expect(page.getByText("You are in the past")).toBeVisible();

  await play.click("+ 1 task");
  await play.goTo(13_000);
  await expect(play.tile("Active / pool")).toHaveText("0 / 2");
  await play.button("Undo fork").press("Enter");
  await expect(play.button("Play")).toBeFocused();
  await play.goTo(13_000);
  await expect(play.tile("Rejected")).toHaveText("3");
  await play.slider("Timeline").press("Home");
  await expect(play.clock).toContainText("0.00 s");
});

test("a click on a worker or a task tells its story, which leads back in time", async ({ page, play }) => {
  const story = page.getByRole("region", { name: "Story" });
  await play.open();
  await play.click("+ 10");
  await play.goTo(2500);
  const { width } = await play.stage.boundingBox();
  await play.stage.click({ position: { x: width - 40, y: 70 } });
  await expect(story).toContainText("The thread factory makes pool-1-thread-1");
  await page.keyboard.press("Escape");
  await expect(story).toBeHidden();

  await play.stage.click({ position: { x: width * 0.63 + 42, y: 72 } });
  await expect(story.getByRole("listitem")).toHaveText([/task 3 waits/, /takes task 3/, /after waiting 2 s/]);
  await story.getByRole("button", { name: "0.00 s" }).click();
  await expect(play.tile("Queued")).toHaveText("1");
});

test("the timeline says when some workers have no lane", async ({ page, play }) => {
  await play.open();
  await play.type("maximumPoolSize", "50");
  await play.click("+ 10");
  await expect(play.tile("Active / pool")).toHaveText("7 / 7");
  await expect(page.getByText("Lanes show")).toHaveCount(0);
  await play.click("+ 10");
  await expect(page.getByText("Lanes show 16 of 17 workers.")).toBeVisible();
});
