// Small builders of elements. Text only ever enters the page as text nodes and attributes.

import { Cancelled } from "./solver/engine";

type Child = Node | string;

const MOST_NAMED = 8;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function box(name: string, ...children: Child[]) {
  return element("div", { class: name }, ...children);
}

/** Strokes on a square of 24. */
const ICONS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 010 11h-3",
  erase: "M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  clear: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  open: "M9 3h6v4H9zM9 5H5v16h14V5h-4M9 12h6M9 16h4",
  make: "M11 4l2 6 6 2-6 2-2 6-2-6-6-2 6-2zM19 3v4M17 5h4",
  play: "M7 4.5v15L19 12z",
  pause: "M8 5v14M16 5v14",
  step: "M6 5v14l9-7zM19 5v14",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  recent: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3 3",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 000 11h3",
  check: "M5 12.5l5 5L19 7",
  zoom: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L20 20M8 10.5h5M10.5 8v5",
  hint: "M9 17v-2a6 6 0 116 0v2zM10 21h4",
  list: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  upload: "M12 15V4M7 8l5-5 5 5M5 20h14",
};

export type Icon = keyof typeof ICONS;

/** An element of SVG. */
export function shape(tag: string, attributes: Record<string, string>, ...children: Node[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function icon(name: Icon): SVGElement {
  return shape(
    "svg",
    { viewBox: "0 0 24 24", class: "icon", "aria-hidden": "true" },
    shape("path", { d: ICONS[name] }),
  );
}

export function button(label: string, action: () => unknown, style = "", picture?: Icon) {
  const made = element("button", { type: "button", class: style }, element("span", {}, label));
  if (picture) made.prepend(icon(picture));
  made.onclick = action;
  return made;
}

export function setPressed(toggle: HTMLElement, isPressed: boolean): void {
  toggle.setAttribute("aria-pressed", String(isPressed));
}

/** Buttons of which one is pressed, at first the first. */
export function modes<Name extends string>(label: string, names: Name[], action: (name: Name) => unknown) {
  const press = (name: Name): void => {
    for (const own of buttons) setPressed(own, own.textContent === name);
    action(name);
  };
  const buttons = names.map((name) => button(name, () => press(name)));
  for (const own of buttons) setPressed(own, own === buttons[0]);
  return element("div", { class: "modes", role: "group", "aria-label": label }, ...buttons);
}

/** A labelled line of text. */
export function field(label: string, value: string, action: (value: string) => unknown) {
  const input = element("input", { type: "text", autocomplete: "off" });
  input.value = value;
  input.oninput = () => action(input.value);
  return { input, field: element("label", { class: "field" }, element("span", {}, label), input) };
}

/** A line that a screen reader reads when it changes. */
export function statusLine() {
  const root = element("p", { role: "status", class: "note" });
  const say = (text: string, tone = ""): void => {
    root.className = `note ${tone}`;
    if (root.textContent !== text) root.textContent = text;
  };
  return { root, say, complain: reportTo((message) => say(message, "bad")) };
}

/** A labelled list of choices, each a value and its name. */
export function choice(label: string, options: [string, string][], action: (value: string) => unknown) {
  const items = options.map(([value, name]) => element("option", { value }, name));
  const select = element("select", { "aria-label": label }, ...items);
  select.onchange = () => action(select.value);
  return { select, field: element("label", { class: "field" }, element("span", {}, label), select) };
}

export function header(title: string, back: string, ...extras: Child[]) {
  const link = element("a", { href: back, class: "round", "aria-label": "Back" }, icon("back"));
  return element("header", {}, link, element("h1", { tabindex: "-1" }, title), ...extras);
}

export function counted(count: number, one: string, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function listed(items: string[]): string {
  const others = items.length > MOST_NAMED ? [`${items.length - MOST_NAMED} more`] : [];
  return new Intl.ListFormat("en-GB").format([...items.slice(0, MOST_NAMED), ...others]);
}

export function figures(...pairs: [string, string][]) {
  const figure = ([name, value]: [string, string]) =>
    box("", element("dt", {}, name), element("dd", {}, value));
  return element("dl", { class: "figures" }, ...pairs.map(figure));
}

export function sentence(text: string) {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

/** A handler that shows an error as a sentence. Cancelling is no error. */
export function reportTo(show: (text: string) => unknown) {
  return (error: Error) => {
    if (!(error instanceof Cancelled)) show(sentence(error.message));
  };
}
