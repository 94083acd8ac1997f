// Every node of the page is made here. A string child becomes a text node, so
// no text is ever parsed as HTML.

export const byId = (id) => document.getElementById(id);

// el("button.primary", {onclick}, "Send"). Children that are false, null or
// undefined are left out.
export function el(name, properties, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  if (classes.length) node.classList.add(...classes);
  node.append(...children.flat().filter((child) => child !== false && child != null));
  return node;
}

// redraw runs a change that replaces a parent's buttons, and keeps the keyboard
// on the button with the same label, or else on the one in the same position.
export function redraw(parent, change) {
  const buttons = () => [...parent.querySelectorAll("button")];
  const was = document.activeElement, at = buttons().indexOf(was);
  change();
  if (at >= 0) (buttons().find((button) => button.textContent === was.textContent) ?? buttons()[at])?.focus({preventScroll: true});
}

// replace leaves equal nodes alone, so that a press in progress is not lost. It
// reports whether anything changed.
export function replace(id, nodes) {
  const parent = byId(id);
  if (nodes.length === parent.children.length && nodes.every((node, i) => node.isEqualNode(parent.children[i]))) return false;
  redraw(parent, () => parent.replaceChildren(...nodes));
  return true;
}

export function avatar(room, id) {
  const at = room.people.findIndex((person) => person.id === id);
  if (at < 0) return el("img.avatar", {src: "/web/flag.svg", alt: ""});
  return el(`span.avatar.hue${at % 4}`, {ariaHidden: "true"}, room.people[at].name[0]);
}

export function nameOf(room, id) {
  return [room.bot, ...room.people].find((person) => person.id === id)?.name ?? "?";
}
