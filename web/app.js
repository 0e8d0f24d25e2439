// Wires the page's header and address to its views.
import "./poolscope.js";
import { find } from "./page/dom.js";
import { playScope, showRoute } from "./page/routes.js";
import { switchLanguage, switchTheme } from "./page/settings.js";

find("#language").addEventListener("click", switchLanguage);
find("#theme").addEventListener("click", switchTheme);
addEventListener("hashchange", showRoute);
addEventListener("pool-open", async (event) => {
  const { scenario, now } = /** @type {CustomEvent} */ (event).detail;
  location.hash = "play";
  await playScope.ready;
  playScope.player?.load(scenario);
  playScope.player?.seek("now", now);
});
showRoute();
