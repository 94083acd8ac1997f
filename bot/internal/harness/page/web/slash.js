// Reads a partly typed command against what the bot registered, and offers ways
// to go on. An offer is a label, a description, and the whole line that it leaves.

import {described, say} from "./words.js";

const GROUP = 2, TEXT = 3, BOOLEAN = 5, USER = 6, FILE = 11;

export const isMessageCommand = ({type}) => type === 3;

// leaves lists everything that can be run, by its full name: "/scene join".
export function leaves(commands, prefix = "/") {
  return (commands ?? []).flatMap(({name, options = [], ...command}) =>
    options[0]?.type <= GROUP ? leaves(options, `${prefix}${name} `) : [{name: prefix + name, description: described(command), options}]);
}

// read finds a line's command and the options given. A value runs until the next
// "option:" that the command has, unless that is prose.
export function read(typed, commands) {
  const [, first = "", second = ""] = typed.toLowerCase().match(/^(\S+)\s*(\S*)/) ?? [];
  const command = commands.find(({name}) => name === first || name === `${first} ${second}`);
  if (!command) return {line: typed, given: []};
  let rest = typed.replace(command.name === first ? /^\S+/ : /^\S+\s+\S+/, "");
  const given = [];
  rest = rest.replace(/(?<=\s)([^\s:]+):/g, (whole, name, at) => {
    const option = command.options.find((each) => each.name === name.toLowerCase());
    if (!option || given.some((each) => each.option === option)) return whole;
    if (isProse(given.at(-1)?.option, option, rest.slice(at + whole.length))) return whole;
    given.push({option, from: command.name.length + at, valueFrom: command.name.length + at + whole.length});
    return option.name + ":";
  });
  return {command, given, line: command.name + rest};
}

// isProse tells whether "move: floor it" goes on with free text. There a colon
// and a space are punctuation, unless a lone number or a true or false follows,
// for an option that takes one.
function isProse(within, option, after) {
  if (within?.type !== TEXT || within.choices || !/^\s+\S/.test(after)) return false;
  return option.type === TEXT || !/^\s+(-?\d+|true|false)\s*($|\s\S+:)/i.test(after);
}

// slash makes the deed for a typed command. Its options go apart from its name, so
// that they are not read a second time. What can't be read goes whole, to be refused.
export function slash(typed, commands) {
  const {command, given, line} = read(complete(typed, commands), commands);
  const [first] = typed.split(/\s/);
  if (!commands.some(({name}) => name.split(" ")[0] === first.toLowerCase())) throw new Error(say("not_sent", say("no_command", first)));
  if (!given.length || line.slice(command.name.length, given[0].from).trim()) return {kind: "slash", text: line};
  const options = given.map(({option, valueFrom}, i) => ({name: option.name, value: line.slice(valueFrom, given[i + 1]?.from).trim()}));
  return {kind: "slash", text: command.name, options};
}

// complete gives a bare value to the first option, so that "/spend 3" works.
function complete(typed, commands) {
  const {command, given, line} = read(typed, commands);
  const first = command?.options[0];
  if (!first || given.some(({option}) => option === first)) return line;
  const bare = line.slice(command.name.length, given[0]?.from).trim();
  if (!bare || /^\S+:/.test(bare)) return line;
  return `${command.name} ${first.name}:${line.slice(command.name.length).trimStart()}`;
}

// offers returns what to show above the line. With eager, Enter takes the first
// offer, since the line can't be sent as it is. With suggest, the bot has more
// to offer, and suggest turns each of its choices into an offer.
export function offers(typed, commands, people) {
  const {command, given, line} = read(typed, commands);
  if (!command || line === command.name) return commandOffers(line, commands, command);
  const last = given.at(-1);
  const word = line.match(/\S*$/)[0];
  const before = line.slice(0, line.length - word.length);
  const inValue = last && (before.length < last.valueFrom || !line.slice(last.valueFrom).trim());
  const options = inValue ? [] : command.options
    .filter((option) => option.name.startsWith(word.toLowerCase()) && !given.some((each) => each.option === option))
    .map((option) => ({label: option.name + ":", description: described(option), required: option.required, line: before + option.name + ":"}));
  if (!last || !inValue && !word) return {title: command.name, about: command.description, list: options};

  const {option, valueFrom} = last;
  const head = line.slice(0, valueFrom), value = line.slice(valueFrom).trim().toLowerCase();
  const offer = (choice) => ({label: choice.name, line: `${head}${choice.value} `});
  const values = option.type === FILE
    ? [{label: say("choose_file"), file: true, line: head}]
    : choicesOf(option, people).filter((choice) => `${choice.name} ${choice.value}`.toLowerCase().includes(value)).map(offer);
  return {title: option.name, about: described(option), list: [...values, ...options], eager: !value, suggest: option.autocomplete && offer};
}

function commandOffers(line, commands, exact) {
  const typed = line.slice(1).toLowerCase().replace(/\s+/g, " ");
  const begins = ({name}) => name.startsWith("/" + typed);
  const list = commands.filter(({name}) => name.includes(typed)).sort((a, b) => begins(b) - begins(a)).map(({name, description, options}) =>
    ({label: name, description, line: `${name} ${options[0]?.required ? options[0].name + ":" : ""}`}));
  return {title: say("commands"), about: "", list, eager: !exact};
}

function choicesOf(option, people) {
  const plain = (name) => ({name, value: name});
  if (option.type === BOOLEAN) return ["true", "false"].map(plain);
  if (option.type === USER) return people.map(({name}) => plain("@" + name));
  return option.choices ?? [];
}
