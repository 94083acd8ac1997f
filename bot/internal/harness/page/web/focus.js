// Keeps the keyboard on the next thing to press, as messages come and go under it.

import {byId} from "./dom.js";

let byKeyboard = false;
// led names the last thing that the keyboard was led to, so that it is led there only once.
let led;

export function watchKeyboard() {
  addEventListener("pointerdown", () => byKeyboard = false, {capture: true});
  addEventListener("keydown", (event) => {
    byKeyboard = true;
    // A key that is held would press each button that the focus moves on to.
    if (event.repeat && event.key === "Enter" && event.target.matches("button")) event.preventDefault();
  }, {capture: true});
}

// lead follows each drawing of the page. It moves the focus to next when that is a new step, or when
// what had the focus has gone. It leaves alone a visitor who is typing, in a dialog, or using a pointer.
export function lead(next, step) {
  const active = document.activeElement;
  if (document.querySelector("dialog[open]")) return;
  const lost = active === document.body, isNew = next && step !== led;
  if (next) led = step;
  if (!byKeyboard || active === byId("line") || !lost && !isNew) return;
  (next ?? byId("messages").lastElementChild)?.focus();
}
