// What both pages ask of the browser: its elements and its address.

/**
 * The element with this id, which must be of this kind.
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${kind.name} #${id}`);
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);
/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);

/**
 * A new element. A string among its children stays text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * A button that is `disabled` would drop the focus, so this only marks it, and its clicks are stopped.
 * @type {(control: HTMLButtonElement, isEnabled: boolean) => void}
 */
export function enable(control, isEnabled) {
  control.ariaDisabled = isEnabled ? null : "true";
}

addEventListener(
  "click",
  (event) => {
    const isDisabled = event.target instanceof Element && event.target.closest("[aria-disabled]");
    if (isDisabled) event.stopPropagation();
  },
  { capture: true },
);

/**
 * Scrolls `pane`, and nothing around it, just enough to show `item`.
 * @param {Element} pane
 * @param {Element} item
 */
export function reveal(pane, item) {
  const [outer, inner] = [pane.getBoundingClientRect(), item.getBoundingClientRect()];
  pane.scrollTop += Math.min(inner.top - outer.top, Math.max(inner.bottom - outer.bottom, 0));
}

/**
 * "1 clue" or "2 clues".
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

let addressRetry = 0;
addEventListener("popstate", () => clearTimeout(addressRetry));

/**
 * Sets the address. Browsers refuse that for a while when a key is held down, so it tries again.
 * @param {"pushState" | "replaceState"} method
 * @param {string} fragment
 */
export function setAddress(method, fragment) {
  clearTimeout(addressRetry);
  try {
    history[method](null, "", `#${fragment}`);
    if (location.hash === `#${fragment}`) return;
  } catch {
    // Some browsers refuse by an exception, and others in silence.
  }
  addressRetry = setTimeout(() => setAddress(method, fragment), 500);
}
