package command

import (
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
)

// These find the table that is meant by someone who is not at it.

// seatedTables returns the caller's tables at which they have a seat in an open
// scene, the familiar ones first.
func seatedTables(r *request) ([]table.Seen, error) {
	tables, err := r.Referee.TablesOf(r.ctx, r.User)
	slices.SortStableFunc(tables, familiarFirst)
	return slices.DeleteFunc(tables, func(s table.Seen) bool { return len(s.MySeats()) == 0 }), err
}

// familiarFirst orders tables so that no stranger can push someone's own down a list.
func familiarFirst(a, b table.Seen) int {
	switch {
	case a.Familiar == b.Familiar:
		return 0
	case a.Familiar:
		return -1
	}
	return 1
}

// namedTables returns the one that the table option names, or else all the seatedTables.
func namedTables(r *request) ([]table.Seen, error) {
	tables, err := seatedTables(r)
	if err != nil || !r.has("table") {
		return tables, err
	}
	seen, err := matchTable(r.text("table"), tables)
	return []table.Seen{seen}, err
}

// guessTable points suggestions at the table that an order would go to.
func guessTable(r *request) {
	if r.Place.DM() || r.has("table") {
		if tables, err := namedTables(r); err == nil && len(tables) == 1 {
			r.table = tables[0].Channel
		}
	}
}

func playingTables(r *request, _ table.Seen) []chat.Choice {
	tables, _ := seatedTables(r) // a suggestion can do without, and the command will report it
	return tableChoices(tables)
}

func tableChoices(tables []table.Seen) (choices []chat.Choice) {
	for _, s := range tables {
		choices = append(choices, chat.Choice{Label: tableLabel(s), Value: string(s.Channel)})
	}
	return choices
}

func tableLabel(s table.Seen) string {
	if s.Scene.Live() {
		return chat.Cut("#"+s.Name+" · "+s.Scene.Name, chat.MaxChoiceText)
	}
	return chat.Cut("#"+s.Name, chat.MaxChoiceText)
}

// matchTable finds a table by its id or link, its channel's name or its scene's.
func matchTable(text string, tables []table.Seen) (table.Seen, error) {
	var labels []string
	var exact []table.Seen
	for _, s := range tables {
		if strings.Trim(text, "<#>") == string(s.Channel) {
			return s, nil
		}
		if name := typed.Fold(text); name == typed.Fold(s.Name) || name == typed.Fold(tableLabel(s)) || (s.Scene.Live() && name == typed.Fold(s.Scene.Name)) {
			exact = append(exact, s)
		}
		labels = append(labels, tableLabel(s))
	}
	switch {
	case len(exact) == 1:
		return exact[0], nil
	case len(exact) > 1:
		return table.Seen{}, refusal.Ambiguous.Say("dm.several_tables", text)
	}
	at, err := typed.Match("noun.table", text, labels)
	if err != nil {
		return table.Seen{}, err
	}
	return tables[at], nil
}
