// Discord's markdown, as DOM nodes. At each position the first rule that
// matches wins, and what no rule matches is text.

import {el, nameOf} from "./dom.js";
import {locale, say} from "./words.js";

const wrap = (name) => (match, room) => el(name, {}, inline(match[1], room));

const spans = [
  [/\\([^\p{L}\p{N}\s])/uy, (m) => m[1]],
  [/```(?:[\w+.#-]+\n)?\n*([^]+?)\n*```\n?/y, (m) => el("pre", {}, m[1])],
  [/(``?)([^]*?[^`])\1(?!`)/y, (m) => el("code", {}, m[2])],
  [/<@!?(\d+)>/y, (m, room) => el("span.mention", {}, "@" + nameOf(room, m[1]))],
  [/<a?(:\w{2,32}:)\d+>/y, (m) => el("span.mention", {}, m[1])],
  [/<(https?:\/\/[^\s>]+)>/y, (m) => el("a", {href: m[1], target: "_blank", rel: "noreferrer"}, m[1])],
  [/<#(\d+)>/y, (m, room) => channelLink(m[1], room)],
  [/<(\/[-\p{L}\p{N}_]+(?: [-\p{L}\p{N}_]+){0,2}):\d+>/uy, (m) => el("a.mention.command", {href: "#line"}, m[1])],
  [/<t:(-?\d{1,12})(?::([tTdDfFR]))?>/y, (m) => timestamp(new Date(m[1] * 1000), m[2] ?? "f")],
  [/\[((?:\\.|[^\\\]\n])+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y,
    (m, room) => el("a", {href: m[2], title: m[2], target: "_blank", rel: "noreferrer"}, inline(m[1], room))],
  [/\*\*((?:\\[^]|[^\\])+?)\*\*(?!\*)/y, wrap("strong")],
  [/__((?:\\[^]|[^\\])+?)__(?!_)/y, wrap("u")],
  [/\*(?=\S)((?:\*\*|\\[^]|[^\\*])+?)(?<!\s)\*(?!\*)/y, wrap("em")],
  [/\b_((?:__|\\[^]|[^\\_])+?)_\b/y, wrap("em")],
  [/~~((?:\\[^]|[^\\])+?)~~/y, wrap("s")],
  [/\|\|((?:\\[^]|[^\\])+?)\|\|/y, (m, room) => el("span.spoiler", {tabIndex: 0}, inline(m[1], room))],
];

// Blocks begin only at the start of a line, and take their line's end with them.
const blocks = [
  [/^(#{1,3}) +(\S.*)\n*/my, (m, room) => el(`h${m[1].length + 2}`, {}, inline(m[2], room))],
  [/^-# +(\S.*)\n?/my, wrap("small")],
  [/^(?: *(?:[-*]|\d{1,9}\.) +\S.*\n?)+/my, (m, room) => list(m[0].trimEnd().split("\n"), room)],
];

// A quote holds blocks, but no other quote.
const quote = (text, room) => el("blockquote", {}, parse(text, [...blocks, ...spans], room));
const quotes = [
  [/^>>> ([^]*)/my, (m, room) => quote(m[1], room)],
  [/^(?:> .*\n?)+/my, (m, room) => quote(m[0].replace(/^> /gm, "").trimEnd(), room)],
];

export const markdown = (text, room) => parse(text, [...quotes, ...blocks, ...spans], room);

const inline = (text, room) => parse(text, spans, room);

function parse(text, rules, room) {
  const nodes = [];
  for (let at = 0; at < text.length;) {
    let node = text[at], length = 1;
    for (const [pattern, build] of rules) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (match) {
        [node, length] = [build(match, room), match[0].length];
        break;
      }
    }
    if (typeof node === "string" && typeof nodes.at(-1) === "string") node = nodes.pop() + node;
    nodes.push(node);
    at += length;
  }
  return nodes;
}

function list(lines, room) {
  const indent = (line) => line.search(/\S/);
  const start = parseInt(lines[0]);
  const node = Number.isNaN(start) ? el("ul") : el("ol", {start});
  for (let i = 0; i < lines.length;) {
    const item = el("li", {}, inline(lines[i++].replace(/^ *\S+ +/, ""), room));
    const nested = [];
    while (i < lines.length && indent(lines[i]) > indent(lines[0])) nested.push(lines[i++]);
    if (nested.length) item.append(list(nested, room));
    node.append(item);
  }
  return node;
}

function channelLink(id, room) {
  const place = room.places.find((each) => each.id === id);
  return place ? el("a.mention", {href: `#${id}`}, "#" + place.name) : el("span.mention", {}, "#" + say("unknown"));
}

const styles = {
  t: {timeStyle: "short"},
  T: {timeStyle: "medium"},
  d: {dateStyle: "short"},
  D: {dateStyle: "long"},
  f: {dateStyle: "long", timeStyle: "short"},
  F: {dateStyle: "full", timeStyle: "short"},
};

export function timestamp(date, style) {
  const properties = {dateTime: date.toISOString(), title: date.toLocaleString(locale(), styles.F)};
  if (style === "R") return el("time.relative", properties, fromNow(date));
  return el("time", properties, date.toLocaleString(locale(), styles[style]));
}

function fromNow(date) {
  const seconds = (date - Date.now()) / 1000;
  const units = [["year", 31536000], ["month", 2592000], ["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
  const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) ?? units.at(-1);
  return new Intl.RelativeTimeFormat(locale()).format(Math.round(seconds / size), unit);
}

// tick brings the page's relative times up to date.
export function tick() {
  for (const time of document.querySelectorAll("time.relative")) {
    const text = fromNow(new Date(time.dateTime));
    if (time.textContent !== text) time.textContent = text;
  }
}
