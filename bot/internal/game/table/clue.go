package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
)

// KnownClues lists the campaign's clues, and then the table's own.
func (o *Open) KnownClues() []string {
	if o.campaign == nil {
		return o.Clues
	}
	return slices.Concat(o.campaign.Clues, o.Clues)
}

// Clue keeps a clue, in the campaign unless this is a private thread, or removes one.
func (a Board) Clue(text string, remove bool) error {
	shared := a.campaign != nil && !a.Private
	if !remove {
		list := &a.Clues
		if shared {
			list = &a.campaign.Clues
		} else if a.campaign != nil {
			a.KeptHere.Clue = chat.Clean(a.Unmention(text))
		}
		err := noir.AddClues(list, a.Unmention(text))
		a.Log.Note(journal.TypeNoir, "clue.new", a.Unmention(text))
		return err
	}
	if len(a.KnownClues()) == 0 {
		return refusal.Unknown.Say("clue.none")
	}
	at, err := typed.Match("noun.clue", strings.TrimSuffix(text, "…"), a.KnownClues())
	if err := cmp.Or(a.CheckGMIfAny("deed.remove_clue"), err); err != nil {
		return err
	}
	clue := a.KnownClues()[at]
	a.Clues = without(a.Clues, clue)
	if a.campaign != nil {
		a.campaign.Clues = without(a.campaign.Clues, clue)
	}
	a.Log.Note(journal.TypeNoir, "clue.gone", a.actor(), clue)
	return nil
}
