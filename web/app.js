// Wires the page's header, its address and dropped files to its views.
import "./poolscope.js";
import { SHELL } from "./locales/shell.js";
import { find } from "./page/dom.js";
import { dismiss, notify } from "./page/notice.js";
import { playScope, readRoute, shownScope, showPlay, showRoute } from "./page/routes.js";
import { language, switchLanguage, switchTheme } from "./page/settings.js";
import { resumeWork, saveWork, saveWorkSoon } from "./page/work.js";

/** @typedef {typeof import("./share/index.js")} Sharing */

let dialogDue = false;

function loadFailed() {
  const accept = () => location.reload();
  notify(() => ({
    message: SHELL[language].loadFailed,
    failure: true,
    offer: { label: SHELL[language].retry, accept },
  }));
}

/** @param {(sharing: Sharing) => unknown} use */
const withSharing = (use) => import("./share/index.js").then(use, loadFailed);

/** @param {(sharing: Sharing) => unknown} show A second click, before the dialog is up, does nothing. */
function showDialog(show) {
  if (dialogDue) return;
  dialogDue = true;
  withSharing(show).finally(() => {
    dialogDue = false;
  });
}

function navigate() {
  const { section, id } = readRoute();
  dismiss();
  showRoute().catch(loadFailed);
  if (section !== "play") return;
  if (id === undefined) resumeWork();
  else withSharing(({ openLink }) => openLink(id));
}

find("#language").addEventListener("click", switchLanguage);
find("#theme").addEventListener("click", switchTheme);
find("#notice-close").addEventListener("click", dismiss);
find("#share").addEventListener("click", () => showDialog(({ showShare }) => showShare(shownScope())));
find("#embed").addEventListener("click", async () => {
  if (!shownScope()) {
    showPlay();
    await resumeWork();
  }
  showDialog(({ showEmbed }) => showEmbed(shownScope() ?? playScope));
});

addEventListener("hashchange", navigate);
addEventListener("pool-open", (event) =>
  withSharing(({ openRun }) => openRun(/** @type {CustomEvent} */ (event).detail)),
);

addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  find("#drop").hidden = false;
});
addEventListener("dragleave", ({ relatedTarget }) => {
  if (!relatedTarget) find("#drop").hidden = true;
});
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  find("#drop").hidden = true;
  if (!file) return;
  event.preventDefault();
  withSharing(({ openFile }) => openFile(file));
});

playScope.addEventListener("pool-change", saveWorkSoon);
addEventListener("pagehide", saveWork);
document.addEventListener("visibilitychange", () => document.hidden && saveWork());
navigate();
