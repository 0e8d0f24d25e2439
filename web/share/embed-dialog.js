import { html } from "lit/html.js";
import { SHELL } from "../locales/shell.js";
import { create } from "../page/dom.js";
import { pack } from "./link.js";
import { momentOf, Sheet } from "./sheet.js";
import { attributesOf, elementSnippet, iframeSnippet } from "./snippets.js";

/** @import { PoolScope } from "../poolscope.js" */

/** The height of what embed.html shows besides the element. */
const FRAME_EXTRA = 36;

/** @param {PoolScope} scope */
export async function showEmbed(scope) {
  await scope.ready.catch(() => {});
  const { player } = scope;
  if (!player) return;
  const sheet = new Sheet("embed", player, body);
  const { text } = sheet;
  const lesson = scope.getAttribute("lesson");
  const present = momentOf(player);
  /** @type {Record<string, Record<string, string>>} For each choice, its values and their names. */
  const options = {
    ...(lesson ? {} : { start: { "": text.thisMoment, beginning: text.beginning } }),
    ...(lesson ? {} : { autoplay: { "": text.paused, on: text.playing } }),
    panels: { "": text.compact, "stage transport": text.stageOnly, all: text.allPanels },
    lang: { "": text.automatic, en: SHELL.en.name, zh: SHELL.zh.name },
    theme: { "": text.automatic, light: text.light, dark: text.dark },
  };
  /** @type {Record<string, string>} */
  const chosen = {};
  const resizes = new ResizeObserver(() => sheet.update());
  let shown = await build();
  sheet.dialog.addEventListener("close", () => resizes.disconnect());
  sheet.show();

  async function build() {
    const { start, autoplay, ...rest } = chosen;
    const settings = Object.fromEntries(Object.entries({ lesson, ...rest }).flatMap(([k, v]) => (v ? [[k, v]] : [])));
    if (autoplay) settings.autoplay = "";
    const moment = lesson ? undefined : { ...present, ...(start ? { now: 0, step: 0 } : {}) };
    const attributes = attributesOf({ moment, settings });
    const packed = moment ? await pack(moment) : "";
    const preview = create("pool-scope", attributes);
    resizes.disconnect();
    resizes.observe(preview);
    return { preview, attributes, settings, packed };
  }

  function body() {
    const { preview, attributes, settings, packed } = shown;
    const height = Math.ceil((preview.offsetHeight + FRAME_EXTRA) / 10) * 10;
    // The preview comes first: an element loads only once it is seen, and the iframe takes its height from this one.
    return html`
      <section class="preview"><h2>${text.preview}</h2>${preview}</section>
      <div class="form">
        <section class="choices">${Object.keys(options).map(choice)}</section>
        ${sheet.addressField()}
        <section>
          <h2>${text.element}</h2>
          <p>${text.aboutElement}</p>
          ${sheet.copyField(text.element, elementSnippet(sheet.site, attributes), 4)}
        </section>
        <section>
          <h2>${text.iframe}</h2>
          <p>${text.aboutIframe}</p>
          ${sheet.copyField(text.iframe, iframeSnippet(sheet.site, { settings, packed, height }), 3)}
        </section>
      </div>`;
  }

  /** @param {string} name */
  function choice(name) {
    /** @param {{target: HTMLSelectElement}} event */
    const onChange = async ({ target }) => {
      chosen[name] = target.value;
      shown = await build();
      sheet.update();
    };
    return html`
      <label>${text.choices[/** @type {keyof typeof text.choices} */ (name)]}
        <select @change=${onChange}>
          ${Object.entries(options[name]).map(([value, label]) => html`<option value=${value}>${label}</option>`)}
        </select>
      </label>`;
  }
}
