import { execSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");

/** Runs a shell command. If it fails, the error holds all that it printed. */
export const shell = (command, cwd) => execSync(`${command} 1>&2`, { cwd, stdio: "pipe" });

/** Copies one of the projects beside this file to a new folder outside the checkout, and installs the tarball there. */
export function installIn(project) {
  const folder = mkdtempSync(join(tmpdir(), "poolscope "));
  cpSync(join(import.meta.dirname, project), folder, { recursive: true });
  shell(`npm pack --pack-destination "${folder}"`, ROOT);
  const tarball = readdirSync(folder).find((name) => name.endsWith(".tgz"));
  const flags = "--prefer-offline --no-audit --no-fund";
  if (existsSync(join(folder, "package-lock.json"))) shell(`npm ci --ignore-scripts ${flags}`, folder);
  shell(`npm install ./${tarball} ${flags}`, folder);
  return folder;
}
