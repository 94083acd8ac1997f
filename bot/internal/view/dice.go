package view

import (
	"strings"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/text/formula"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// diceRoll tells a roll of any dice. One that is repeated has a line for each time.
func diceRoll(e *journal.Roll) words.Phrase {
	f, outcome, ok := journal.Replay(e.Formula, e.Faces)
	if !ok {
		return words.Say("event.roll", e.Name, words.Code(e.Formula), words.Reason(e.For), bareFaces(e.Faces))
	}
	var results []words.Phrase
	for _, r := range outcome.Results {
		results = append(results, words.Dots(working(r), words.If(r.Passed, "event.roll_passed"), words.If(f.Aim != "" && !r.Passed, "event.roll_failed")))
	}
	cutShort := words.If(outcome.CutShort, "roll.cut_short", len(outcome.Faces))
	if len(results) == 1 {
		return words.Lines(words.Say("event.roll", e.Name, words.Code(e.Formula), words.Reason(e.For), results[0]), cutShort)
	}
	lines := []words.Phrase{words.Say("roll.repeated", e.Name, words.Code(e.Formula), words.Reason(e.For))}
	for _, result := range results {
		lines = append(lines, words.Say("line.item", result))
	}
	return words.Lines(append(lines, cutShort)...)
}

// saveByDice ends a save's sentence with its dice and their total.
func saveByDice(e *journal.Save) words.Phrase {
	result := bareFaces(e.Faces)
	if _, outcome, ok := journal.Replay(e.DiceWords(), e.Faces); ok {
		result = working(outcome.Results[0])
	}
	return words.Say("save.by_dice", journal.DicePhrase(e.DiceWords()), result)
}

// bareFaces is for dice that don't fit their formula, as in a log that was edited and imported.
func bareFaces(faces []int) words.Phrase { return words.Commas(faces...) }

// working shows a result's arithmetic, and then names the dice that are not in it.
func working(r formula.Result) words.Phrase {
	total := words.Say("line.bold", words.Number(r.Total))
	switch {
	case r.Counted:
		total = words.Say("roll.successes", r.Total)
	case strings.Contains(r.Working, " ") || r.Rounded:
		total = words.Say("roll.comes_to", r.Working, total)
	case r.Dropped != nil || r.Rerolled != nil || r.Replaced != nil:
		total = words.Say("roll.kept_alone", total) // so that it isn't heard as one of the other dice
	}
	others := words.Semicolons(
		words.If(r.Rounded, "roll.rounded"),
		words.If(r.Hits != nil, "roll.hits", words.Commas(r.Hits...)),
		words.If(r.Misses != nil, "roll.misses", words.Commas(r.Misses...)),
		words.If(r.Rerolled != nil, "roll.rerolled", words.Commas(r.Rerolled...)),
		words.If(r.Replaced != nil, "roll.replaced", words.Commas(r.Replaced...)),
		words.If(r.Dropped != nil, "roll.dropped", words.Commas(r.Dropped...)),
	)
	if others.IsZero() {
		return total
	}
	return words.Say("roll.with_others", total, others)
}
