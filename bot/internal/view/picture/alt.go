package picture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/chat"
)

// description is alt text before it is made to fit.
type description struct {
	title, scene string
	accounts     []account
}

// account is what alt text says of one racer or feature.
type account struct {
	name string
	// phrase is a format that takes the name and then the figures.
	phrase  string
	figures []any
	states  []string
	// details are the first thing to go when room is short.
	details []string
}

func (d Driver) account(change int, phrase string, figures ...any) account {
	a := account{name: d.Name, phrase: phrase, figures: figures}
	if d.Crashed || d.CrashedEarlier {
		a.states = append(a.states, altCrashed)
	}
	pool := altHiddenPool
	if !d.Hidden {
		pool = fmt.Sprintf(altPool, d.Pool, d.Rating)
	}
	a.details = slices.DeleteFunc([]string{signed(change), moves[d.Move].alt, pool}, func(s string) bool { return s == "" })
	return a
}

func (a account) sentence(details bool, longestName int) string {
	name := shorten(chat.Cut(chat.Clean(a.name), 100), func(s string) bool { return chat.Length(s) <= longestName })
	text := fmt.Sprintf(a.phrase, append([]any{name}, a.figures...)...)
	text = strings.Join(append([]string{text}, a.states...), ", ")
	if details && len(a.details) > 0 {
		text += " (" + strings.Join(a.details, ", ") + ")"
	}
	return text + "."
}

// text fits everyone in: it drops the details, and then shortens the names.
func (d description) text() string {
	if title := chat.Clean(d.title); title != "" {
		d.scene = fmt.Sprintf(altTitle, title) + " " + d.scene
	}
	say := func(details bool, longestName int) string {
		parts := []string{d.scene}
		for _, a := range d.accounts {
			parts = append(parts, a.sentence(details, longestName))
		}
		return strings.Join(parts, " ")
	}
	text := say(true, 64)
	for longest := 64; longest >= 8 && chat.Length(text) > chat.MaxAltText; longest -= 4 {
		text = say(false, longest)
	}
	return chat.Cut(text, chat.MaxAltText)
}
