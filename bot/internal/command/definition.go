package command

import (
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// command is a slash command, a subcommand or a message command.
type command struct {
	name string
	// localName is set for a message command, whose name Discord shows in each person's language.
	localName words.Key
	inDM      bool
	// anywhere says that it works with no table.
	anywhere bool
	options  []option
	run      handler
	subs     []command
	// buttons are those that do the same things as this command.
	buttons map[button.Verb]handler
}

func (c command) onMessage() bool { return c.localName != "" }

// definition describes a command, whose path is as in "scene_join". The catalogue
// has its description as command.PATH, and each option's as option.PATH.NAME or
// else option.any.NAME.
func (c command) definition(path string, others []*lang.Language) chat.Command {
	if c.onMessage() {
		_, names := inEachLanguage(words.Say(c.localName), others)
		return chat.Command{Name: c.name, OnMessage: true, Names: names}
	}
	// Discord installs a whole command for a user, so one subcommand that works anywhere is enough.
	isSub := strings.Contains(path, "_")
	anywhere := c.anywhere || slices.ContainsFunc(c.subs, func(sub command) bool { return sub.anywhere })
	d := chat.Command{Name: c.name, InDM: c.inDM, Anywhere: anywhere && !isSub}
	d.Description, d.Descriptions = inEachLanguage(words.Say(words.Key("command."+path)), others)
	for _, o := range c.options {
		about := words.Say(words.Key("option." + path + "." + o.Name))
		if !lang.English.Knows(about) {
			about = words.Say(words.Key("option.any." + o.Name))
		}
		o.Description, o.Descriptions = inEachLanguage(about, others)
		d.Options = append(d.Options, o.Option)
	}
	for _, sub := range c.subs {
		d.Subcommands = append(d.Subcommands, sub.definition(path+"_"+sub.name, others))
	}
	return d
}

// inEachLanguage words a description in English, and in the other languages by Discord's locales.
func inEachLanguage(about words.Phrase, others []*lang.Language) (string, map[string]string) {
	worded := map[string]string{}
	for _, l := range others {
		for _, locale := range l.Locales() {
			worded[locale] = l.Plain(about)
		}
	}
	return lang.English.Plain(about), worded
}

// sub defines a subcommand that works at a table.
func sub(name string, run handler, options ...option) command {
	return command{name: name, run: run, options: options}
}

func (c command) alsoInDM() command {
	c.inDM = true
	return c
}

func (c command) alsoAnywhere() command {
	c.anywhere = true
	return c
}

type option struct {
	chat.Option
	suggester suggester
}

func newOption(t chat.OptionType, name string) option {
	return option{Option: chat.Option{Name: name, Type: t}}
}

func text(name string) option    { return newOption(chat.StringOption, name) }
func integer(name string) option { return newOption(chat.IntegerOption, name) }
func boolean(name string) option { return newOption(chat.BooleanOption, name) }
func user(name string) option    { return newOption(chat.UserOption, name) }
func file(name string) option    { return newOption(chat.FileOption, name) }

func (o option) required() option {
	o.Required = true
	return o
}

func (o option) oneOf(values ...string) option {
	for _, v := range values {
		o.Choices = append(o.Choices, chat.Choice{Label: v, Value: v})
	}
	return o
}

func (o option) suggesting(s suggester) option {
	o.Suggested, o.suggester = true, s
	return o
}

func character(s suggester) option {
	return text("character").suggesting(s)
}

func reason() option { return text("for") }
