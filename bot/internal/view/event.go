package view

import (
	"cmp"
	"fmt"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// event tells one event, with no buttons, pings or link.
func (p *page) event(event journal.Event) {
	switch e := event.(type) {
	case *journal.Anchor:
		p.put(anchor(e.Link))
	case *journal.Note:
		p.put(words.Sentences(e.Says, e.Postscript))
	case *journal.Say:
		p.put(said(e.Name, e.Narration))
	case *journal.Round:
		p.line("event.round", e.Round)
	case *journal.Reveal:
		p.reveal(e)
	case *journal.Result:
		p.put(verdict(e))
		p.gap()
		p.put(standings(e))
	case *journal.Adrenaline:
		p.put(pools(e))
	case *journal.Call:
		p.put(call(e))
	case *journal.Save:
		p.put(save(e))
	case *journal.Crash:
		p.put(words.Lines(words.If(e.Thrown, "event.thrown", e.Name), words.If(!e.Thrown, "event.crash", e.Name), wounds(e.Wounds)))
	case *journal.Attack:
		p.put(words.Sentences(words.Say("event.attack", e.Name, e.Target, words.Term("weapon", e.Weapon), shot(e)), healthAfter(e.Wound)))
	case *journal.Push:
		p.put(push(e))
	case *journal.Test:
		p.put(test(e))
	case *journal.Roll:
		p.put(diceRoll(e))
	case *journal.Screened:
		p.line("event.screened", e.Name)
		if e.Behind() != nil {
			p.event(e.Behind())
		}
	case *journal.Check:
		p.put(check(e))
	case journal.OwnEvent:
		if e.Header().Closed {
			p.line("event.closed")
		} else {
			p.put(e.Tell())
		}
	default:
		panic(fmt.Errorf("view: nothing tells a %T", e))
	}
}

// anchor is the small print that fixes the rolls to come.
func anchor(link string) words.Phrase { return words.If(link != "", "event.anchor", words.Code(link)) }

func call(e *journal.Call) words.Phrase {
	switch {
	case e.Leap != "":
		return words.Say("event.leap", e.Target, e.Leap)
	case e.Forced:
		return words.Say("event.endangered", []string{e.Target}, hazard(e.Hazard))
	}
	return words.Say("event.call", e.Caller, e.Target, hazard(e.Hazard))
}

// hazard ends a clause with what a save is against, if that was given.
func hazard(text string) words.Phrase { return words.If(text != "", "event.hazard", text) }

// figure shows a number, unless it is withheld.
func figure(n int, s journal.Secrecy) words.Phrase {
	if s == journal.Withheld {
		return words.Literal("?")
	}
	return words.Number(n)
}

func trial(t journal.Trial) words.Phrase {
	return words.Say("event.trial", t.Die, t.Spend, t.Die+t.Spend, figure(t.Difficulty, t.Terms), words.Aside(words.If(t.Hurt, "penalty.hurt")))
}

func test(e *journal.Test) words.Phrase {
	told := words.Key("event.test_failed")
	if e.Passed() {
		told = "event.test_passed"
	}
	margin := words.Signed(e.Margin)
	if e.Terms == journal.Withheld {
		margin = figure(0, e.Terms)
	}
	return words.Lines(words.Say(told, e.Name, e.Ability, words.Reason(e.For), trial(e.Trial), margin), words.If(e.Spend > 0 && e.Sheet != journal.Withheld, "event.pool_left", e.Pool, e.Ability))
}

func pools(e *journal.Adrenaline) words.Phrase {
	var lines []words.Phrase
	for _, pool := range e.Pools {
		if e.Round > 0 {
			lines = append(lines, poolLine(pool, everything))
		} else {
			lines = append(lines, words.Say("event.adrenaline", pool.Name, e.Skill, e.Speed, poolDice(pool, everything)))
		}
	}
	return words.Lines(lines...)
}

func save(e *journal.Save) words.Phrase {
	var how words.Phrase
	switch {
	case e.Trial != nil:
		how = words.Say("save.by_test", e.Trial.Ability, trial(*e.Trial))
	case e.Kind == journal.ByDice:
		how = saveByDice(e)
	case e.Kind == journal.ByWord && !e.Defaulted:
		how = words.Say("save.by_word")
	}
	told := words.Key("save.failed")
	switch {
	case e.Partial:
		told = "save.partial"
	case e.Passed:
		told = "save.passed"
	}
	return words.Sentences(words.Say(told, e.Target, words.Aside(words.If(e.Defaulted, "save.no_answer")), how), words.If(e.Cost == journal.SetBack, "save.setback"),
		words.If(e.Cost == journal.LostAttack, "save.lost_attack"))
}

// volley tells several attacks on one target, and what they add up to.
func volley(attacks []*journal.Attack) words.Phrase {
	lines := []words.Phrase{words.Say("event.volley", attacks[0].Target)}
	var last *journal.Wound
	for _, e := range attacks {
		lines, last = append(lines, words.Say("event.volley_shot", e.Name, shot(e))), cmp.Or(e.Wound, last)
	}
	return words.Lines(append(lines, follows(healthAfter(last)))...)
}

func shot(e *journal.Attack) words.Phrase {
	switch w := e.Wound; {
	case w == nil:
		return words.Say("event.miss", trial(e.Trial))
	case w.Armor > 0:
		return words.Say("event.hit_armor", trial(e.Trial), w.Die, words.If(w.Modifier != 0, "event.hit_armor_modifier", words.Signed(w.Modifier)), w.Armor, w.Damage)
	case w.Modifier == 0:
		return words.Say("event.hit", trial(e.Trial), w.Die)
	default:
		return words.Say("event.hit_modified", trial(e.Trial), w.Die, words.Signed(w.Modifier), w.Damage)
	}
}

func healthAfter(w *journal.Wound) words.Phrase {
	if w == nil {
		return words.Phrase{}
	}
	return words.Sentences(words.If(w.Sheet != journal.Withheld, "event.health", words.Number(w.Health)), harmAfter(*w))
}

// harmAfter is a wound's result in words, which is all that is told of a hidden NPC's.
func harmAfter(w journal.Wound) words.Phrase {
	if harm := sheet.HarmWords(w.Health, w.NPC, w.Out); !harm.IsZero() || w.Sheet != journal.Withheld {
		return harm
	}
	return words.Say("harm.standing")
}

func push(e *journal.Push) words.Phrase {
	if e.Die >= e.Push {
		return words.Say("event.push_passed", e.Name, e.Die, e.Push, figure(e.Refresh, e.Sheet))
	}
	return words.Say("event.push_failed", e.Name, e.Die, e.Push)
}

// Event tells one event, with no buttons.
func Event(l *lang.Language, e journal.Event) []chat.Message {
	p := page{lang: l}
	p.event(e)
	return p.messages()
}

// Rolls tells the actor's private rolls.
func Rolls(l *lang.Language, events []journal.Event) []chat.Message {
	p := page{lang: l}
	for _, e := range events {
		p.event(e)
	}
	p.put(words.If(events[0].Header().Type != journal.TypeScreened, "event.private"))
	return p.messages()
}

// RollsWithoutTable tells rolls that were made where there is no table.
func RollsWithoutTable(l *lang.Language, rolls []journal.Event, remarks []words.Phrase) []chat.Message {
	p := page{lang: l}
	for _, e := range rolls {
		p.event(e)
	}
	p.put(words.Lines(remarks...))
	p.line("anywhere.unchained")
	return p.messages()
}
