// The list of messages, with their files and controls.

import {choose} from "./dialog.js";
import {avatar, byId, el, nameOf, redraw} from "./dom.js";
import {markdown, timestamp} from "./markdown.js";
import {fileURL} from "./server.js";

const MENU = 3;
const buttonStyles = {1: ".primary", 3: ".success", 4: ".danger"};

// drawn holds each article's message as JSON, so that only edits are drawn again.
const drawn = new WeakMap();

export function drawMessages(app, messages, awaiting) {
  const log = byId("messages");
  const stale = new Map([...log.children].map((article) => [article.id, article]));
  for (const message of messages) {
    let article = stale.get(message.id);
    stale.delete(message.id);
    if (!article) {
      article = log.appendChild(el("article", {id: message.id}));
      if (message.private || message.invoker === app.me.id || message.author === app.me.id) byId("scroller").scrollTop = 0;
    }
    const json = JSON.stringify(message);
    if (drawn.get(article) !== json) redraw(article, () => article.replaceChildren(...parts(app, message)));
    drawn.set(article, json);
    article.classList.toggle("private", Boolean(message.private));
    article.classList.toggle("awaiting", message.id === awaiting);
  }
  for (const article of stale.values()) article.remove();
}

function parts(app, message) {
  const {room} = app;
  const header = el("header", {},
    el("b", {}, nameOf(room, message.author)),
    message.author === room.bot.id && el("span.tag", {}, "bot"),
    timestamp(new Date(message.at), "t"),
    message.edited && el("span", {}, "(edited)"),
    message.invocation && el("span.invocation", {}, `${nameOf(room, message.invoker)} used `,
      el("code", {}, message.invocation.replace(/<@(\d+)>/g, (_, id) => `@${nameOf(room, id)}`))),
    message.private && el("span.only", {}, `Only ${app.me.name} can see this`,
      el("button.link", {onclick: () => app.dismiss(message)}, "Dismiss")));
  const text = message.loading ? el("em", {}, `${room.bot.name} is thinking…`) : markdown(message.content, room);
  return [avatar(room, message.author), el("div.body", {},
    header,
    el("div.said", {}, el("div.text", {}, text), message.files && el("div.files", {}, message.files.map((file) => attachment(app, file)))),
    (message.rows ?? []).map((row) => el("div.row", {}, row.components.map((each) => control(app, message, each)))))];
}

function attachment(app, file) {
  const href = fileURL(app.me, file);
  if (file.width) {
    return el("a.picture", {href, target: "_blank"}, el("img", {src: href, alt: file.alt ?? file.name, width: file.width, height: file.height}));
  }
  return el("a.file", {href, download: file.name}, el("b", {}, file.name), ` ${Math.ceil(file.size / 1024)} KB · Download`);
}

function control(app, message, component) {
  const use = async (values) => {
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    await app.act({kind: "use", message: message.id, control: component.custom_id, values}).catch(app.complain);
    button.ariaBusy = null;
  };
  const button = component.type === MENU
    ? el("button.menu", {ariaHasPopup: "dialog", title: component.placeholder ?? "", onclick: () => choose(component, use)}, chosen(component))
    : el("button" + (buttonStyles[component.style] ?? ""), {onclick: () => use()}, component.label);
  button.disabled = Boolean(component.disabled);
  return button;
}

function chosen(menu) {
  const labels = menu.options.filter((option) => option.default).map((option) => option.label);
  return labels.length ? el("span", {}, labels.join(", ")) : el("span.placeholder", {}, menu.placeholder ?? "Choose");
}
