// The keyboard. Its keys go to an open dialog, else to a field with the focus, else to the board.

import { element } from "../../write/web/browser.js";
import { closeAnswer } from "./answer.js";
import { moveSelection } from "./board.js";
import { erase, redoMove, rubOut, toggleMode, type, undoMove } from "./controls.js";
import { focusBoard, isDialogOpen } from "./focus.js";
import { hint, shownProof } from "./help.js";

/**
 * The name of a key in lower case. On a layout without Latin letters, a letter counts by its place.
 * @param {KeyboardEvent} event
 */
function nameOfKey({ key, code }) {
  const isOtherScript = /^[\p{L}\p{M}]$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (isOtherScript ? code.replace(/^Key/, "") : key).toLowerCase();
}

/** @type {(event: KeyboardEvent) => (() => void) | undefined} */
function digitAction({ key, code, shiftKey, altKey }) {
  /** @type {(digit: string, tool?: import("./controls.js").Mode) => () => void} */
  const typing = (digit, tool) => () => {
    focusBoard();
    type(Number(digit), tool);
  };
  const [, digit] = code.match(/^Digit([1-9])$/) ?? [];
  if (altKey) return digit ? typing(digit, "strike") : undefined;
  // Some layouts need Shift for a digit, and so it makes a mark only where it gives another sign.
  if (/^\d$/.test(key)) return typing(key);
  if (digit) return typing(digit, shiftKey ? "mark" : undefined);
  return key === "." ? typing("0") : undefined;
}

/** @type {(event: KeyboardEvent) => (() => void) | undefined} */
function actionOf(event) {
  const [name, proof] = [nameOfKey(event), shownProof()];
  if (event.ctrlKey || event.metaKey) {
    return event.altKey
      ? undefined
      : { z: event.shiftKey ? redoMove : undoMove, y: redoMove }[name];
  }
  const action = digitAction(event);
  if (action || event.altKey) return action;
  const isOnControl =
    event.target instanceof Element && event.target.matches("button, input, #answer-body");
  const isOnCell = element("cells").contains(document.activeElement);
  return {
    arrowup: () => (proof ? proof.move(-1) : moveSelection(-1, 0)),
    arrowdown: () => (proof ? proof.move(1) : moveSelection(1, 0)),
    arrowleft: () => moveSelection(0, -1),
    arrowright: () => moveSelection(0, 1),
    " ": isOnCell || !isOnControl ? () => type(0) : undefined,
    backspace: rubOut,
    delete: erase,
    escape: closeAnswer,
    // A key that is held must not run through a hint unread.
    enter:
      event.repeat && element("answer").contains(document.activeElement) ? () => {} : undefined,
    h: () => event.repeat || hint(),
    d: () => toggleMode("digit"),
    m: () => toggleMode("mark"),
    s: () => toggleMode("strike"),
    c: () => toggleMode("colour"),
    l: () => toggleMode("highlight"),
  }[name];
}

addEventListener("keydown", (event) => {
  if (isDialogOpen() || event.defaultPrevented) return;
  // A list that was closed without a choice still has the focus, and has no use for a digit.
  const fields = digitAction(event) ? "[type=number]" : "select, [type=number]";
  if (event.target instanceof Element && event.target.matches(fields)) {
    if (event.key === "Escape") focusBoard();
    return;
  }
  const action = actionOf(event);
  if (action) event.preventDefault();
  action?.();
});
