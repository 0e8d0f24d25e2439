/**
 * Takes the place of wasm.js in poolscope.html, which holds the engine's code as the base64 of its gzip.
 * @returns {Promise<BufferSource>}
 */
export async function readWasm() {
  const packed = await fetch(`data:;base64,${document.getElementById("wasm")?.textContent}`);
  return new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
