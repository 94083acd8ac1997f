package view

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/hardcity"
)

func check(e *journal.Check) words.Phrase {
	result := hardcity.Judge(e.Action, e.Danger)
	heading := words.Key("check.heading")
	if e.Save {
		heading = "check.save_heading"
	}
	outcome := checkOutcome(result.Outcome, result.Boons, remainder(result))
	if e.Terms == journal.Withheld {
		outcome = checkOutcome(e.Outcome, e.Boons, words.Say("check.secret"))
	}
	var moxie words.Phrase
	if e.Moxie != nil {
		moxie = words.Say("check.moxie", *e.Moxie)
	}
	return words.Lines(
		words.Say(heading, e.Name, words.Reason(e.For)),
		words.If(e.Against != "", "check.against", e.Against),
		words.Say("check.action", faces(e.Action, result.Cancelled, e.ActionTags)),
		words.If(len(e.Danger) > 0, "check.danger", faces(e.Danger, result.Matched, e.DangerTags)),
		outcome,
		moxie,
	)
}

func checkOutcome(outcome hardcity.Outcome, boons int, why words.Phrase) words.Phrase {
	switch {
	case outcome == hardcity.Success && boons > 0:
		return words.Sentences(words.Say("check.boons", boons), why)
	case outcome == hardcity.Success:
		return words.Sentences(words.Say("check.success"), why)
	case outcome == hardcity.Partial:
		return words.Sentences(words.Say("check.partial"), why, words.Say("check.cost"))
	case outcome == hardcity.Failure:
		return words.Sentences(words.Say("check.failure"), why, words.Say("check.consequence"))
	}
	return words.Sentences(words.Say("check.botch"), why, words.Say("check.hard_consequence"))
}

// remainder says in words what the struck-out dice show, for those who hear
// the message or see it without its markup.
func remainder(result hardcity.Result) words.Phrase {
	var cancelled []int
	for i, face := range result.Action {
		if result.Cancelled[i] {
			cancelled = append(cancelled, face)
		}
	}
	switch {
	case result.Best == 0:
		return words.Say("check.all_cancelled")
	case len(cancelled) == 0:
		return words.Say("check.best", result.Best)
	}
	return words.Say("check.best_left", cancelled, result.Best)
}

// faces shows dice with their tags, and strikes out those that cancelled.
func faces(rolled []int, struck []bool, tags []string) words.Phrase {
	var shown []words.Phrase
	for i, face := range rolled {
		die := words.Say("line.bold", face)
		if struck[i] {
			die = words.Say("line.struck", face)
		}
		if i < len(tags) {
			die = words.Sentences(die, dieTag(chat.Cut(tags[i], sheet.MaxTag)))
		}
		shown = append(shown, die)
	}
	if len(tags) > 0 {
		return words.Dots(shown...)
	}
	return words.Sentences(shown...)
}

// dieTag words what gave a die. Jehu's own names are translated, and the standard conditions.
func dieTag(name string) words.Phrase {
	if slices.Contains(sheet.StandardConditions(), name) {
		return words.Term("condition", name)
	}
	return words.Term("die", name)
}

// WhomPanel asks whether a check's consequence is for its maker or for the threat.
func WhomPanel(l *lang.Language, s table.Seen, id button.ID) []chat.Message {
	p := page{lang: l}
	p.line("check.whom")
	var buttons []control
	for _, who := range []sheet.ID{id.Who, id.Target} {
		if c := s.Cast.Get(who); c != nil {
			buttons = append(buttons, control{words.Text(c.Name), chat.Blue, button.ID{Verb: id.Verb, Table: id.Table, Who: who}})
		}
	}
	p.buttons(append(buttons, cancelControl())...)
	return p.messages()
}
