// The menu of starting points and of the user's drafts.

import { element, withCode } from "views/dom.js";
import { warn } from "./notice.js";
import { allDrafts, removeDraft } from "./work/drafts.js";

// The build defines this: each one's `group`, `id` and `title`.
const STARTS = STARTING_POINTS;
const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

// With no id, it is the one that a newcomer sees.
export async function fetchStart(id = STARTS[0].id) {
  const response = await fetch(`starts/${id}.json`);
  if (!response.ok) throw new Error(`the server says ${response.status}`);
  return response.json();
}

const drawGroup = (title, items) =>
  element("section", {}, [element("h2", {}, [title]), element("ul", {}, items)]);

// `onChoose` is given a `work`, with an `id` if that is a draft.
export function setUpMenu(menu, onChoose) {
  function drawItem(label, read) {
    async function onclick() {
      menu.hidePopover();
      await read().then(onChoose, ({ message }) => warn(`That cannot be opened: ${message}.`));
    }
    return element("li", {}, [element("button", { onclick }, label)]);
  }

  const drawStart = ({ id, title }) =>
    drawItem(withCode(title), async () => ({ work: await fetchStart(id) }));

  function drawDraft({ id, saved, work, error }) {
    const title = work?.title ?? "Unreadable work";
    const time = saved && element("small", {}, [TIME.format(saved)]);
    const read = async () => (work ? { id, work } : Promise.reject(new Error(error)));
    const item = drawItem([...withCode(title), time], read);
    function onclick() {
      if (!confirm(`Remove “${title}” from this browser?`)) return;
      removeDraft(id);
      draw();
      menu.querySelector("button").focus();
    }
    item.append(
      element("button", { className: "remove", ariaLabel: `Remove ${title}`, onclick }, ["×"]),
    );
    return item;
  }

  function draw() {
    const groups = Map.groupBy(STARTS, (start) => start.group);
    const columns = Array.from(groups, ([title, starts]) =>
      drawGroup(title, starts.map(drawStart)),
    );
    const drafts = allDrafts().map(drawDraft);
    menu.replaceChildren(...(drafts.length ? [drawGroup("Your work", drafts)] : []), ...columns);
  }

  menu.addEventListener("beforetoggle", ({ newState }) => newState === "open" && draw());
}
