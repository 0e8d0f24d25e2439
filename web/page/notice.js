// A line under the header, which stays until it is dismissed or the user goes elsewhere.
import { find } from "./dom.js";

/** @typedef {{message: string, failure?: boolean, offer?: {label: string, accept: () => void}}} Notice */

/** @type {(() => Notice) | undefined} */
let word;

/** @param {typeof word} wording Called again when the language changes. */
export function notify(wording) {
  word = wording;
  showNotice();
  if (word) scrollTo(0, 0);
}

export const dismiss = () => notify(undefined);

export function showNotice() {
  const { message, failure, offer } = word?.() ?? {};
  Object.assign(find("#notice"), { hidden: !message, className: failure ? "failure" : "" });
  Object.assign(find("#notice p"), { role: failure ? "alert" : "status", textContent: message });
  Object.assign(find("#notice-action"), { hidden: !offer, textContent: offer?.label, onclick: offer?.accept });
}
