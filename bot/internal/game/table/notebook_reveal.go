package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// These show a secret entry to players: to the whole table, or to a few.

// secret returns a stored entry that a GM has yet to reveal here.
func (a Notebook) secret(id notebook.ID) (notebook.Entry, error) {
	shown, err := a.Pages().KnownEntry(id)
	if err := cmp.Or(a.CheckGM("deed.reveal_entry"), err); err != nil {
		return shown, err
	}
	if !shown.Secret {
		return shown, refusal.Stale.Say("notebook.open_already", shown.Name)
	}
	stored, _ := a.Pages().bookWith(id).Entry(id)
	return stored, nil
}

// Reveal posts a secret entry, and puts it in the players' notebook.
func (a Notebook) Reveal(id notebook.ID) error {
	e, err := a.secret(id)
	if err != nil {
		return err
	}
	onlyHere := a.open(e)
	if onlyHere {
		a.tell("notebook.revealed_here")
	}
	a.post(journal.Revealed, []string{a.actor()}, e)
	return nil
}

// open lets the table's players read a stored entry. What a private thread learns of
// the campaign's notebook stays unknown outside it, and open reports whether that is so.
func (a Notebook) open(e notebook.Entry) (onlyHere bool) {
	if e.Secret && a.Private && !a.Book.Has(e.ID) {
		present := slices.DeleteFunc(slices.Clone(a.RevealedHere), func(id notebook.ID) bool { return !a.campaign.Notebook().Has(id) })
		a.RevealedHere = withEach(present, e.ID)
		return true
	}
	e.Secret, e.Told = false, nil
	a.Pages().bookWith(e.ID).Put(e)
	return false
}

// Confidants returns one character of each player who could be told an entry: first
// those who have been told it, and then those who play at this table.
func (p Pages) Confidants(e notebook.Entry) sheet.Cast {
	players := p.Cast.Where(func(c *sheet.Character) bool {
		return !c.NPC && !slices.Contains(p.ActingGMs(), c.Owner) && p.CharacterOf(c.Owner) == c
	})
	told := players.Where(func(c *sheet.Character) bool { return slices.Contains(e.Told, c.Owner) })
	ordered := withEach(withEach(told, players.Where(p.isRegular)...), players...)
	return ordered[:min(len(ordered), notebook.MaxTold)]
}

// Tell shows a secret entry to the players of some of its Confidants, and to none of the rest.
func (a Notebook) Tell(id notebook.ID, characters []sheet.ID) error {
	e, err := a.secret(id)
	if err != nil {
		return err
	}
	offered, was := a.Pages().Confidants(e), e.Told
	var told, untold []string
	for _, c := range offered {
		switch chosen, knew := slices.Contains(characters, c.ID), slices.Contains(was, c.Owner); {
		case chosen && !knew:
			e.Told, told = withEach(e.Told, c.Owner), append(told, c.Name)
			a.Warnings = append(a.Warnings, Warning{To: c.Owner, Says: words.Say("notebook.told_you", a.placeFor(c.Owner), a.Pages().AsPosted(e))})
		case knew && !chosen:
			e.Told, untold = without(e.Told, c.Owner), append(untold, c.Name)
		}
	}
	if len(told)+len(untold) == 0 {
		return nil
	}
	a.Pages().bookWith(id).Put(e)
	says := words.Sentences(words.If(len(told) > 0, "notebook.tells", e.Name, told), words.If(len(untold) > 0, "notebook.untells", e.Name, untold))
	a.record(true, says)
	return refusal.Range("what.told", len(e.Told), 0, notebook.MaxTold)
}
