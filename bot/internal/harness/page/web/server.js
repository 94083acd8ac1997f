// The page's calls to its server. A refusal is thrown, worded for the visitor.

import {language, say} from "./words.js";

// A kept game's link has a key, which every call must carry.
const key = new URLSearchParams(location.search).get("key");
const keyed = (path) => key ? `${path}${path.includes("?") ? "&" : "?"}key=${encodeURIComponent(key)}` : path;

async function call(path, options) {
  const response = await fetch(keyed(path), options).catch(() => {
    throw new Error(say("stopped"));
  });
  if (response.ok) return response.json();
  throw new Error(say("not_sent", (await response.text()).trim()));
}

const as = (person, path) => `/as/${encodeURIComponent(person.name)}/${path}`;

// The page has no words until this answers, so the server's own tell of a refusal.
export async function describe() {
  const response = await fetch(keyed("/room"));
  if (response.ok) return response.json();
  throw new Error(await response.text());
}

export const view = (person, channel, since, signal) => call(as(person, `view?in=${channel}&since=${since}`), {signal});
export const act = (person, deed) => call(as(person, "act"), {method: "POST", body: JSON.stringify({...deed, language: language.tag})});
export const upload = (person, file) => call(as(person, `uploads/${encodeURIComponent(file.name)}`), {method: "PUT", body: file});
export const fileURL = (person, file) => keyed(as(person, `files/${file.id}`));
