// Wires the page's header to its <pool-scope>.
import "./poolscope.js";
import { languageOf, SHELL } from "./locales/shell.js";
import { recall, remember } from "./storage.js";

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const page = document.documentElement;
const scope = find("pool-scope");
const languageButton = find("#language");
const themeButton = find("#theme");
const systemDark = matchMedia("(prefers-color-scheme: dark)");

let language = languageOf(recall("language") ?? navigator.language);
let theme = recall("theme");
const isDark = () => (theme ? theme === "dark" : systemDark.matches);

function show() {
  const text = SHELL[language];
  const other = SHELL[language === "en" ? "zh" : "en"];
  page.lang = scope.lang = text.tag;
  page.dataset.theme = isDark() ? "dark" : "light";
  scope.setAttribute("theme", page.dataset.theme);
  document.title = `Poolscope · ${text.tagline}`;
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = text[/** @type {keyof typeof text} */ (element.getAttribute("data-text"))];
  }
  Object.assign(languageButton, { textContent: other.name, lang: other.tag });
  Object.assign(themeButton, { ariaLabel: text.darkTheme, title: text.darkTheme, ariaPressed: String(isDark()) });
}

languageButton.addEventListener("click", () => {
  language = language === "en" ? "zh" : "en";
  remember("language", language);
  show();
});
themeButton.addEventListener("click", () => {
  theme = isDark() ? "light" : "dark";
  remember("theme", theme);
  show();
});
systemDark.addEventListener("change", show);
show();
