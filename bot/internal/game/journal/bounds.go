package journal

import (
	"encoding/json"

	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/formula"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

const (
	// MaxEntry is the most bytes in an entry, written without spaces.
	MaxEntry = 512 << 10
	// mostDice is more than a round's adrenaline, at a full pool for every seat.
	// It bounds that round's saves too, and is as many as any formula rolls.
	mostDice = formula.MaxRolled
	// longestNote is as much as a command's option holds.
	longestNote = 6000
)

// Bounds returns the limits of an entry from a file, which nothing written in play
// exceeds. Lists may be as long as a cast. Text gets twice the room that may be
// typed, since folding a name can lengthen it that far.
func Bounds() typed.Bounds {
	return typed.Bounds{
		Items: sheet.MaxCharacters, Characters: 2 * sheet.MaxText,
		MoreItems:      map[string]int{"rolled": mostDice, "dice": mostDice, "saves": mostDice, "recap": mostDice},
		MoreCharacters: map[string]int{"text": longestNote, "public_text": longestNote, "narration": 2 * sheet.MaxKeptPost, "notes": 2 * sheet.MaxNotes},
	}
}

var entryBounds = Bounds()

// bounded returns a stored entry as it is, unless it is out of bounds, as one
// that an older version imported can be. A note then stands in for it.
func bounded(entry []byte) ([]byte, error) {
	if len(entry) <= MaxEntry && refusal.As(entryBounds.Check(entry)) == nil {
		return entry, nil
	}
	note := Note{Says: words.Say("log.oversize")}
	head := struct {
		Seq    *int64 `json:"seq"`
		At     any    `json:"at"`
		Undone *bool  `json:"undone"`
	}{&note.Seq, &note.At, &note.Undone}
	if err := json.Unmarshal(entry, &head); err != nil {
		return nil, err
	}
	note.Type = TypeTable
	return json.Marshal(note)
}
