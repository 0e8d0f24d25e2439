import { execSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { snippets, withCheckout } from "../docs/snippets.js";

/** Runs a shell command. If it fails, the error holds all that it printed. */
export const shell = (command, cwd) => execSync(`${command} 1>&2`, { cwd, stdio: "pipe" });

/** Copies one of the projects beside this file to a new folder, and installs the tarball there as the manual says. */
export function installIn(project) {
  const folder = mkdtempSync(join(tmpdir(), "poolscope "));
  cpSync(join(import.meta.dirname, project), folder, { recursive: true });
  const flags = "--prefer-offline --no-audit --no-fund";
  if (existsSync(join(folder, "package-lock.json"))) shell(`npm ci --ignore-scripts ${flags}`, folder);
  for (const command of withCheckout(snippets("npmInstall")[0].code).trim().split("\n"))
    shell(`${command} ${flags}`, folder);
  return folder;
}
