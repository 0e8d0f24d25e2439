import { execFileSync } from "node:child_process";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";

/**
 * The licence of everything that dist/ holds: ours, Go's runtime, the Go modules in the wasm, and the npm packages.
 * @param {string} root
 * @param {string[]} inputs The files that were bundled.
 */
export async function notices(root, inputs) {
  /** @param {string[]} args */
  const go = (...args) =>
    execFileSync("go", args, {
      cwd: root,
      encoding: "utf8",
      env: { ...process.env, GOOS: "js", GOARCH: "wasm" },
    }).trim();
  const modules = go("list", "-deps", "-f", "{{with .Module}}{{.Path}}\t{{.Dir}}{{end}}", "./wasm").split(/\n+/);
  const packages = inputs.flatMap((path) => path.match(/node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? []);
  const parts = new Map([
    ...modules.map((line) => /** @type {[string, string]} */ (line.split("\t"))).reverse(),
    ["Go (runtime, standard library and wasm_exec.js)", go("env", "GOROOT")],
    ...packages.map((name) => /** @type {[string, string]} */ ([name, join(root, "node_modules", name)])),
  ]);
  const sections = [...parts].map(async ([name, directory]) => `== ${name} ==\n\n${await licence(directory)}`);
  return (await Promise.all(sections)).join("\n\n");
}

/** @param {string} directory */
async function licence(directory) {
  const name = (await readdir(directory)).find((file) => /^licen[cs]e/i.test(file));
  // Some Linux distributions move Go's own licence out of GOROOT.
  return name ? readFile(join(directory, name), "utf8") : "See https://go.dev/LICENSE\n";
}
