package picture

import (
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// description is alt text before it is made to fit.
type description struct {
	title    string
	scene    words.Phrase
	accounts []account
}

// account is what alt text says of one racer or feature.
type account struct {
	name string
	// phrase takes the name and then the figures.
	phrase  words.Key
	figures []any
	states  []words.Phrase
	// details are the first thing to go when room is short.
	details words.Phrase
}

func (d Driver) account(change int, phrase words.Key, figures ...any) account {
	a := account{name: d.Name, phrase: phrase, figures: figures}
	if d.Crashed || d.CrashedEarlier {
		a.states = append(a.states, words.Say("picture.alt.crashed"))
	}
	pool := words.Say("picture.alt.hidden_pool")
	if !d.Hidden {
		pool = words.Say("picture.alt.pool", d.Pool, d.Rating)
	}
	var moved words.Phrase
	if change != 0 {
		moved = words.Signed(change)
	}
	a.details = words.Commas(moved, words.Phrase{Key: moves[d.Move].alt}, pool)
	return a
}

func (a account) sentence(details bool, longestName int) words.Phrase {
	name := shorten(chat.Cut(chat.Clean(a.name), 100), func(s string) bool { return chat.Length(s) <= longestName })
	text := words.Commas(append([]words.Phrase{words.Say(a.phrase, append([]any{name}, a.figures...)...)}, a.states...)...)
	if details && !a.details.IsZero() {
		return words.Say("picture.alt.detailed", text, a.details)
	}
	return words.Say("picture.alt.brief", text)
}

// text fits everyone in: it drops the details, and then shortens the names.
func (d description) text(l *lang.Language) string {
	title := chat.Clean(d.title)
	say := func(details bool, longestName int) string {
		parts := []words.Phrase{words.If(title != "", "picture.alt.title", title), d.scene}
		for _, a := range d.accounts {
			parts = append(parts, a.sentence(details, longestName))
		}
		return l.Plain(words.Sentences(parts...))
	}
	text := say(true, 64)
	for longest := 64; longest >= 8 && chat.Length(text) > chat.MaxAltText; longest -= 4 {
		text = say(false, longest)
	}
	return chat.Cut(text, chat.MaxAltText)
}
