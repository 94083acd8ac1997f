// The page's calls to its server. A refusal is thrown, worded for the visitor.

// A kept game's link has a key, which every call must carry.
const key = new URLSearchParams(location.search).get("key");
const keyed = (path) => key ? `${path}${path.includes("?") ? "&" : "?"}key=${encodeURIComponent(key)}` : path;

async function call(path, options) {
  const response = await fetch(keyed(path), options).catch(() => {
    throw new Error("Jehu has stopped. Start it again, and open the address that it prints.");
  });
  if (response.ok) return response.json();
  throw new Error(`That was not sent: ${(await response.text()).trim()}.`);
}

const as = (person, path) => `/as/${encodeURIComponent(person.name)}/${path}`;

export const describe = () => call("/room");
export const view = (person, channel, since, signal) => call(as(person, `view?in=${channel}&since=${since}`), {signal});
export const act = (person, deed) => call(as(person, "act"), {method: "POST", body: JSON.stringify(deed)});
export const upload = (person, file) => call(as(person, `uploads/${encodeURIComponent(file.name)}`), {method: "PUT", body: file});
export const fileURL = (person, file) => keyed(as(person, `files/${file.id}`));
