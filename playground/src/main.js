// Puts the page together. `session.js` runs the grammar, and `work/keeper.js` keeps it.

import { withCode } from "views/dom.js";
import { fetchModule } from "./engine/engine.js";
import { setUpSeparator, setUpSides } from "./layout.js";
import { fetchStart, setUpMenu } from "./menu.js";
import { notify, warn } from "./notice.js";
import { isPlace } from "./results/results.js";
import { Session } from "./session.js";
import { Keeper } from "./work/keeper.js";

const byId = (id) => document.getElementById(id);

const session = new Session(() => keeper.noteEdit());
const keeper = new Keeper({
  work: () => session.work,
  open(work) {
    byId("open").replaceChildren(...withCode(work.title));
    byId("share").disabled = false;
    document.querySelector("main").inert = false;
    session.open(work);
  },
  firstWork: fetchStart,
  linkInAddress: () => (isPlace(location.hash) ? "" : location.hash),
});

async function copyLink() {
  if (!(await keeper.save())) return warn("This work is too large for a link.");
  try {
    await navigator.clipboard.writeText(location.href);
    notify("The link is copied. It holds the grammar and the input.");
  } catch {
    notify("The browser allows no copying. The address bar has the link.");
  }
}

setUpSeparator(byId("between-sides"), "--grammar-width", 50);
setUpSeparator(byId("above-results"), "--input-height", 38);
setUpSides(byId("sides"));
setUpMenu(byId("menu"), (chosen) => keeper.switchTo(chosen));
byId("share").onclick = copyLink;

const cannotStart = ({ message }) => warn(`The playground cannot start: ${message}`);
fetchModule().then((it) => session.start(it), cannotStart);
keeper.resume().catch(cannotStart);
