package command

import (
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/typed"
)

// These suggest what is on Hard City's sheets and board.

func trademarks() suggester {
	return fromSheet(func(_ *request, who *sheet.Character) []string { return who.TrademarkNames() })
}

func sceneTags(_ *request, s table.Seen) []chat.Choice { return named(s.Tags...) }

func hindrances(r *request, s table.Seen) []chat.Choice {
	burdens := fromSheet(func(r *request, who *sheet.Character) []string { return r.terms("condition", who.Burdens()) })
	return append(burdens(r, s), sceneTags(r, s)...)
}

// edges offers those of the trademarks that the trademark option names or,
// until it names one, all of them.
func edges() suggester {
	return fromSheet(func(r *request, who *sheet.Character) (names []string) {
		for _, t := range who.Trademarks {
			meant := func(text string) bool { return strings.HasPrefix(typed.Fold(t.Name), typed.Fold(text)) }
			if !r.has("trademark") || slices.ContainsFunc(typed.List(r.text("trademark")), meant) {
				names = append(names, t.Edges...)
			}
		}
		return names
	})
}

// injuriesWhere offers those of a character's injuries that pass a test.
func injuriesWhere(keep func(who *sheet.Character, at int) bool) suggester {
	return fromSheet(func(_ *request, who *sheet.Character) (names []string) {
		for at, name := range who.InjuryNames() {
			if keep(who, at) {
				names = append(names, name)
			}
		}
		return names
	})
}

func threats(_ *request, s table.Seen) []chat.Choice { return named(noir.Threats(s.Cast).Names()...) }
