// Who the visitor is and where they are looking, kept in step with the server.

import {Composer} from "./composer.js";
import {fill} from "./dialog.js";
import {avatar, byId, el, replace} from "./dom.js";
import {lead, watchKeyboard} from "./focus.js";
import {tick} from "./markdown.js";
import {Remembered} from "./memory.js";
import {drawMessages} from "./message.js";
import {drawPlaces} from "./places.js";
import * as server from "./server.js";
import {ignoreDoubleTaps} from "./tap.js";
import {language, learn, say, speakAs} from "./words.js";

const BLANK = {channel: [], dm: [], gms: [], awaited: {}};
const RETRY_MS = 2000;

class App {
  room;
  me;
  // place is "channel" or "dm". In a DM, #channel is the channel or thread last visited.
  place = "channel";
  #channel = sessionStorage.getItem("channel") ?? "";
  #view = BLANK;
  #watching;
  #dismissed = new Remembered("dismissed");
  #readDMs = new Remembered("read");
  #composer = new Composer(this);

  constructor(room) {
    this.room = {...room, places: []};
    learn(room.languages);
    if (room.lasts) byId("kept").dataset.say = "game_kept";
    addEventListener("close", () => setTimeout(() => this.#lead()), {capture: true});
    this.become(room.people.find(({id}) => id === sessionStorage.getItem("me")) ?? room.people[0]);
    for (const idea of document.querySelectorAll("#ideas button")) idea.onclick = () => {
      this.visit("channel");
      this.#composer.type(idea.textContent);
    };
    replace("adventures", room.adventures.map((adventure) =>
      el("button", {onclick: () => this.#begin(adventure).catch((error) => this.complain(error))}, adventure.title)));
    byId("messages").onclick = (event) => {
      if (!event.target.matches("a.mention")) return;
      event.preventDefault();
      if (event.target.matches(".command")) this.#composer.type(`${event.target.textContent} `);
      else this.enter(event.target.hash.slice(1));
    };
  }

  // become forgets at once all that the last person could see.
  become(person) {
    this.me = person;
    sessionStorage.setItem("me", person.id);
    speakAs(person);
    this.room.places = this.room.places.filter(({members}) => members?.includes(person.id) ?? true);
    this.#look({...BLANK, gms: this.#view.gms, awaited: this.#view.awaited});
  }

  // #begin has the first person start an adventure in its channel, unless that is in play already, and goes there.
  async #begin({id, name}) {
    if (!this.room.places.some((place) => place.id === id)) {
      this.become(this.room.people[0]);
      await server.act(this.me, {kind: "slash", in: id, text: `/campaign start starter:${name}`});
    }
    this.enter(id);
  }

  // speak changes the current person's language.
  speak(tag) {
    speakAs(this.me, tag);
    this.visit(this.place);
  }

  // enter goes to a channel or a thread.
  enter(id) {
    if (id === this.#channel) return this.visit("channel");
    this.#channel = id;
    this.#look({...BLANK, dm: this.#view.dm});
  }

  #look(meanwhile) {
    this.#view = meanwhile;
    this.#watching?.abort();
    this.#watching = new AbortController();
    this.#watch(this.#watching.signal);
    this.visit("channel");
  }

  get where() {
    return {dm: this.place === "dm", in: this.#channel};
  }

  visit(place) {
    this.place = place;
    this.#composer.reset(place === "dm" ? say("message_bot", this.room.bot.name) : say("type_slash"));
    this.complain(null);
    this.#draw();
    byId("scroller").scrollTop = 0;
  }

  async act(deed) {
    const {me} = this;
    this.complain(null);
    const {form} = await server.act(me, {...deed, ...this.where});
    if (form && me === this.me) fill(form, (fields) => this.act({kind: "submit", fields}));
  }

  complain(error) {
    byId("notice").textContent = error?.message ?? "";
  }

  dismiss(message) {
    this.#dismissed.add(message.id);
    this.#draw();
  }

  async #watch(signal) {
    for (let since = 0, failed = false; !signal.aborted;) {
      try {
        const view = await server.view(this.me, this.#channel, since, signal);
        if (signal.aborted) return;
        if (failed) this.complain(null);
        const live = since > 0;
        [this.#view, since, failed] = [view, view.version, false];
        [this.room.places, this.#channel] = [view.places, view.in];
        sessionStorage.setItem("channel", view.in);
        this.#draw(live);
      } catch (error) {
        if (signal.aborted) return;
        this.complain(error);
        [since, failed] = [0, true];
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
  }

  // With live, whatever is new on the page has only just been posted.
  #draw(live = false) {
    const view = this.#view;
    if (this.place === "dm") this.#readDMs.add(...view.dm.map(({id}) => id));
    drawMessages(this, view[this.place].filter(({id}) => !this.#dismissed.has(id)), view.awaited[this.me.id], live);
    replace("people", this.room.people.map((person) =>
      el("button", {ariaPressed: String(person === this.me), onclick: () => this.become(person)},
        avatar(this.room, person.id), el("span.who", {}, el("b", {}, person.name), el("small", {}, view.gms.includes(person.id) ? say("gm") : say("player"))),
        person.id in view.awaited && el("span.badge", {}, say("to_act")))));
    drawPlaces(this, view.dm.filter(({id}) => !this.#readDMs.has(id)).length);
    replace("turn", this.#turn());
    this.#lead();
  }

  // The next thing to press is on the message that awaits this person, or else it switches to who is awaited.
  #lead() {
    const mine = this.#view.awaited[this.me.id];
    const next = mine ? this.#nextButton() : byId("turn").querySelector("button.primary");
    lead(next, `${this.me.id} ${mine ?? next?.textContent}`);
  }

  #nextButton() {
    const buttons = [...byId(this.#view.awaited[this.me.id])?.querySelectorAll(".row button:enabled") ?? []];
    return buttons.find(({name}) => name === this.#view.next) ?? buttons[0];
  }

  // turn says what to do next.
  #turn() {
    const {awaited} = this.#view, mine = awaited[this.me.id];
    if (this.me.id in awaited) {
      const show = () => {
        this.visit("channel");
        byId(mine)?.scrollIntoView({block: "center"});
        this.#nextButton()?.focus({preventScroll: true});
      };
      return [el("b", {}, say("your_move", this.me.name)), mine && el("button.link", {onclick: show}, say("show_marked"))].filter(Boolean);
    }
    const others = this.room.people.filter(({id}) => id in awaited);
    if (!others.length) return [];
    return [
      el("span", {}, say("waiting_for", new Intl.ListFormat(language.locales.at(-1)).format(others.map(({name}) => name)))),
      el("button.primary", {onclick: () => this.become(others[0])}, say("play_as", others[0].name)),
    ];
  }
}

ignoreDoubleTaps();
watchKeyboard();
server.describe().then((room) => new App(room), (error) => byId("notice").textContent = error.message);
setInterval(tick, 1000);
