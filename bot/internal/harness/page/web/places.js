// The tabs of channels, threads and DMs, and the dialogs that make a thread and
// invite people to one.

import {choose, open} from "./dialog.js";
import {byId, el, replace} from "./dom.js";
import {act} from "./server.js";
import {language, languages, say} from "./words.js";

export function drawPlaces(app, unread) {
  const {dm, in: here} = app.where, {places} = app.room;
  document.body.dataset.welcome = dm ? "dm" : here === places[0]?.id ? "first" : "channel";
  const tabs = places.map(({id, name, parent, members}) =>
    el("button", {value: id, title: members ? say("private_thread") : parent ? say("thread") : say("channel"), ariaPressed: String(!dm && id === here), onclick: () => app.enter(id)},
      el("span", {}, `${members ? "🔒" : parent ? "↳" : "#"} ${name}`)));
  if (replace("channels", tabs)) byId("channels").querySelector("[aria-pressed=true]")?.scrollIntoView({block: "nearest", inline: "nearest"});
  replace("beside", [
    !dm && outsiders(app).length > 0 && el("button", {onclick: () => invite(app)}, say("invite")),
    el("button", {onclick: () => startThread(app)}, say("new_thread")),
    el("button", {ariaPressed: String(dm), onclick: () => app.visit("dm")},
      el("span", {}, say("dms", app.me.name)), unread > 0 && el("span.badge", {}, String(unread))),
    el("button", {id: "language", ariaLabel: say("language", app.me.name), ariaHasPopup: "dialog", onclick: () => chooseLanguage(app)},
      `🌐 ${language.tag.split("-")[0].toUpperCase()}`),
  ].filter(Boolean));
}

function chooseLanguage(app) {
  const options = languages().map(({tag, name}) => ({label: name, value: tag, default: tag === language.tag}));
  choose({placeholder: say("language", app.me.name), options}, ([tag]) => app.speak(tag));
}

const current = (app) => app.room.places.find(({id}) => id === app.where.in);

// outsiders are those who can't see the current place.
function outsiders(app) {
  const members = current(app)?.members;
  return app.room.people.filter(({id}) => members && !members.includes(id));
}

function guestList(people) {
  const list = el("div.fields", {}, people.map(({id, name}) => el("label.option", {}, el("input", {type: "checkbox", value: id}), name)));
  return [list, () => [...list.querySelectorAll(":checked")].map((box) => box.value)];
}

function startThread(app) {
  const here = current(app), channel = app.room.places.find(({id}) => id === here?.parent) ?? here;
  if (!channel) return;
  const [list, guests] = guestList(app.room.people.filter((person) => person !== app.me));
  list.hidden = true;
  const name = el("input", {required: true, maxLength: 100});
  const secret = el("input", {type: "checkbox", onchange: () => list.hidden = !secret.checked});
  open(say("new_thread_in", channel.name), [
    el("label.field", {}, say("name"), name),
    el("label.option", {}, secret, el("span", {}, say("private"), el("small", {}, say("private_note", app.me.name)))),
    list,
  ], say("create"), async () => {
    const {thread} = await act(app.me, {kind: "thread", in: channel.id, text: name.value, private: secret.checked, guests: guests()});
    app.enter(thread);
  });
}

function invite(app) {
  const [list, guests] = guestList(outsiders(app));
  open(say("invite_to", current(app).name), list, say("invite"), () => app.act({kind: "invite", guests: guests()}));
}
