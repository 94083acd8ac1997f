package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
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

// Confidant is a player who has been told an entry, or could be.
type Confidant struct {
	User chat.UserID
	// Key stands for them in a menu. It is their character's id, if they have one here.
	Key sheet.ID
	// Label is for that menu, and Name for a sentence, which can mention someone who has no character.
	Label, Name words.Phrase
}

// Confidants returns the players who could be told an entry: first those who have been
// told it, even if they have no character now, and then those who play at this table.
func (p Pages) Confidants(e notebook.Entry) (confidants []Confidant) {
	players := p.Cast.Where(func(c *sheet.Character) bool { return !c.NPC && p.CharacterOf(c.Owner) == c })
	users := slices.Clone(e.Told)
	for _, c := range slices.Concat(players.Where(p.isRegular), players) {
		users = withEach(users, c.Owner)
	}
	for _, user := range users {
		if slices.Contains(p.ActingGMs(), user) {
			continue
		}
		who := Confidant{User: user, Key: sheet.IDFrom("told", user), Label: words.Say("name.a_player"), Name: words.Say("line.plain", user)}
		if c := p.CharacterOf(user); c != nil {
			who.Key, who.Label, who.Name = c.ID, words.Text(c.Name), words.Text(c.Name)
		}
		confidants = append(confidants, who)
	}
	return confidants[:min(len(confidants), notebook.MaxTold)]
}

// Tell shows a secret entry to those of its Confidants whose keys are given, and to none of the rest.
func (a Notebook) Tell(id notebook.ID, keys []sheet.ID) error {
	e, err := a.secret(id)
	if err != nil {
		return err
	}
	offered, was := a.Pages().Confidants(e), e.Told
	var told, untold []words.Phrase
	for _, c := range offered {
		switch chosen, knew := slices.Contains(keys, c.Key), slices.Contains(was, c.User); {
		case chosen && !knew:
			e.Told, told = withEach(e.Told, c.User), append(told, c.Name)
			a.Warnings = append(a.Warnings, Warning{To: c.User, Says: words.Say("notebook.told_you", a.placeFor(c.User), a.Pages().AsPosted(e))})
		case knew && !chosen:
			e.Told, untold = without(e.Told, c.User), append(untold, c.Name)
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
