import { createHash } from "node:crypto";
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const DIST = join(import.meta.dirname, "../dist");
/** Lists what a copy wrote, so that the next one can tell those files from the user's. */
const RECEIPT = ".poolscope-files";

/**
 * Writes the static files, in place of those of an earlier copy. If any other file is in the way, it writes nothing.
 * @param {string} directory
 * @returns {number} How many files.
 */
export function copy(directory) {
  const names = readdirSync(DIST).filter((name) => name !== "types");
  const lines = names.map((name) => receiptLine(DIST, name));
  const receipt = join(directory, RECEIPT);
  const known = [...lines, ...(existsSync(receipt) ? readFileSync(receipt, "utf8").split(/\r?\n/) : [])];

  const present = existsSync(directory) ? readdirSync(directory) : [];
  const ours = present.filter(
    (name) =>
      known.some((line) => line.endsWith(` ${name}`)) &&
      lstatSync(join(directory, name)).isFile() &&
      known.includes(receiptLine(directory, name)),
  );
  // The file system is asked, since it may ignore letter case.
  const inTheWay = names.filter(
    (name) => !ours.includes(name) && lstatSync(join(directory, name), { throwIfNoEntry: false }),
  );
  if (inTheWay.length > 0) {
    throw new Error(
      `nothing was copied, because it would overwrite your own or edited ${inTheWay.join(", ")} in ${directory}. ` +
        `Move that away, or name a new folder, such as ${join(directory, "poolscope")}`,
    );
  }

  mkdirSync(directory, { recursive: true });
  for (const name of [...ours, RECEIPT]) rmSync(join(directory, name), { force: true });
  writeFileSync(receipt, `${lines.join("\n")}\n`);
  for (const name of names) writeFileSync(join(directory, name), readFileSync(join(DIST, name)));
  return names.length;
}

/**
 * A file's hash and name. Line ends do not count, since Git changes them on Windows.
 * @param {string} directory
 * @param {string} name
 */
function receiptLine(directory, name) {
  const content = readFileSync(join(directory, name), "latin1").replaceAll("\r\n", "\n");
  return `${createHash("sha256").update(content, "latin1").digest("hex")} ${name}`;
}
