// Builds pages from elements, never from markup, so that a name is always text.

const SVG = "http://www.w3.org/2000/svg";

/**
 * h("button", {class: ["big", lit && "lit"], onclick, style: {"--n": 3}, key: "a"}, "Text", ...)
 * Attributes and children that are false, null or undefined are left out.
 */
export const h = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

const absent = (value) => value === false || value === null || value === undefined;
const present = (list) => list.flat(Infinity).filter((each) => !absent(each) && each !== "");
const nodes = (children) =>
  present(children).map((child) => (child instanceof Node ? child : new Text(child)));

function fill(element, attributes, children) {
  element.handlers = {};
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (absent(value)) continue;
    if (name === "key") element.key = value;
    else if (name.startsWith("on")) element[name] = element.handlers[name] = handler(value);
    else if (name === "class") element.setAttribute(name, present([value]).join(" "));
    else if (name === "style") setStyle(element, value);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

/** A handler that returned false, as `a && b()` can, would cancel the key or the tap. */
const handler = (job) => (event) => void job(event);

function setStyle(element, style) {
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
}

/**
 * Makes `parent` hold these children, changing as little as it can, so that focus, typing,
 * scrolling and animations carry on. An element whose `key` changes is replaced. What is inside
 * one with the attribute `data-own` is left alone. A field keeps what was typed or chosen in it
 * until it is drawn with another value.
 */
export function render(parent, ...children) {
  const spare = [...parent.childNodes];
  const wanted = nodes(children).map((fresh) => {
    const index = spare.findIndex(
      (old) => old.nodeName === fresh.nodeName && old.key === fresh.key,
    );
    return index < 0 ? fresh : update(spare.splice(index, 1)[0], fresh);
  });
  for (const old of spare) old.remove();
  wanted.forEach((node, index) => {
    const there = parent.childNodes[index] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
}

/** Once a field has been edited, what it shows no longer follows its attribute or its text. */
const DRAWN_AS = { value: "defaultValue", checked: "defaultChecked", selected: "defaultSelected" };

function update(old, fresh) {
  if (old === fresh) return old;
  if (old instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  const redrawn = Object.entries(DRAWN_AS).filter(([, drawn]) => old[drawn] !== fresh[drawn]);
  for (const [shown, drawn] of redrawn) if (old[shown] !== fresh[drawn]) old[shown] = fresh[drawn];
  for (const name of old.getAttributeNames()) {
    const usersChoice = name === "open" && old.localName === "details";
    if (!fresh.hasAttribute(name) && !usersChoice) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The content security policy allows a style only by way of the object.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const name in { ...old.handlers, ...fresh.handlers }) old[name] = fresh.handlers?.[name];
  old.handlers = fresh.handlers;
  if (!fresh.hasAttribute("data-own")) render(old, ...fresh.childNodes);
  return old;
}

const linked = new Map();

/** Loads a style sheet, once. A game's module awaits this for its own. */
export function stylesheet(url) {
  const href = String(url);
  const load = (done) =>
    document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  if (!linked.has(href)) linked.set(href, new Promise(load));
  return linked.get(href);
}
