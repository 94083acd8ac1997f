package noir

import (
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// longestList leaves room to type in a form's field, which holds 4,000 characters.
const longestList = 3500

// ListTrademarks writes a sheet's trademarks as a form takes them. Those that the
// form has no room for are returned apart, and Revise leaves them on the sheet.
func ListTrademarks(c *sheet.Character) (list string, unlisted []sheet.Trademark) {
	for i, t := range c.Trademarks {
		line := t.Name
		if len(t.Edges) > 0 {
			line += ": " + strings.Join(t.Edges, ", ")
		}
		if chat.Length(list+line) > longestList {
			return strings.TrimSpace(list), c.Trademarks[i:]
		}
		list += line + "\n"
	}
	return strings.TrimSpace(list), nil
}

// Revise rewrites a Hard City sheet from its form, but for the name, and announces each change.
func (p Play) Revise(ref sheet.Ref, d Detective) error {
	c, err := p.Character(ref)
	if err != nil {
		return err
	}
	old := c.Clone()
	if err := p.write(c, d); err != nil {
		return err
	}
	changes := trademarkChanges(old, c)
	for _, flaw := range missingFrom(c.Flaws, old.Flaws) {
		changes = append(changes, words.Say("noir.loses_flaw", flaw))
	}
	for _, flaw := range missingFrom(old.Flaws, c.Flaws) {
		changes = append(changes, words.Say("noir.flaw", flaw))
	}
	if c.Grit != old.Grit {
		changes = append(changes, words.Sentences(words.Say("noir.grit", c.Grit), placed(c, old.Unplaced)))
	}
	if c.Moxie != old.Moxie || c.RestedMoxie() != old.RestedMoxie() {
		changes = append(changes, words.Say("noir.moxie", c.Moxie))
	}
	for _, change := range changes {
		p.Log.Note(journal.TypeNoir, "noir.change", c.Name, change).About(c, words.Phrase{})
	}
	if c.TakenOut != old.TakenOut {
		p.Log.Announce(journal.TypeNoir, SeenOutOrBack(c, old.TakenOut)).Naming(c)
	}
	return nil
}

func trademarkChanges(old, now *sheet.Character) (changes []words.Phrase) {
	for _, name := range missingFrom(now.TrademarkNames(), old.TrademarkNames()) {
		changes = append(changes, words.Say("noir.loses_trademark", name))
	}
	for _, t := range now.Trademarks {
		var oldEdges []string
		at := slices.Index(old.TrademarkNames(), t.Name)
		if at >= 0 {
			oldEdges = old.Trademarks[at].Edges
		}
		if lost := missingFrom(t.Edges, oldEdges); len(lost) > 0 {
			changes = append(changes, words.Say("noir.loses_edges", lost, t.Name))
		}
		if len(missingFrom(oldEdges, t.Edges)) > 0 {
			changes = append(changes, words.Say("noir.trademark_edges", t.Name, t.Edges))
		} else if at < 0 {
			changes = append(changes, words.Say("noir.trademark", t.Name))
		}
	}
	return changes
}

// missingFrom returns those of the names that a list lacks.
func missingFrom(list, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(list, name) })
}
