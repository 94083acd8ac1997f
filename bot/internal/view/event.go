package view

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/view/lang"
	"github.com/jehu/jehu/bot/internal/words"
)

// shownLink is how many digits stand for a link that a later one vouches for.
const shownLink = 8

// event tells one event, with no buttons, pings or link.
func (p *page) event(event journal.Event) {
	switch e := event.(type) {
	case *journal.Anchor:
		p.line("event.anchor", words.Code(e.Link))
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
		p.line("event.call", e.Caller, e.Target, hazard(e.Hazard))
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
	case *journal.Check:
		p.put(check(e))
	}
}

// links shows where open dice came from. The last is whole, and hashes back
// to all the others.
func links(all ...string) words.Phrase {
	var shown []words.Phrase
	for i, link := range all {
		if i < len(all)-1 {
			link = link[:min(len(link), shownLink)]
		}
		if link != "" {
			shown = append(shown, words.Code(link))
		}
	}
	return words.If(len(shown) > 0, "event.links", words.Sentences(shown...))
}

// hazard ends a clause with what a save is against, if that was given.
func hazard(text string) words.Phrase { return words.If(text != "", "event.hazard", text) }

func trial(t journal.Trial) words.Phrase {
	return words.Say("event.trial", t.Die, t.Spend, t.Die+t.Spend, t.Difficulty, aside(words.If(t.Hurt, "penalty.hurt")))
}

func test(e *journal.Test) words.Phrase {
	told := words.Key("event.test_failed")
	if e.Passed() {
		told = "event.test_passed"
	}
	return words.Lines(words.Say(told, e.Name, e.Ability, words.Reason(e.For), trial(e.Trial), words.Signed(e.Margin)), words.If(e.Spend > 0, "event.pool_left", e.Pool, e.Ability))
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
		how = words.Say("save.by_dice", e.Throw, sum(e.Faces, e.Throw.Bonus))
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
	return words.Sentences(words.Say(told, e.Target, aside(words.If(e.Defaulted, "save.no_answer")), how), words.If(e.Cost == journal.SetBack, "save.setback"))
}

// sum shows dice and a bonus adding up.
func sum(faces []int, bonus int) words.Phrase {
	total, terms := bonus, []string(nil)
	for _, face := range faces {
		total, terms = total+face, append(terms, strconv.Itoa(face))
	}
	working := strings.Join(terms, " + ")
	switch {
	case bonus > 0:
		working += " + " + strconv.Itoa(bonus) + " = "
	case bonus < 0:
		working += " − " + strconv.Itoa(-bonus) + " = "
	case len(terms) > 1:
		working += " = "
	default:
		working = ""
	}
	return words.Literal(working + "**" + strconv.Itoa(total) + "**")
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
	return words.Sentences(words.Say("event.health", words.Number(w.Health)), sheet.HarmWords(w.Health, w.NPC))
}

func push(e *journal.Push) words.Phrase {
	if e.Die >= e.Push {
		return words.Say("event.push_passed", e.Name, e.Die, e.Push, e.Refresh)
	}
	return words.Say("event.push_failed", e.Name, e.Die, e.Push)
}

// Rolls tells the actor's private rolls.
func Rolls(l *lang.Language, events []journal.Event) []chat.Message {
	p := page{lang: l}
	for _, e := range events {
		p.event(e)
	}
	p.line("event.private")
	return p.messages()
}
