// A moment as text for an address: "1." and the base64url of the gzip of "STEP NOW\nSCENARIO".
// Every later version must read what this one writes: test/fixtures/links holds it to that.

/** @import { Position } from "../engine/types.js" */

/** @typedef {Position & {scenario: string}} Moment The scenario is JSON text, which only the engine judges. */

const VERSION = 1;
const LIMIT_MB = 8;
/** The engine's limit on a scenario, and room for the line before it. */
const LIMIT = LIMIT_MB * 2 ** 20 + 64;
/** A browser inflates each piece whole, up to a thousandfold, so pieces are small. */
const PIECE = 2048;

/** A refusal with a code and values, like the engine's, so that it can be worded in any language. */
export class ShareError extends Error {
  /**
   * @param {"damagedLink" | "newerVersion" | "tooLarge"} code
   * @param {number} [limit]
   */
  constructor(code, limit) {
    super(code);
    this.code = code;
    this.values = { limit };
  }
}

/** @param {number} bytes The size of a scenario that is yet to be read. */
export function checkSize(bytes) {
  if (bytes > LIMIT) throw new ShareError("tooLarge", LIMIT_MB);
}

/**
 * The element's attributes for a moment. The beginning needs none.
 * @param {Position} position
 * @returns {Record<string, string>}
 */
export const positionAttributes = ({ now, step }) => (now || step ? { at: `${now}`, step: `${step}` } : {});

/** @param {Moment} moment */
export async function pack({ scenario, now, step }) {
  const stream = new Blob([`${step} ${now}\n`, scenario]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * @param {string} packed It may have been wrapped by a mail program, or be followed by a sentence's punctuation.
 * @returns {Promise<Moment>}
 * @throws {ShareError}
 */
export async function unpack(packed) {
  const [, version, data] = packed.replace(/\s|%(20|0[9ad])/gi, "").match(/^([1-9]\d*)\.([\w-]+)/) ?? [];
  if (Number(version) > VERSION) throw new ShareError("newerVersion", VERSION);
  const text = await inflate(data ?? "").catch((error) => {
    throw error instanceof ShareError ? error : new ShareError("damagedLink");
  });
  const [line, step, now] = text.match(/^(\d{1,15}) (\d{1,15}(?:\.\d+)?)\n/) ?? [];
  if (!line) throw new ShareError("damagedLink");
  return { scenario: text.slice(line.length), now: Number(now), step: Number(step) };
}

/** @param {string} base64url */
async function inflate(base64url) {
  const bytes = Uint8Array.from(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  let offset = 0;
  const pieces = new ReadableStream({
    pull(controller) {
      if (offset >= bytes.length) return controller.close();
      controller.enqueue(bytes.subarray(offset, offset + PIECE));
      offset += PIECE;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("gzip")).getReader();
  const parts = [];
  for (let size = 0, part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    checkSize(size);
    parts.push(part.value);
  }
  return new Blob(parts).text();
}
