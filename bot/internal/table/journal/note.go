package journal

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table/sheet"
)

// The types of Note.
const (
	TypeScene     Type = "scene"     // a lobby, its seats and its settings
	TypeCharacter Type = "character" // a sheet
	TypePool      Type = "pool"
	TypeNoir      Type = "noir"
	TypeGM        Type = "gm" // a correction, or who is GM
	TypeClock     Type = "clock"
	TypeTable     Type = "table"
	TypeLapse     Type = "lapse" // a save that will never be rolled
	TypeVeto      Type = "veto"
	TypeUndo      Type = "undo"
)

// Note is an event that one sentence tells in full.
type Note struct {
	Head
	// Text is plain, not markdown.
	Text string `json:"text"`

	// The rest is for the announcement, and is not kept.
	Markup chat.Markup   `json:"-"`
	Pings  []chat.UserID `json:"-"`
	// Silent is for what a card already shows. It is logged and not posted.
	Silent bool `json:"-"`
	// Ask, Injured and Crashed say which buttons go with it.
	Ask              int      `json:"-"`
	Injured, Crashed sheet.ID `json:"-"`
}

// Person is mentioned in an announcement, and named in the log.
type Person struct {
	ID   chat.UserID
	Name string
}

var unmark = strings.NewReplacer("**", "", "`", "")

// Note records an announcement, worded as by chat.Format. Users are given as
// a Person or a []Person, never as ids or in Markup.
func (l *Log) Note(t Type, format string, args ...any) *Note {
	marked, plain := slices.Clone(args), slices.Clone(args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case Person:
			marked[i], plain[i] = arg.ID, arg.Name
		case []Person:
			marked[i] = chat.List(arg, func(p Person) chat.Markup { return chat.Mention(p.ID) })
			plain[i] = chat.List(arg, func(p Person) string { return p.Name })
		case []string:
			plain[i] = chat.List(arg, func(s string) string { return s })
		case chat.Markup:
			plain[i] = chat.Unescape(arg)
		case []chat.Markup:
			plain[i] = chat.List(arg, chat.Unescape)
		case time.Time:
			plain[i] = arg.UTC().Format("2006-01-02 15:04 UTC")
		}
	}
	n := &Note{Text: fmt.Sprintf(unmark.Replace(format), plain...), Markup: chat.Format(format, marked...)}
	l.Add(t, n)
	return n
}

// Jot records a Note that is logged and not posted.
func (l *Log) Jot(t Type, format string, args ...any) { l.Note(t, format, args...).Silent = true }
