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

// edgesUnder offers the edges of the trademarks that another option names or,
// until it names one, all of them.
func edgesUnder(option string) suggester {
	return fromSheet(func(r *request, who *sheet.Character) (names []string) {
		for _, t := range who.Trademarks {
			meant := func(text string) bool { return strings.HasPrefix(typed.Fold(t.Name), typed.Fold(text)) }
			if !r.has(option) || slices.ContainsFunc(typed.List(r.text(option)), meant) {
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

// inList completes the last item of a list with commas, and offers no name twice.
func inList(s suggester) suggester {
	return func(r *request, seen table.Seen) (choices []chat.Choice) {
		sofar := chat.Clean(r.text(r.Focused))
		before := sofar[:strings.LastIndex(sofar, ",")+1]
		taken := typed.List(before)
		for _, choice := range s(r, seen) {
			whole := strings.TrimSpace(before + " " + choice.Value)
			if sheet.Index(taken, choice.Value) < 0 && chat.Length(whole) <= chat.MaxChoiceText {
				choices, taken = append(choices, named(whole)...), append(taken, choice.Value)
			}
		}
		return choices
	}
}

func threats(_ *request, s table.Seen) []chat.Choice { return named(noir.Threats(s.Cast).Names()...) }
