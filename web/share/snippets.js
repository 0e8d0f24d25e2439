// The HTML that an author pastes. Markdown and template languages read it before a browser does, so it gives them
// nothing to act on: it is a block of HTML, with no child script, and the user's text is spelled in escapes.
import { positionAttributes } from "./link.js";

/** @import { Moment } from "./link.js" */

/**
 * @typedef {object} Embed
 * @property {Moment} [moment] Absent for a lesson.
 * @property {Record<string, string>} settings Attributes of the element; an empty value is a switch that is on.
 */

/** @param {Embed} embed */
export function attributesOf({ moment, settings }) {
  return moment ? { ...settings, ...positionAttributes(moment), scenario: inertJson(moment.scenario) } : settings;
}

/**
 * @param {URL} site
 * @param {Record<string, string>} attributes
 */
export function elementSnippet(site, attributes) {
  const script = `<script type="module"${markup({ src: new URL("poolscope.js", site).href })}></script>`;
  return `${script}\n<div><pool-scope${markup(attributes)}></pool-scope></div>`;
}

/**
 * @param {URL} site
 * @param {{settings: Embed["settings"], packed: string, height: number}} frame
 */
export function iframeSnippet(site, { settings, packed, height }) {
  const url = Object.assign(new URL("embed.html", site), { search: `${new URLSearchParams(settings)}`, hash: packed });
  const frame = { title: "Poolscope", width: "100%", height: `${height}`, frameborder: "0", loading: "lazy" };
  return `<iframe${markup({ src: url.href, ...frame })}></iframe>`;
}

/** @param {Record<string, string>} attributes */
function markup(attributes) {
  const parts = Object.entries(attributes).map(([name, value]) => {
    const text = value.replace(/[&'<>`]|\{(?=[{%#])/g, (c) => (c === "&" ? "&amp;" : `&#${c.charCodeAt(0)};`));
    const quote = value.includes('"') ? "'" : '"';
    return value ? ` ${name}=${quote}${text}${quote}` : ` ${name}`;
  });
  return parts.join("");
}

/** @param {string} json Gives the same JSON, with only letters, digits, a few marks and "{n}" left bare in strings. */
function inertJson(json) {
  /** @param {string} text */
  const spell = (text) =>
    text.replace(/\{n\}|[^\p{L}\p{N} .-]/gu, (found) =>
      found === "{n}"
        ? found
        : found.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
    );
  return json.replace(/"(?:[^"\\]|\\.)*"/g, (string) => `"${spell(JSON.parse(string))}"`);
}
