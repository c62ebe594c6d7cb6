// The elements of an SVG picture. A cell is 60 units wide.

export const CELL = 60;

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, `${value}`);
  made.append(...children);
  return made;
}

/** @type {(kind: string, at: number[], content: string | number) => Element} */
export const text = (kind, [x, y], content) => shape("text", { class: kind, x, y }, `${content}`);
/** @type {(kind: string, at: number[], moves: string) => Element} */
export const path = (kind, [x, y], moves) =>
  shape("path", { class: kind, d: `M${x} ${y}${moves}` });
/** @type {(kind: string, at: number[], radius: number) => Element} */
export const disc = (kind, [cx, cy], r) => shape("circle", { class: kind, cx, cy, r });

/**
 * A rectangle around two points.
 * @type {(kind: string, from: number[], to: number[], margin: number) => Element}
 */
export function box(kind, [left, top], [right, bottom], margin) {
  const [width, height] = [right - left + 2 * margin, bottom - top + 2 * margin];
  const [x, y] = [left - margin, top - margin];
  return shape("rect", { class: kind, x, y, width, height, rx: margin / 5 });
}

/** @type {(radius: number, ...content: Element[]) => Element} */
export function icon(radius, ...content) {
  const viewBox = [-radius, -radius, 2 * radius, 2 * radius].join(" ");
  return shape("svg", { class: "icon", viewBox, "aria-hidden": "true" }, ...content);
}
