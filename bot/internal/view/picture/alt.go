package picture

import (
	"fmt"
	"strings"

	"github.com/jehu/jehu/bot/internal/chat"
)

// account is what alt text says of one racer.
type account struct {
	name, state string
	// detail is the first thing to go when room is short.
	detail string
}

func (d Driver) account(place string, change int) account {
	a := account{name: d.Name, state: place}
	if d.Crashed || d.CrashedEarlier {
		a.state += ", crashed"
	}
	for _, detail := range []string{signed(change), d.Move} {
		if detail != "" {
			a.detail += detail + ", "
		}
	}
	a.detail += fmt.Sprintf("pool %d of %d", d.Pool, d.Rating)
	return a
}

// describe fits everyone in: it drops the details, and then shortens the names.
func describe(title, scene string, racers []account) string {
	if title = chat.Clean(title); title != "" {
		scene = "“" + title + "”. " + scene
	}
	say := func(details bool, longestName int) string {
		parts := []string{scene}
		for _, a := range racers {
			part := chat.Cut(chat.Clean(a.name), longestName) + " " + a.state
			if details && a.detail != "" {
				part += " (" + a.detail + ")"
			}
			parts = append(parts, part+".")
		}
		return strings.Join(parts, " ")
	}
	text := say(true, 64)
	for longest := 64; longest >= 8 && chat.Length(text) > chat.MaxAltText; longest -= 4 {
		text = say(false, longest)
	}
	return text
}
