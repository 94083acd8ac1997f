package journal

import (
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Summarise names what an action began with, and the reveal or ending that it
// led to. It is zero if every event is Incidental.
func Summarise(events []Event) words.Phrase {
	var first, outcome words.Phrase
	silent := false
	for _, e := range events {
		switch weight := shapeOf(e.Header().Type).Weight; {
		case weight == Incidental || !outcome.IsZero():
		case weight == Outcome:
			outcome = summaryOf(e)
		case first.IsZero():
			note, _ := e.(*Note)
			first, silent = summaryOf(e), note != nil && note.Silent
		}
	}
	if silent && !outcome.IsZero() {
		return outcome
	}
	return words.And(first, outcome)
}

func summaryOf(e Event) words.Phrase {
	if e.Header().Closed {
		return words.Say("undoes.secret")
	}
	return e.Summary()
}

func (*Anchor) Summary() words.Phrase     { return words.Say("undoes.other") }
func (*Say) Summary() words.Phrase        { return words.Say("undoes.other") }
func (*Roll) Summary() words.Phrase       { return words.Say("undoes.other") }
func (e *Screened) Summary() words.Phrase { return words.Say("undoes.screened", e.Name) }
func (*Crash) Summary() words.Phrase      { return words.Say("undoes.other") }
func (*Adrenaline) Summary() words.Phrase { return words.Say("undoes.other") }
func (e *Round) Summary() words.Phrase    { return words.Say("undoes.round", e.Round) }
func (e *Reveal) Summary() words.Phrase   { return words.Say("undoes.reveal", e.Round) }
func (e *Result) Summary() words.Phrase   { return words.Say("undoes.result", e.Scene) }
func (e *Save) Summary() words.Phrase     { return words.Say("undoes.save", e.Target) }
func (e *Attack) Summary() words.Phrase   { return words.Say("undoes.attack", e.Name, e.Target) }
func (e *Push) Summary() words.Phrase     { return words.Say("undoes.push", e.Name) }
func (e *Test) Summary() words.Phrase     { return words.Say("undoes.test", e.Name, e.Ability) }
func (e *Check) Summary() words.Phrase    { return words.Say("undoes.check", e.Name) }
func (e *Note) Summary() words.Phrase {
	if e.Blank() {
		return words.Say("undoes.secret")
	}
	return words.Say("undoes.note", words.Excerpt(e.Says, sheet.MaxText))
}

func (e *Call) Summary() words.Phrase {
	if e.Leap != "" {
		return words.Say("undoes.leap", e.Target)
	}
	return words.Say("undoes.call", e.Caller, e.Target)
}
