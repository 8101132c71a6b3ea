// The report: its tabs, its search box, and the view of the place that the address names.

import { CardList } from "../views/card-list.js";
import { Places, addressOf, placeAt } from "../views/places.js";
import { SECTIONS, Sections } from "../views/sections.js";
import { drawTab } from "../views/tabs.js";
import { Sample } from "./sample.js";

const contents = JSON.parse(document.getElementById("contents").textContent);
const [main, nav, searchBox] = ["main", "nav", "input"].map((tag) => document.querySelector(tag));
const sections = new Sections(contents);
const cardList = new CardList();
// Drawn when it is first asked for.
let sample;
let view;

function drawTabs({ section: current, query }) {
  const tabs = sections.names.map((section) => {
    const count = sections.matching(section, query).length;
    return { section, count, query };
  });
  if (contents.sample) tabs.push({ section: "sample" });
  nav.replaceChildren(
    ...tabs.map((tab) => drawTab({ ...tab, isCurrent: tab.section === current })),
  );
}

function show(place) {
  const isSample = place.section === "sample" && contents.sample;
  view = isSample ? (sample ??= new Sample(contents.sample)) : cardList;
  main.replaceChildren(view.element);
  searchBox.value = place.query;
  drawTabs(place);
  if (isSample) sample.show(place);
  else if (SECTIONS.includes(place.section)) cardList.show(sections, place);
  else cardList.showMessage(`This report has no section “${place.section}”.`);
}

const places = new Places({
  show,
  position: () => view.position,
  focus: () => view.focus(),
  placeInAddress: () => placeAt(location.hash || sections.names[0]),
  addressOf,
});

searchBox.addEventListener("input", () => {
  const { section } = places.current;
  places.search(SECTIONS.includes(section) ? section : sections.names[0], searchBox.value);
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === searchBox) return;
  event.preventDefault();
  searchBox.focus();
});
places.resume();
view.focus();
