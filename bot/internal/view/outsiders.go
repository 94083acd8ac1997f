package view

import (
	"regexp"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

var mentionOfUser = regexp.MustCompile(`<@(\d+)>`)

// WithoutOutsiders returns a public message that names, in place of mentioning,
// anyone whom a mention would add to a private thread. Users' own text can hold no mention.
func WithoutOutsiders(l *lang.Language, s table.Seen, m chat.Message) chat.Message {
	if !s.Private {
		return m
	}
	m.Pings = slices.DeleteFunc(slices.Clone(m.Pings), func(user chat.UserID) bool { return !s.MayMention(user) })
	m.Content = mentionOfUser.ReplaceAllStringFunc(m.Content, func(mention string) string {
		user := chat.UserID(strings.Trim(mention, "<@>"))
		if s.MayMention(user) {
			return mention
		}
		// No longer than the mention, so that the message still fits.
		name := l.Plain(s.Unmentioned(user))
		for {
			escaped := chat.Finish(string(l.Markup(words.Text(name))))
			if chat.Length(escaped) <= len(mention) {
				return escaped
			}
			name = chat.Cut(name, chat.Length(name)-1)
		}
	})
	return m
}
