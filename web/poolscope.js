// Defines <pool-scope>. This is all that a page loads before the element nears the viewport, so it stays small.
import { languageOf, SHELL } from "./locales/shell.js";
import baseStyles from "./styles/base.css";

/** @import { Scenario } from "./engine/types.js" */
/** @import { Playground } from "./views/playground.js" */

// On a server there is no HTMLElement, and nothing is defined.
const Base = globalThis.HTMLElement ?? /** @type {typeof HTMLElement} */ (/** @type {unknown} */ (Object));

export class PoolScope extends Base {
  static observedAttributes = ["lang", "theme"];

  /** @type {Scenario | string | undefined} What to open on; without it, the opening scene. */
  scenario;
  #root = this.attachShadow({ mode: "open" });
  #status = Object.assign(document.createElement("div"), { className: "status card", role: "status" });
  /** @type {Playground | undefined} */
  #view;
  /** @type {Error | undefined} */
  #failure;
  #loading = false;
  #visible = false;
  #resolveReady = () => {};
  /** @type {Promise<void>} Resolves once the pool is on show. */
  ready = new Promise((resolve) => {
    this.#resolveReady = resolve;
  });
  #watcher = new IntersectionObserver((entries) => this.#seen(entries[entries.length - 1].isIntersecting), {
    rootMargin: "200px",
  });

  constructor() {
    super();
    this.#adopt(baseStyles);
  }

  /** The model behind the views, once `ready`. */
  get player() {
    return this.#view?.player;
  }

  get sim() {
    return this.player?.sim;
  }

  get language() {
    return languageOf(this.closest("[lang]")?.getAttribute("lang") || navigator.language);
  }

  connectedCallback() {
    this.#watcher.observe(this);
    this.attributeChangedCallback();
  }

  disconnectedCallback() {
    this.#watcher.disconnect();
    // A move within the page reconnects it before this runs.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#view?.dispose();
      this.#view = undefined;
    });
  }

  attributeChangedCallback() {
    if (this.#view) this.#view.restyle(this.language);
    else this.#showStatus();
  }

  /** @param {boolean} visible */
  #seen(visible) {
    this.#visible = visible;
    if (this.#view) this.#view.setVisible(visible);
    else if (visible && !this.#loading && !this.#failure) this.#load();
  }

  async #load() {
    this.#loading = true;
    this.#failure = undefined;
    this.#showStatus();
    try {
      const [{ Playground, styles }, engine] = await Promise.all([
        import("./views/playground.js"),
        import("./engine/index.js").then(({ load }) => load()),
      ]);
      if (!this.isConnected) return;
      this.#view = new Playground(engine, this.scenario, this.language);
      this.#adopt(baseStyles, ...styles);
      this.#root.replaceChildren(this.#view.element);
      this.#view.setVisible(this.#visible);
      this.#resolveReady();
    } catch (error) {
      this.#failure = /** @type {Error} */ (error);
      this.#showStatus();
    } finally {
      this.#loading = false;
    }
  }

  /** @param {string[]} styles */
  #adopt(...styles) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles.join(""));
    this.#root.adoptedStyleSheets = [sheet];
  }

  #showStatus() {
    const text = SHELL[this.language];
    /** @type {(tag: string, textContent: string) => HTMLElement} */
    const make = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
    const retry = make("button", text.retry);
    retry.onclick = () => this.#load();
    const parts = this.#failure
      ? [make("p", text.loadFailed), make("small", this.#failure.message), retry]
      : [make("i", ""), make("p", text.loading)];
    this.#status.replaceChildren(...parts);
    this.#root.replaceChildren(this.#status);
  }
}

if (globalThis.customElements && !customElements.get("pool-scope")) customElements.define("pool-scope", PoolScope);
