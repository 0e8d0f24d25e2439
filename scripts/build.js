// Writes dist/: a static site that works from any path.
import { existsSync } from "node:fs";
import { copyFile, mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { buildEngine, goRuntime } from "./build-engine.js";
import { notices } from "./notices.js";

const root = join(import.meta.dirname, "..");
const outdir = join(root, "dist");
const options = { absWorkingDir: root, bundle: true, minify: true, charset: /** @type {const} */ ("utf8") };

/** @type {import("esbuild").Plugin} Shadow roots adopt their styles, so a script imports a style sheet as text. */
const styleText = {
  name: "style-text",
  setup({ onLoad }) {
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { outputFiles } = await build({ ...options, entryPoints: [path], write: false });
      return { contents: outputFiles[0].text, loader: "text" };
    });
  },
};

await rm(outdir, { recursive: true, force: true });
await mkdir(outdir);
const [{ metafile }] = await Promise.all([
  // The engine looks for its wasm beside whichever chunk holds it, so all chunks stay flat in dist/.
  build({
    ...options,
    entryPoints: ["web/app.js", "web/poolscope.js"],
    outdir,
    format: "esm",
    splitting: true,
    legalComments: "none",
    metafile: true,
    plugins: [goRuntime, styleText],
  }),
  existsSync(join(root, "web/size/worker.js")) &&
    build({
      ...options,
      entryPoints: { "size-worker": "web/size/worker.js" },
      outdir,
      format: "esm",
      plugins: [goRuntime],
    }),
  build({ ...options, entryPoints: ["web/app.css"], outdir }),
  buildEngine(outdir),
  ...["index.html", "icon.svg"].map((name) => copyFile(join(root, "web", name), join(outdir, name))),
]);
await writeFile(join(outdir, "NOTICES.txt"), await notices(root, Object.keys(metafile.inputs)));
