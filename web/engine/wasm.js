/**
 * Reads the engine's code from beside this module. It is read as bytes, so
 * the type that a host serves it with does not matter.
 * @returns {Promise<BufferSource>}
 */
export async function readWasm() {
  const url = new URL("./engine.wasm", import.meta.url);
  // An import of node:fs, even a dynamic one, would break an embedder's bundler.
  const fs = url.protocol === "file:" && globalThis.process?.getBuiltinModule?.("node:fs");
  if (fs) return fs.promises.readFile(url);

  const response = await fetch(url).catch((cause) => {
    throw new Error(`Could not fetch ${url}: check the network and, from another origin, CORS`, { cause });
  });
  if (!response.ok) throw new Error(`Could not fetch ${url}: HTTP ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (bytes[0] === 0) return bytes;
  const advice = 'Under Vite, add "poolscope" to optimizeDeps.exclude';
  throw new Error(`${url} is not WebAssembly: a server often sends a page for a missing file. ${advice}`);
}
