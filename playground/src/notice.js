// One message at the foot of the page.

import { element, withCode } from "views/dom.js";

const BRIEF = 4000;
const notice = document.getElementById("notice");
let timer;

const dismiss = () => notice.replaceChildren();

function show(words, className) {
  clearTimeout(timer);
  notice.className = className;
  const close = element("button", { ariaLabel: "Dismiss", onclick: dismiss }, ["×"]);
  notice.replaceChildren(element("p", {}, withCode(words)), close);
}

// It goes by itself.
export function notify(words) {
  show(words, "");
  timer = setTimeout(dismiss, BRIEF);
}

// It stays until it is dismissed, or withdrawn by the function that this returns.
export function warn(words) {
  show(words, "warning");
  const shown = notice.firstChild;
  return () => shown.isConnected && dismiss();
}
