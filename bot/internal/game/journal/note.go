package journal

import (
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/words"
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
	// Says is the sentence. Text is its plain wording as it was first told,
	// which is all that an export or an older version's entry has.
	Says words.Phrase `json:"says,omitzero" players:"read"`
	Text string       `json:"text" players:"read"`
	// Public and PublicText are the same for players, where the note is a Secret.
	Secrecy    Secrecy      `json:"secrecy,omitempty" players:"read"`
	Public     words.Phrase `json:"public,omitzero"`
	PublicText string       `json:"public_text,omitempty"`

	// Story is the part that it has in a story. Only an export, which lacks Says, needs to state that.
	Story string `json:"story,omitempty" players:"read"`

	// The rest is for the announcement, and is not kept.
	Postscript words.Phrase  `json:"-" players:"read"`
	Pings      []chat.UserID `json:"-" players:"read"`
	// Silent is for what a card already shows. It is logged and not posted.
	Silent bool `json:"-" players:"read"`
	// These add buttons: to bring characters into the cast, to join a campaign, to take a pregen, to roll a GM's request,
	// to place an injury, to make last calls after a crash, and to take a driver's wheel.
	Bring, Join, Pregens    bool     `json:"-" players:"read"`
	Ask                     int      `json:"-" players:"read"`
	Injured, Crashed, Wheel sheet.ID `json:"-" players:"read"`
	// Turn adds the button that answers that turn, and Owed the one that waves off every consequence.
	Turn int  `json:"-" players:"read"`
	Owed bool `json:"-" players:"read"`
}

// Note records an announcement, as words.Say makes a phrase. Users are given as
// a words.Person, so that the log has a name for them.
func (l *Log) Note(t Type, key words.Key, args ...any) *Note {
	return l.Announce(t, words.Say(key, args...))
}

// Announce is Note for a phrase that is already made.
func (l *Log) Announce(t Type, says words.Phrase) *Note {
	n := &Note{Says: says}
	l.Add(t, n)
	return n
}

// NoteSilently records a Note that is logged and not posted.
func (l *Log) NoteSilently(t Type, key words.Key, args ...any) *Note {
	n := l.Note(t, key, args...)
	n.Silent = true
	return n
}
