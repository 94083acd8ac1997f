// Who the visitor is and where they are looking, kept in step with the server.

import {Composer} from "./composer.js";
import {fill} from "./dialog.js";
import {avatar, byId, el, redraw} from "./dom.js";
import {tick} from "./markdown.js";
import {drawMessages} from "./message.js";
import * as server from "./server.js";

const BLANK = {channel: [], dm: [], awaited: {}};
const RETRY_MS = 2000;

class App {
  room;
  me;
  place = "channel";
  #view = BLANK;
  #watching;
  #dismissed = new Set();
  #readDMs = new Set();
  #composer = new Composer(this);

  constructor(room) {
    this.room = room;
    this.become(room.people.find(({id}) => id === sessionStorage.getItem("me")) ?? room.people[0]);
    for (const idea of document.querySelectorAll("#ideas button")) idea.onclick = () => {
      this.visit("channel");
      this.#composer.type(idea.textContent);
    };
    byId("messages").onclick = (event) => {
      if (!event.target.matches("a.mention")) return;
      event.preventDefault();
      this.visit("channel");
    };
  }

  // become forgets at once all that the last person could see.
  become(person) {
    this.me = person;
    sessionStorage.setItem("me", person.id);
    this.#view = {...BLANK, awaited: this.#view.awaited};
    this.#watching?.abort();
    this.#watching = new AbortController();
    this.#watch(this.#watching.signal);
    this.visit("channel");
  }

  visit(place) {
    this.place = document.body.dataset.place = place;
    this.#composer.reset(place === "dm" ? `Message ${this.room.bot.name}` : "Type / for commands");
    this.complain(null);
    this.#draw();
    byId("scroller").scrollTop = 0;
  }

  async act(deed) {
    const {me} = this;
    this.complain(null);
    const {form} = await server.act(me, {...deed, dm: this.place === "dm"});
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
        const view = await server.view(this.me, since, signal);
        if (signal.aborted) return;
        if (failed) this.complain(null);
        [this.#view, since, failed] = [view, view.version, false];
        this.#draw();
      } catch (error) {
        if (signal.aborted) return;
        this.complain(error);
        [since, failed] = [0, true];
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
  }

  #draw() {
    const view = this.#view;
    if (this.place === "dm") for (const {id} of view.dm) this.#readDMs.add(id);
    drawMessages(this, view[this.place].filter(({id}) => !this.#dismissed.has(id)), view.awaited[this.me.id]);
    replace("people", this.room.people.map((person) =>
      el("button", {ariaPressed: String(person === this.me), onclick: () => this.become(person)},
        avatar(this.room, person.id), el("span.who", {}, el("b", {}, person.name), el("small", {}, person.role)),
        person.id in view.awaited && el("span.badge", {}, "to act"))));
    const unread = view.dm.filter(({id}) => !this.#readDMs.has(id)).length;
    const tab = (place, ...label) => el("button", {ariaPressed: String(place === this.place), onclick: () => this.visit(place)}, label);
    replace("places", [
      tab("channel", `# ${this.room.channel.name}`),
      tab("dm", `${this.me.name}’s DMs`, unread > 0 && el("span.badge", {}, String(unread))),
    ]);
    replace("turn", this.#turn());
  }

  // turn says what to do next.
  #turn() {
    const {awaited} = this.#view, mine = awaited[this.me.id];
    if (mine) {
      const show = () => {
        this.visit("channel");
        byId(mine)?.scrollIntoView({block: "center"});
      };
      return [el("span", {}, el("b", {}, `Your move, ${this.me.name}.`), " Use the buttons on ",
        el("button.link", {onclick: show}, "the marked message"), ".")];
    }
    const others = this.room.people.filter(({id}) => id in awaited);
    if (!others.length) return [];
    return [
      el("span", {}, `Waiting for ${new Intl.ListFormat("en-GB").format(others.map(({name}) => name))}.`),
      el("button.primary", {onclick: () => this.become(others[0])}, `Play as ${others[0].name}`),
    ];
  }
}

// replace leaves equal nodes alone, so that a press in progress is not lost.
function replace(id, nodes) {
  const parent = byId(id);
  if (nodes.length === parent.children.length && nodes.every((node, i) => node.isEqualNode(parent.children[i]))) return;
  redraw(parent, () => parent.replaceChildren(...nodes));
}

new App(await server.describe());
setInterval(tick, 1000);
