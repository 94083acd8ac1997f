package command

import (
	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
)

// command is a slash command or a subcommand.
type command struct {
	name, about string
	inDM        bool
	options     []option
	run         handler
	subs        []command
	// buttons are those that do the same things as this command.
	buttons map[button.Verb]handler
}

func (c command) definition() chat.Command {
	d := chat.Command{Name: c.name, Description: c.about, InDM: c.inDM}
	for _, o := range c.options {
		d.Options = append(d.Options, o.Option)
	}
	for _, sub := range c.subs {
		d.Subcommands = append(d.Subcommands, sub.definition())
	}
	return d
}

// sub defines a subcommand that works at a table.
func sub(name, about string, run handler, options ...option) command {
	return command{name: name, about: about, run: run, options: options}
}

func (c command) alsoInDM() command {
	c.inDM = true
	return c
}

type option struct {
	chat.Option
	suggester suggester
}

func newOption(t chat.OptionType, name, about string) option {
	return option{Option: chat.Option{Name: name, Description: about, Type: t}}
}

func text(name, about string) option    { return newOption(chat.StringOption, name, about) }
func integer(name, about string) option { return newOption(chat.IntegerOption, name, about) }
func boolean(name, about string) option { return newOption(chat.BooleanOption, name, about) }
func user(name, about string) option    { return newOption(chat.UserOption, name, about) }
func file(name, about string) option    { return newOption(chat.FileOption, name, about) }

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

// character is the option that most commands end with.
func character(s suggester) option {
	return text("character", "Who, if not your active character").suggesting(s)
}

func reason() option { return text("for", "What it is for") }
