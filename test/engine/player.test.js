import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/engine.js";
import { openingScenario, openingScript } from "../../web/model/opening.js";
import { Player } from "../../web/model/player.js";

test("a frame that ends a hair before one of the opening scene's tasks does not lose it", async () => {
  const player = new Player(await load(), openingScenario, openingScript);
  player.play();
  player.tick(100 - 1e-9);
  player.tick(16);
  assert.equal(player.sim.stats().submitted, 1);
});
