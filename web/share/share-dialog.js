import { html, nothing } from "lit/html.js";
import { count, moment as formatMoment } from "../format.js";
import { download } from "../page/download.js";
import { ExportPanel } from "./export-panel.js";
import { pack } from "./link.js";
import { openFile } from "./open.js";
import { momentOf, Sheet } from "./sheet.js";

/** @import { PoolScope } from "../poolscope.js" */

/** Many chat and mail programs cut a link near the first length, and Chromium opens none past the second. */
const [LONG_LINK, LONGEST_LINK] = [4000, 2 * 2 ** 20];

/** @param {PoolScope | undefined} scope Without one, the link is to the page that is on show. */
export async function showShare(scope) {
  await scope?.ready.catch(() => {});
  const view = scope?.view;
  const sheet = new Sheet("share", view?.player, body);
  const { text } = sheet;
  const moment = view && momentOf(view.player);
  const exports = moment && new ExportPanel(sheet, view, moment.scenario);
  const hash = moment ? `#play/${await pack(moment)}` : location.hash;
  sheet.show();

  function body() {
    const link = sheet.site.href + hash;
    const about = moment ? text.aboutLink(formatMoment(moment.now), count(moment.step)) : text.aboutPageLink;
    return html`
      <section>
        <h2>${text.link}</h2>
        ${
          link.length > LONGEST_LINK
            ? html`<p class="warning">${text.noLink}</p>`
            : html`<p>${about}</p>${sheet.copyField(text.link, link, 1)}
                ${link.length > LONG_LINK ? html`<p class="warning">${text.longLink(count(link.length))}</p>` : nothing}
                ${sheet.addressField()}`
        }
      </section>
      <section>
        <h2>${text.file}</h2>
        <div class="buttons">
          ${moment ? html`<button @click=${() => save(moment.scenario)}>${text.save}</button>` : nothing}
          <button @click=${choose}>${text.open}</button>
          <p>${text.orDrop}</p>
        </div>
      </section>
      ${exports?.panel()}`;
  }

  function choose() {
    const input = Object.assign(document.createElement("input"), { type: "file", accept: ".json,application/json" });
    input.onchange = () => {
      sheet.dialog.close();
      if (input.files?.length) openFile(input.files[0]);
    };
    input.click();
  }
}

/** @param {string} scenario Saved with one action a line, unless the spaces could take it past the engine's limit. */
function save(scenario) {
  const { actions = [], ...rest } = JSON.parse(scenario);
  const lines = actions.map((/** @type {object} */ action) => `\n    ${JSON.stringify(action)}`);
  const readable = `${JSON.stringify(rest, null, 2).slice(0, -2)},\n  "actions": [${lines}\n  ]\n}\n`;
  download(new Blob([scenario.length < 2 ** 20 ? readable : scenario], { type: "application/json" }), "poolscope.json");
}
