// What a reader downloads, gzipped, in KB of 1,000 bytes.
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const dist = new URL("../dist/", import.meta.url);
const read = (name) => readFileSync(new URL(name, dist));
const weigh = (names) => [...names].reduce((sum, name) => sum + gzipSync(read(name)).length, 0) / 1000;

/** A module and all that it imports before it runs. */
function closure(name, found = new Set()) {
  found.add(name);
  for (const [, imported] of `${read(name)}`.matchAll(/(?:from|import)"\.\/([^"]+)"/g)) closure(imported, found);
  return found;
}

export function measureSizes() {
  return {
    wasm: weigh(["engine.wasm"]),
    scripts: weigh(readdirSync(dist).filter((name) => name.endsWith(".js"))),
    beforeSeen: weigh(closure("poolscope.js")),
  };
}

if (process.argv[1] === import.meta.filename) console.log(measureSizes());
