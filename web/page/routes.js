// Shows the view that the address names. Play and Size are hidden, never removed, so they stay as they were left.
import { find } from "./dom.js";
import { applySettings } from "./settings.js";

/** @import { PoolScope } from "../poolscope.js" */

/** @type {Record<string, () => Promise<unknown>>} The module that defines each section's element. */
const MODULES = { learn: () => import("../lessons/catalog.js"), size: () => import("../size/index.js") };

export const playScope = /** @type {PoolScope} */ (find("pool-scope"));
/** @type {HTMLElement | undefined} */
let sizeView;
/** @type {HTMLElement} */
let shown = playScope;

export async function showRoute() {
  const [name, id] = location.hash.slice(1).split("/");
  const wanted = name === "answers" ? "learn" : name;
  const section = Object.hasOwn(MODULES, wanted) ? wanted : "play";
  for (const link of document.querySelectorAll("nav a")) {
    const target = link.getAttribute("href")?.slice(1) ?? "";
    link.ariaCurrent = target === section ? "page" : null;
    link.toggleAttribute("hidden", target !== "play" && !(target in MODULES));
  }
  if (section === "play") return show(playScope);
  if (section === "learn" && id) return show(create("pool-scope", { lesson: id, panels: "all" }));
  sizeView ??= section === "size" ? create("pool-size") : undefined;
  show(section === "size" && sizeView ? sizeView : create("pool-learn", { page: name }));
  await MODULES[section]();
}

/** @param {HTMLElement} view */
function show(view) {
  if (shown === playScope || shown === sizeView) shown.hidden = true;
  else shown.remove();
  if (!view.isConnected) find("main").append(view);
  shown = view;
  view.hidden = false;
  applySettings();
}

/**
 * @param {string} tag
 * @param {Record<string, string>} [attributes]
 */
function create(tag, attributes = {}) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}
