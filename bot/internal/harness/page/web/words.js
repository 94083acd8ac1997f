// The page's own words, which come from the catalogue, and each person's language.

import {el} from "./dom.js";

let all = [];
// language is that of the person whom the visitor is playing.
export let language = {tag: "en", locales: [], words: {}};

export const languages = () => all;

export function learn(offered) {
  all = offered;
}

// ofBrowser is the first of the browser's languages that Jehu has, in any region, or else English.
function ofBrowser() {
  const base = (tag) => tag.toLowerCase().split("-")[0];
  const closest = (wanted) => all.find(({tag}) => tag === wanted) ?? all.find(({tag}) => base(tag) === base(wanted));
  return navigator.languages.map(closest).find(Boolean) ?? all[0];
}

// speakAs turns the page to a person's language. With a tag, that becomes theirs.
export function speakAs(person, tag) {
  const key = `language ${person.id}`;
  if (tag) sessionStorage.setItem(key, tag);
  language = all.find((each) => each.tag === sessionStorage.getItem(key)) ?? ofBrowser();
  document.documentElement.lang = language.tag;
  for (const node of document.querySelectorAll("[data-say]")) node.replaceChildren(...emphasised(say(node.dataset.say)));
  for (const node of document.querySelectorAll("[data-label]")) node.ariaLabel = say(node.dataset.label);
}

// say words a key of the catalogue's section "page", with its arguments for {1} and {2}.
export function say(key, ...values) {
  return language.words[key].replace(/\{(\d)\}/g, (_, n) => values[n - 1]);
}

// emphasised draws the only markdown that the page's words have: **bold** and `code`.
function emphasised(text) {
  return text.split(/(\*\*.+?\*\*|`.+?`)/).map((part) => {
    if (part.startsWith("**")) return el("b", {}, part.slice(2, -2));
    return part.startsWith("`") ? el("code", {}, part.slice(1, -1)) : part;
  });
}

// locale is for dates and lists. It keeps the browser's region, if that is of the same language.
export function locale() {
  return navigator.languages.find((tag) => tag.split("-")[0] === language.tag.split("-")[0]) ?? language.tag;
}

// described is what a command or an option says of itself, in the language if it has that.
export function described({description, description_localizations: others}) {
  return others?.[language.locales[0]] ?? description;
}
