// The line at the bottom of the page, and the picker of commands, options and
// values above it.

import {byId, el} from "./dom.js";
import {act, upload} from "./server.js";
import {isMessageCommand, leaves, offers, read, slash} from "./slash.js";
import {say} from "./words.js";

const NOTHING = {list: []};

export class Composer {
  #app;
  #line = byId("line");
  #shown = NOTHING;
  #active = -1;

  constructor(app) {
    this.#app = app;
    this.#line.oninput = () => this.#offer();
    this.#line.onclick = () => this.#offer();
    this.#line.onkeydown = (event) => this.#key(event);
    this.#line.onblur = () => this.#show(NOTHING);
    byId("slash").onclick = () => this.type("/");
    // Pressing an offer must not take the focus, or a phone's keyboard, from the line.
    byId("picker").onmousedown = (event) => event.preventDefault();
    byId("composer").onsubmit = (event) => {
      event.preventDefault();
      if (this.#active >= 0) this.#take(this.#shown.list[this.#active]);
      else this.#send();
    };
  }

  type(text) {
    this.#line.value = text;
    this.#line.focus();
    this.#line.scrollLeft = this.#line.scrollWidth;
    this.#offer();
  }

  // reset keeps one person's half-typed order from the next.
  reset(placeholder) {
    Object.assign(this.#line, {value: "", placeholder});
    this.#show(NOTHING);
  }

  get #commands() {
    return leaves(this.#app.room.commands[this.#app.place].filter((command) => !isMessageCommand(command)));
  }

  async #offer() {
    const app = this.#app, typed = this.#line.value.trimStart();
    app.complain(null);
    const found = typed.startsWith("/") ? offers(typed, this.#commands, app.room.people) : NOTHING;
    this.#show(found);
    if (!found.suggest) return;
    // A line that the bot can't be asked about yet has no suggestions.
    const deed = {kind: "suggest", ...app.where, text: read(typed, this.#commands).line};
    const {suggestions = []} = await act(app.me, deed).catch(() => ({}));
    if (this.#shown === found) this.#show({...found, list: [...suggestions.map(found.suggest), ...found.list]});
  }

  #show(found) {
    this.#shown = found;
    const open = Boolean(found.list.length || found.about);
    byId("picker").hidden = !open;
    this.#line.ariaExpanded = String(open);
    byId("about").replaceChildren(el("b", {}, found.title), " ", found.about ?? "");
    byId("offers").replaceChildren(...found.list.map((offer, i) =>
      el("div", {role: "option", id: `offer${i}`, onclick: () => this.#take(offer)},
        el("b", {}, offer.label), el("span", {}, offer.description), offer.required && el("i", {}, say("required")))));
    this.#activate(found.eager && found.list.length ? 0 : -1);
  }

  #activate(at) {
    this.#active = at;
    const rows = [...byId("offers").children];
    rows.forEach((row, i) => row.ariaSelected = String(i === at));
    rows[at]?.scrollIntoView({block: "nearest"});
    this.#line.setAttribute("aria-activedescendant", rows[at]?.id ?? "");
  }

  #key(event) {
    const {list} = this.#shown, at = this.#active;
    if (event.isComposing || event.shiftKey) return;
    if (event.key === "Escape") this.#show(NOTHING);
    else if (!list.length) return;
    else if (event.key === "ArrowDown") this.#activate((at + 1) % list.length);
    else if (event.key === "ArrowUp") this.#activate((at > 0 ? at : list.length) - 1);
    else if (event.key === "Tab") this.#take(list[Math.max(at, 0)]);
    else return;
    event.preventDefault();
  }

  #take(offer) {
    if (!offer.file) return this.type(offer.line);
    const chooser = byId("file"), {me} = this.#app;
    chooser.value = "";
    chooser.onchange = () => {
      const [file] = chooser.files;
      if (file) upload(me, file).then(() => this.type(`${offer.line}${file.name} `), this.#app.complain);
    };
    chooser.click();
  }

  async #send() {
    const app = this.#app, {me} = app, typed = this.#line.value.trim();
    if (!typed) return;
    this.reset(this.#line.placeholder);
    try {
      await app.act(typed.startsWith("/") ? slash(typed, this.#commands) : {kind: "say", text: typed});
    } catch (error) {
      if (app.me === me) this.#line.value ||= typed;
      app.complain(error);
    }
  }
}
