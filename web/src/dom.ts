// Builds elements. A string always becomes a text node, so nothing that a user wrote is markup.

export type Child = Node | string | false | null | undefined;

type Attributes = Record<string, string | number | boolean | undefined>;

const isPresent = (child: Child): child is Node | string =>
  typeof child === "string" || child instanceof Node;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter(isPresent));
}

/** Leaves an unchanged text alone, which keeps its selection and does not announce it again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function button(label: string, action: () => void, attributes: Attributes = {}) {
  const element = h("button", { type: "button", class: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/** After a choice by pointer it gives up the focus, or the next arrow key would choose again. */
export function select(label: string, ...options: HTMLOptionElement[]): HTMLSelectElement {
  const element = h("select", { "aria-label": label }, ...options);
  let isByPointer = false;
  element.addEventListener("pointerdown", () => (isByPointer = true));
  element.addEventListener("keydown", () => (isByPointer = false));
  element.addEventListener("change", () => {
    if (isByPointer) element.blur();
  });
  return element;
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. Its action must check too. */
export function setAvailable(element: Element, isAvailable: boolean): void {
  element.setAttribute("aria-disabled", String(!isAvailable));
}

export function card(title: string, tools: Child[], ...body: Child[]): HTMLElement {
  const header = h("header", {}, h("h2", {}, title), ...tools);
  return h("section", { class: "card", "aria-label": title }, header, ...body);
}

/** Opens a modal dialog, which ends with a button that closes it. */
export function showDialog(...body: Child[]): HTMLDialogElement {
  const close = button("Close", () => dialog.close());
  const dialog = h("dialog", { class: "card" }, ...body, close);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Scrolls no further than it takes to show them. If not all fit, the last is shown. */
export function reveal(...elements: Element[]): void {
  for (const element of elements) element.scrollIntoView({ block: "nearest" });
}

/** One of our own texts, in which code is between backticks. The code may be a backtick itself. */
export function prose(text: string): Child[] {
  const parts = text.split(/`(`|[^`]+)`/);
  return parts.map((part, index) => (index % 2 === 1 ? h("code", {}, part) : part));
}

/** Like `setText`, for a message that may have code between backticks. */
export function setMessage(element: Element, text: string): void {
  const message = h("span", {}, ...prose(text));
  if (element.textContent !== message.textContent) fill(element, ...message.childNodes);
}

/** The machines' messages are in lower case and have no full stop. */
export function sentence(message: string): string {
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** How far an arrow key leads, with y downwards. */
export function arrowStep(event: KeyboardEvent): [x: number, y: number] | undefined {
  if (event.altKey || event.ctrlKey || event.metaKey) return undefined;
  const steps: Record<string, [number, number]> = {
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
  };
  return steps[event.key];
}

export const clamp = (value: number, least: number, most: number) =>
  Math.max(least, Math.min(most, value));
