import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { load } from "../../dist/engine.js";
import { EXPORTS } from "./sizing-exports.js";

const engine = await load();

/** Does only the most urgent job each time, which leaves the map undone. */
function advise(spec) {
  const study = engine.study({ pool: { core: 1 }, ...spec });
  let sweep = study.sweep();
  for (; !sweep.advice; sweep = study.sweep()) study.record(sweep.jobs[0], study.run(sweep.jobs[0]));
  study.dispose();
  return sweep.advice;
}

/** The share of an M/M/c queue's tasks that take over `t` mean durations: Erlang C's wait, plus an exponential. */
function lateShare(servers, load, t) {
  let blocked = 1;
  for (let n = 1; n <= servers; n++) blocked = (load * blocked) / (n + load * blocked);
  const waits = blocked / (1 - (load / servers) * (1 - blocked));
  const spare = servers - load;
  const afterWaiting =
    spare === 1 ? (1 + t) * Math.exp(-t) : (spare * Math.exp(-t) - Math.exp(-spare * t)) / (spare - 1);
  return (1 - waits) * Math.exp(-t) + waits * afterWaiting;
}

for (const [rate, mean, p99] of [
  [300, 80, 400],
  [0.5, 3000, 16_000],
  [1900, 5, 28],
  [1000, 100.5, 525],
]) {
  test(`at ${rate} a second and ${mean} ms, the threads for a p99 of ${p99} ms are those of M/M/c`, () => {
    const offered = (rate * mean) / 1000;
    let servers = Math.floor(offered) + 1;
    while (lateShare(servers, offered, p99 / mean) > 0.01) servers++;
    const duration = { dist: "exponential", mean: `${mean}ms` };
    assert.equal(advise({ load: { rate, duration }, target: { p99: `${p99}ms` } }).threads, servers);
  });
}

test("with no time to wait, the threads are those of Erlang B", () => {
  let [servers, blocked] = [0, 1];
  while (blocked > 0.02) blocked = (10 * blocked) / (++servers + 10 * blocked);
  const { threads, capacity } = advise({
    load: { rate: 100, duration: "100ms" },
    target: { p99: "100ms", rejectedPercent: 2 },
  });
  assert.deepEqual({ threads, capacity }, { threads: servers, capacity: 0 });
});

const spec = { load: { rate: 300, duration: "80ms" }, target: { p99: "1s" }, pool: { core: 30 } };

test("a budget only cuts a job into slices", () => {
  const study = engine.study(spec);
  const [job] = study.check().jobs;
  assert.equal(study.run(job, { budget: 1000 }), null);
  assert.deepEqual(study.run(job), engine.study(spec).run(job));
});

test("a study names the field that it refuses, and is closed by dispose", () => {
  assert.throws(() => engine.study({ ...spec, target: { p99: 400 } }), { field: "target.p99", code: "needsUnit" });
  const study = engine.study(spec);
  study.dispose();
  assert.throws(() => study.check(), { code: "disposed" });
  assert.equal(engine.study(spec).outline().threads, 24);
});

test("the exported Go compiles, is formatted, and holds the settings shown", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "poolscope-export-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const root = join(import.meta.dirname, "../..");
  const version = readFileSync(join(root, "go.mod"), "utf8").match(/^go .*/m)[0];
  writeFileSync(join(folder, "go.mod"), `module exported\n${version}\n`);
  writeFileSync(join(folder, "go.work"), `${version}\nuse (\n.\n${JSON.stringify(root)}\n)\n`);
  EXPORTS.forEach(({ code }, i) => {
    mkdirSync(join(folder, `p${i}`));
    writeFileSync(join(folder, `p${i}/pools.go`), code.Go);
  });
  const run = (command, ...args) => execFileSync(command, args, { cwd: folder, encoding: "utf8" });
  assert.equal(run("gofmt", "-l", "."), "");

  const imports = EXPORTS.map((_, i) => `p${i} "exported/p${i}"`).join("\n");
  writeFileSync(
    join(folder, "main.go"),
    `package main
    import ("fmt"; "reflect"; "github.com/poolscope/poolscope/pool"; ${imports})
    func show(p *pool.Pool, err error) {
      if err != nil { panic(err) }
      rules := reflect.ValueOf(p).Elem().FieldByName("rules")
      for _, name := range []string{"Core", "Max", "KeepAlive", "Capacity", "Policy"} {
        field := rules.FieldByName("config").FieldByName(name)
        if field.CanInt() { fmt.Print(field.Int(), " ") } else { fmt.Print(field.Uint(), " ") }
      }
      fmt.Println(rules.FieldByName("config").FieldByName("AllowCoreTimeout"), rules.FieldByName("config").FieldByName("Eager"), rules.FieldByName("workers"))
    }
    func main() { ${EXPORTS.map((_, i) => `show(p${i}.New())`).join("\n")} }`,
  );
  const policies = ["abort", "callerRuns", "discard", "discardOldest"];
  assert.deepEqual(
    run("go", "run", ".").trim().split("\n"),
    EXPORTS.map(({ shown: s }) =>
      [s.core, s.max, s.nanos, s.capacity, policies.indexOf(s.policy), s.coreTimeout, s.eager, s.started].join(" "),
    ),
  );
});

test("the exported YAML holds the settings shown, and says what it cannot", () => {
  for (const { code, shown } of EXPORTS) {
    const yaml = code["Spring Boot"];
    const values = Object.fromEntries([...yaml.matchAll(/^ {8}([\w-]+): (.*)$/gm)].map((match) => match.slice(1)));
    assert.deepEqual(values, {
      "core-size": `${shown.core}`,
      "max-size": `${shown.max}`,
      "queue-capacity": `${shown.capacity}`,
      "keep-alive": `${Math.ceil(shown.nanos / 1e9)}s`,
      "allow-core-thread-timeout": `${shown.coreTimeout}`,
    });
    assert.equal(/^# .*before queueing/m.test(yaml), shown.eager);
    assert.equal(/^# .*Policy/m.test(yaml), shown.policy !== "abort");
    assert.equal(/^# .*prestart/m.test(yaml), shown.started > 0);
    assert.equal(/^# .*whole seconds/m.test(yaml), shown.nanos % 1e9 > 0);
  }
});
