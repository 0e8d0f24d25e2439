import { expect, test } from "@playwright/test";
import { load } from "../../dist/engine.js";
import { Player } from "../../web/model/player.js";
import { Scene } from "../../web/stage/scene.js";

for (const policy of ["abort", "callerRuns", "discardOldest"]) {
  test(`a burst is dealt out with no task in two places, under ${policy}`, async () => {
    const player = new Player(await load());
    player.load({ pool: { core: 2, max: 4, queue: { capacity: 3 }, policy } });
    const scene = new Scene();
    let clock = 0;
    player.subscribe((change) => scene.observe(player.snapshot, change, clock));
    player.play();
    player.act("execute", { count: 10, duration: "900ms" });
    expect([scene.poolSize, scene.queueSize]).toEqual([0, 0]);

    const flown = new Set();
    for (; clock < 10_000; clock += 20) {
      player.tick(20);
      const flying = scene.flights.filter(({ start }) => start <= clock).map(({ task }) => task);
      const places = [...flying, ...scene.queue.items.map(({ id }) => id)];
      expect(places).toEqual([...new Set(places)]);
      for (const task of flying) flown.add(task);
    }
    expect(flown.size).toBe(10);
    expect([scene.settled, scene.poolSize]).toEqual([true, 4]);
    player.dispose();
  });
}

test("a long queue that drains quickly flows, and does not smear its tasks over the stage", async () => {
  const player = new Player(await load());
  const duration = { dist: "exponential", mean: "2s" };
  player.load({ pool: { core: 200 }, actions: [{ do: "execute", count: 2000, duration }] });
  const scene = new Scene();
  let clock = 0;
  player.subscribe((change) => scene.observe(player.snapshot, change, clock));
  player.play();
  for (; clock < 3000; clock += 20) player.tick(20);
  expect([scene.flights.length, scene.flows[0] > clock]).toEqual([0, true]);
  player.dispose();
});

test("after a seek, the questions show answers only for the task that the sentence is about", async () => {
  const player = new Player(await load());
  player.load({ pool: { core: 1, queue: { capacity: 1 } }, actions: [{ do: "execute", count: 3 }] });
  const scene = new Scene();
  player.subscribe((change) => scene.observe(player.snapshot, change, 0));
  player.seek("now", 500);
  expect(scene.decision.event.refusal).toBe("full");
  player.seek("now", 5000);
  expect([scene.queueSize, scene.decision]).toEqual([0, null]);
  player.dispose();
});

test("a task that discardOldest will drop keeps its place in the queue until then", async () => {
  const player = new Player(await load());
  player.load({ pool: { core: 1, queue: { capacity: 2 }, policy: "discardOldest" } });
  const scene = new Scene();
  player.subscribe((change) => scene.observe(player.snapshot, change, 0));
  player.act("execute", { count: 4 });
  const queues = new Set();
  for (let clock = 0; clock < 5000; clock += 20) {
    scene.advance(clock);
    queues.add(scene.queue.items.map(({ id }) => id).join());
  }
  expect([...queues]).toEqual(["", "2", "2,3", "3", "3,4"]);
  player.dispose();
});

test("importing the element without a DOM is harmless", async () => {
  expect(await import("../../dist/poolscope.js")).toHaveProperty("PoolScope");
});
