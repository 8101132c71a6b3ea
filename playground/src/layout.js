// The separators between the panes and, on a narrow screen, the switch between the two sides.

const [LEAST, MOST, STEP] = [10, 90, 5];

// Dragging it, or the arrow keys, set `property` on its parent to a percentage.
export function setUpSeparator(separator, property, initial) {
  const frame = separator.parentElement;
  const isUpright = separator.ariaOrientation === "vertical";
  const steps = isUpright
    ? { ArrowLeft: -STEP, ArrowRight: STEP }
    : { ArrowUp: -STEP, ArrowDown: STEP };
  function moveTo(percentage) {
    const bounded = Math.min(Math.max(percentage, LEAST), MOST);
    separator.ariaValueNow = bounded.toFixed(1);
    frame.style.setProperty(property, `${bounded}%`);
  }
  separator.onpointerdown = ({ pointerId }) => separator.setPointerCapture(pointerId);
  separator.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (!separator.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = frame.getBoundingClientRect();
    moveTo(100 * (isUpright ? (clientX - left) / width : (clientY - top) / height));
  };
  separator.onkeydown = ({ key }) =>
    steps[key] && moveTo(Number(separator.ariaValueNow) + steps[key]);
  moveTo(initial);
}

// The style sheet shows the side whose button is current.
export function setUpSides(nav) {
  function choose(chosen) {
    for (const button of nav.children) button.ariaCurrent = button === chosen ? "true" : null;
  }
  for (const button of nav.children) button.onclick = () => choose(button);
  choose(nav.firstElementChild);
}
