// The list of messages, with their files and controls.

import {choose} from "./dialog.js";
import {avatar, byId, el, nameOf, redraw} from "./dom.js";
import {markdown, timestamp} from "./markdown.js";
import {fileURL} from "./server.js";
import {isMessageCommand} from "./slash.js";
import {shifted} from "./tap.js";
import {language, say} from "./words.js";

const MENU = 3;
const buttonStyles = {1: ".primary", 3: ".success", 4: ".danger"};

// drawn holds each article's message as JSON, with its language and the places that it may link to,
// so that only changes are drawn again.
const drawn = new WeakMap();

export function drawMessages(app, messages, awaiting, live) {
  const log = byId("messages");
  const stale = new Map([...log.children].map((article) => [article.id, article]));
  for (const message of messages) {
    let article = stale.get(message.id);
    stale.delete(message.id);
    const hadControls = article?.querySelector(".row");
    if (!article) {
      article = log.appendChild(el("article", {id: message.id, tabIndex: -1}));
      if (message.private || message.invoker === app.me.id || message.author === app.me.id) byId("scroller").scrollTop = 0;
    }
    const json = JSON.stringify([message, language.tag, message.content.includes("<#") && app.room.places]);
    if (drawn.get(article) !== json) redraw(article, () => article.replaceChildren(...parts(app, message)));
    drawn.set(article, json);
    if (live && !hadControls && message.rows && (message.private || app.place === "dm")) present(article);
    article.classList.toggle("private", Boolean(message.private));
    article.classList.toggle("awaiting", message.id === awaiting);
  }
  for (const article of stale.values()) article.remove();
}

// present gives a new panel the keyboard, unless the visitor is typing. The panel
// takes it and not a button, which a second Enter would press.
function present(panel) {
  shifted();
  const focus = () => document.activeElement === byId("line") && byId("line").value || panel.focus({preventScroll: true});
  const dialog = document.querySelector("dialog[open]");
  if (dialog) dialog.addEventListener("close", focus);
  else focus();
}

function parts(app, message) {
  const {room} = app;
  const header = el("header", {},
    el("b", {}, message.webhook ?? nameOf(room, message.author)),
    message.author === room.bot.id && el("span.tag", {}, say("bot")),
    message.webhook && el("span.tag", {}, say("webhook")),
    timestamp(new Date(message.at), "t"),
    message.edited && el("span", {}, say("edited")),
    message.invocation && el("span.invocation", {}, say("used", nameOf(room, message.invoker)), " ",
      el("code", {}, message.invocation.replace(/<@(\d+)>/g, (_, id) => `@${nameOf(room, id)}`))),
    message.private && el("span.only", {}, say("only", app.me.name),
      el("button.link", {onclick: () => app.dismiss(message)}, say("dismiss"))),
    !message.private && appsButton(app, message));
  const text = message.loading ? el("em", {}, say("thinking", room.bot.name)) : markdown(message.content, room);
  const face = message.webhook ? el("span.avatar.hue0", {ariaHidden: "true"}, [...message.webhook][0]) : avatar(room, message.author);
  return [face, el("div.body", {},
    header,
    el(message.files?.[0].beside ? "div.said.beside" : "div.said", {}, el("div.text", {}, text), message.files && el("div.files", {}, message.files.map((file) => attachment(app, file)))),
    (message.rows ?? []).map((row) => el("div.row", {}, row.components.map((each) => control(app, message, each)))))];
}

// appsButton offers the message commands, as Discord's Apps menu does.
function appsButton(app, message) {
  const options = app.room.commands[app.place].filter(isMessageCommand).map(({name, name_localizations: others}) => ({label: others?.[language.locales[0]] ?? name, value: name}));
  const use = ([text]) => app.act({kind: "apps", message: message.id, text}).catch(app.complain);
  return options.length > 0 && el("button.link.apps", {ariaHasPopup: "dialog", onclick: () => choose({placeholder: say("apps"), options}, use)}, say("apps"));
}

function attachment(app, file) {
  const href = fileURL(app.me, file);
  if (file.width) {
    return el("a.picture", {href, target: "_blank"}, el("img", {src: href, alt: file.alt ?? file.name, width: file.width, height: file.height}));
  }
  return el("a.file", {href, download: file.name}, el("b", {}, file.name), " ", say("download", Math.ceil(file.size / 1024)));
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
  button.name = component.custom_id;
  button.disabled = Boolean(component.disabled);
  return button;
}

function chosen(menu) {
  const labels = menu.options.filter((option) => option.default).map((option) => option.label);
  return labels.length ? el("span", {}, labels.join(", ")) : el("span.placeholder", {}, menu.placeholder ?? say("choose"));
}
