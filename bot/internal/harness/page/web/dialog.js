// Forms and open menus. Both are modal, so an edit of their message can't pull
// them from under the visitor.

import {el} from "./dom.js";
import {say} from "./words.js";

const MENU = 3, CHECKBOX = 23;
const PARAGRAPH = 2;

// open shows a dialog. It closes once submit has succeeded, and otherwise shows why not.
export function open(title, body, verb, submit) {
  const problem = el("p.problem", {role: "alert"});
  const onsubmit = async (event) => {
    event.preventDefault();
    if (dialog.ariaBusy) return;
    dialog.ariaBusy = "true";
    try {
      await submit(event.submitter);
      dialog.close();
    } catch (error) {
      problem.textContent = error.message;
    }
    dialog.ariaBusy = null;
  };
  const dialog = el("dialog", {ariaLabel: title, onclose: () => dialog.remove()},
    el("form", {onsubmit}, el("h2", {}, title), el("div.fields", {}, body), problem,
      el("div.row", {}, el("button", {type: "button", onclick: () => dialog.close()}, say("cancel")), verb && el("button.primary", {}, verb))));
  document.body.append(dialog);
  dialog.showModal();
}

// fill shows one of the bot's forms, and hands submit its values by id.
export function fill(form, submit) {
  const inputs = form.fields.map(input);
  const body = form.fields.map((field, i) => {
    const optional = field.type !== CHECKBOX && !inputs[i].required;
    const caption = el("span", {}, field.label, optional && el("small", {}, ` ${say("optional")}`), field.description && el("small.note", {}, field.description));
    return field.type === CHECKBOX ? el("label.option", {}, inputs[i], caption) : el("label.field", {}, caption, inputs[i]);
  });
  const value = (field, i) => field.type === CHECKBOX ? String(inputs[i].checked) : inputs[i].value;
  open(form.title, body, say("submit"), () => submit(Object.fromEntries(form.fields.map((field, i) => [field.custom_id, value(field, i)]))));
}

function input(field) {
  const required = field.required ?? true;
  if (field.type === CHECKBOX) return el("input", {type: "checkbox", checked: field.value === "true"});
  if (field.type === MENU) {
    return el("select", {required},
      !(required && field.value) && el("option", {value: ""}, field.placeholder ?? say("choose")),
      field.options.map(({label, value, description}) => el("option", {value, selected: value === field.value}, label, description && ` · ${description}`)));
  }
  return el(field.style === PARAGRAPH ? "textarea" : "input", {
    value: field.value ?? "", placeholder: field.placeholder ?? "", required, maxLength: field.max_length ?? 4000, minLength: field.min_length ?? 0,
  });
}

// choose opens a menu, and hands use the chosen values. One tap is enough for a
// menu that takes exactly one.
export function choose(menu, use) {
  const least = menu.min_values ?? 1, most = menu.max_values ?? 1, title = menu.placeholder ?? say("choose");
  const caption = (option) => el("span", {}, option.label, option.description && el("small", {}, option.description));
  if (least === 1 && most === 1) {
    const body = menu.options.map((option) =>
      el("button.option", {value: option.value, ariaCurrent: String(Boolean(option.default))}, caption(option)));
    open(title, body, null, (button) => void use([button.value]));
    return;
  }
  const boxes = menu.options.map((option) => el("input", {type: "checkbox", value: option.value, checked: Boolean(option.default)}));
  open(title, menu.options.map((option, i) => el("label.option", {}, boxes[i], caption(option))), say("select"), () => {
    const values = boxes.filter((box) => box.checked).map((box) => box.value);
    if (values.length < least) throw new Error(say("at_least", least));
    if (values.length > most) throw new Error(say("at_most", most));
    use(values);
  });
}
