// Small helpers for building the page. Text only ever becomes text nodes.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @type {(className: string, ...children: (Node | string)[]) => HTMLDivElement} */
export const box = (className, ...children) => make("div", { class: className }, ...children);

/** @type {(label: string, action: () => void) => HTMLButtonElement} */
export function button(label, action) {
  const element = make("button", { type: "button" }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * Leaves unchanged text alone, which spares the layout and keeps live regions quiet.
 * @type {(element: Element, text: string) => void}
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {(element: Element, name: string, value: unknown) => void} */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/** @type {(element: HTMLElement, shown: boolean) => void} */
export function setShown(element, shown) {
  element.toggleAttribute("hidden", !shown);
}

/**
 * A name for ids and radio groups that no other playground in the page has.
 * @type {() => string}
 */
export const freshName = () => `pg-${Math.random().toString(36).slice(2)}`;

/**
 * A number with a true minus sign. By default it has three significant figures, or two before a
 * power of ten.
 * @type {(value: number, digits?: number) => string}
 */
export function figure(value, digits) {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "–" : "∞";
  const size = Math.abs(value);
  if (size === 0 || (size >= 1e-3 && size < 1e6)) {
    return String(Number(value.toPrecision(digits ?? 3))).replace("-", "−");
  }
  const written = value.toExponential((digits ?? 2) - 1);
  const [mantissa, exponent] = written.replace("+", "").split("e");
  const raised = [...exponent].map((c) => (c === "-" ? "⁻" : "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(c)])).join("");
  return `${mantissa.replace("-", "−")}×10${raised}`;
}
