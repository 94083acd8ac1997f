package discord

import (
	"regexp"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// runnable holds each command that can be run, by its full name, such as
// "/scene status". Its ids are this application's, so they are filled in at
// sending, and never stored.
type runnable map[string]*definition // the top-level command's id, and where it is offered

func newRunnable(registered []definition) runnable {
	all := runnable{}
	var add func(name string, d definition, top *definition)
	add = func(name string, d definition, top *definition) {
		if len(d.Options) == 0 || d.Options[0].Type > int(discordgo.ApplicationCommandOptionSubCommandGroup) {
			all[name] = top
			return
		}
		for _, sub := range d.Options {
			add(name+" "+sub.Name, sub, top)
		}
	}
	for _, d := range registered {
		if d.ID != "" {
			add("/"+d.Name, d, &definition{ID: d.ID, Contexts: d.Contexts, IntegrationTypes: d.IntegrationTypes})
		}
	}
	return all
}

// spans finds code spans and commands' mentions, and passes over what is
// escaped or in a code block.
var spans = regexp.MustCompile("(?s)\\\\.|```.*?```|``.*?``|`[^`]*`|</[^:<>`]+:\\d+>")

// clickable makes a mention of each code span that is exactly a command which is
// offered in a place, for as long as the message has room.
func (c *Client) clickable(m chat.Message, in chat.Place) chat.Message {
	commands := c.commands.Load()
	if commands == nil || !strings.Contains(m.Content, "`/") {
		return m
	}
	room := chat.MaxContent - chat.Length(m.Content)
	m.Content = spans.ReplaceAllStringFunc(m.Content, func(span string) string {
		name := span[1 : len(span)-1]
		d := (*commands)[name]
		if span[0] != '`' || d == nil || !d.offeredIn(in) || room <= len(d.ID) {
			return span
		}
		room -= len(d.ID) + 1
		return "<" + name + ":" + d.ID + ">"
	})
	return m
}

func (d *definition) offeredIn(p chat.Place) bool {
	if p.Foreign {
		return slices.Contains(d.IntegrationTypes, userInstall)
	}
	return !p.DM() || slices.Contains(d.Contexts, inBotDM)
}

// unclickable undoes clickable.
func unclickable(content string) string {
	return spans.ReplaceAllStringFunc(content, func(span string) string {
		if name, _, _ := strings.Cut(span[1:], ":"); span[0] == '<' {
			return "`" + name + "`"
		}
		return span
	})
}
