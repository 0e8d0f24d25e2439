// Shows the view that the address names. Play and Size are hidden, never removed, so they stay as they were left.
import { PoolScope } from "../poolscope.js";
import { create, find } from "./dom.js";
import { isLessonId } from "./lesson-id.js";
import { applySettings } from "./settings.js";

/** @type {Record<string, () => Promise<unknown>>} The module that defines each section's element. */
const MODULES = { learn: () => import("../lessons/catalog.js"), size: () => import("../size/index.js") };

export const playScope = /** @type {PoolScope} */ (find("pool-scope"));
const sizeView = create("pool-size");
/** @type {Map<HTMLElement, number>} How far down each view that is kept had been scrolled. */
const scrolls = new Map([
  [playScope, 0],
  [sizeView, 0],
]);
/** @type {HTMLElement} */
let shown = playScope;

/** The element on show, in Play or in a lesson. */
export const shownScope = () => (shown instanceof PoolScope ? shown : undefined);

/** Reads "#name/id", where the id is a lesson's in Learn, and a packed moment in Play. */
export function readRoute() {
  const [name, id] = /** @type {[string, string?]} */ (location.hash.slice(1).split("/"));
  const section = name === "answers" ? "learn" : name;
  if (Object.hasOwn(MODULES, section)) return { section, name, id };
  return { section: "play", name, id: name === "play" ? id : undefined };
}

export async function showRoute() {
  const { section, name, id } = readRoute();
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${section}` ? "page" : null;
  }
  if (section === "play") return show(playScope);
  if (section === "learn" && id && isLessonId(id))
    return show(create("pool-scope", { lesson: id, panels: "all", "learn-url": "" }));
  show(section === "learn" ? create("pool-learn", { page: name }) : sizeView);
  await MODULES[section]();
}

/** Goes to Play at once, as a click on its link would. */
export function showPlay() {
  if (shown !== playScope) history.pushState(null, "", "#play");
  showRoute();
}

/** @param {HTMLElement} view */
function show(view) {
  if (view !== shown) {
    if (scrolls.has(shown)) scrolls.set(shown, scrollY);
    else shown.remove();
    shown.hidden = true;
    view.hidden = false;
    if (!view.isConnected) find("main").append(view);
    shown = view;
    scrollTo(0, scrolls.get(view) ?? 0);
  }
  applySettings();
}
