// Keeps the focus in sight, and gives the keys back to the board after the pointer has used a control.

import { element } from "../../write/web/browser.js";

export const isDialogOpen = () => Boolean(document.querySelector("dialog[open]"));

export function focusBoard() {
  const cell = element("cells").querySelector("[aria-current]");
  if (cell instanceof HTMLElement && !isDialogOpen()) cell.focus({ preventScroll: true });
}

/** For when the control that had the focus may have been hidden or removed. */
export function rescueFocus() {
  const focused = document.activeElement;
  if (focused === document.body || !focused?.checkVisibility()) focusBoard();
}

/** What was clicked last puts something else under the pointer. */
let hasShiftedControls = false;
let lastClick = { x: 0, y: 0 };
let scrolledAt = -Infinity;

/** For so long after the page has scrolled, a tap at the same place is meant for what was there. */
const REACTION_MS = 700;
const FINGER_PIXELS = 24;

export function scrollToTop() {
  if (scrollY > 0) scrolledAt = performance.now();
  scrollTo(0, 0);
}

/** @param {MouseEvent} click */
function isOvertaken({ x, y, detail: clicks }) {
  const isAtSamePlace = Math.hypot(x - lastClick.x, y - lastClick.y) < FINGER_PIXELS;
  const hasJustScrolled = performance.now() - scrolledAt < REACTION_MS;
  return (clicks > 1 && hasShiftedControls) || (isAtSamePlace && hasJustScrolled);
}

// This comes before the control's own handler, which may open a dialog or remove the control.
addEventListener(
  "click",
  (event) => {
    const { target, detail: clicks } = event;
    if (!(target instanceof Element) || clicks === 0) return;
    if (target.closest("button")) focusBoard();
    if (isOvertaken(event)) {
      event.stopImmediatePropagation();
      event.preventDefault();
    } else {
      lastClick = event;
      scrolledAt = -Infinity;
      hasShiftedControls = Boolean(target.closest("#helps, #answer-head, #fix, .closes"));
    }
  },
  { capture: true },
);

// The keyboard may go on through the switches, but a choice in a list or a field is finished.
addEventListener("change", ({ target }) => {
  const isSwitch = target instanceof HTMLInputElement && target.type === "checkbox";
  if (!isSwitch || !target.matches(":focus-visible")) focusBoard();
});
