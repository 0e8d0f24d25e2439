// The page's language and theme: the reader's own, until they choose others.
import { languageOf, SHELL } from "../locales/shell.js";
import { recall, remember } from "../storage.js";
import { find } from "./dom.js";
import { showNotice } from "./notice.js";

const page = document.documentElement;
const languageButton = find("#language");
const themeButton = find("#theme");
const systemDark = matchMedia("(prefers-color-scheme: dark)");

export let language = languageOf(recall("language") ?? navigator.language);
let theme = recall("theme");
const isDark = () => (theme ? theme === "dark" : systemDark.matches);

/** Passes the settings on to everything in the page. */
export function applySettings() {
  const text = SHELL[language];
  const other = SHELL[language === "en" ? "zh" : "en"];
  page.lang = text.tag;
  page.dataset.theme = isDark() ? "dark" : "light";
  for (const view of find("main").children) {
    view.setAttribute("lang", text.tag);
    view.setAttribute("theme", page.dataset.theme);
  }
  document.title = `Poolscope · ${text.tagline}`;
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = text[/** @type {keyof typeof text} */ (element.getAttribute("data-text"))];
  }
  for (const button of document.querySelectorAll("button[data-label]")) {
    const label = text[/** @type {keyof typeof text} */ (button.getAttribute("data-label"))];
    Object.assign(button, { ariaLabel: label, title: label });
  }
  Object.assign(languageButton, { textContent: other.name, lang: other.tag });
  themeButton.ariaPressed = String(isDark());
}

export function switchLanguage() {
  language = language === "en" ? "zh" : "en";
  remember("language", language);
  showNotice();
  applySettings();
}

export function switchTheme() {
  theme = isDark() ? "light" : "dark";
  remember("theme", theme);
  applySettings();
}

systemDark.addEventListener("change", applySettings);
