// All of sharing, which the page loads when it is first wanted.
export { showEmbed } from "./embed-dialog.js";
export { openFile, openLink, openRun } from "./open.js";
export { showShare } from "./share-dialog.js";
