package view

import (
	"cmp"
	"strings"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/journal"
)

// shownLink is how many digits stand for a link that a later one vouches for.
const shownLink = 8

// event tells one event, with no buttons, mentions or link.
func (p *page) event(event journal.Event) {
	switch e := event.(type) {
	case *journal.Anchor:
		p.line("-# 🔐 Dice anchor %s fixes this table's coming rolls. See `/help topic:dice`.", code(e.Link))
	case *journal.Note:
		p.put(cmp.Or(e.Markup, chat.Format("%s", e.Text)))
	case *journal.Round:
		p.line("**Round %d opens.**", e.Round)
	case *journal.Reveal:
		p.reveal(e)
	case *journal.Result:
		p.verdict(e)
		p.gap()
		p.standings(e)
	case *journal.Adrenaline:
		p.pools(e)
	case *journal.Call:
		p.line("⚠️ **%s** calls a save on **%s**%s", e.Caller, e.Target, hazard(e.Hazard))
	case *journal.Save:
		p.save(e)
	case *journal.Crash:
		if e.Thrown {
			p.line("💥 **%s** is thrown from the vehicle.", e.Name)
		} else {
			p.line("💥 **%s** crashes.", e.Name)
		}
		p.wounds(e.Wounds)
	case *journal.Attack:
		p.attack(e)
	case *journal.Push:
		p.push(e)
	case *journal.Test:
		verdict := chat.Markup("Failure")
		if e.Passed() {
			verdict = "Success"
		}
		p.line("%s **%s** tests %s%s: %s. **%s**, margin %s.", mark(e.Passed()), e.Name, string(e.Ability), reason(e.For), trial(e.Trial), verdict, chat.Signed(e.Margin))
		if e.Spend > 0 {
			p.line("↳ %d %s left", e.Pool, string(e.Ability))
		}
	case *journal.Check:
		p.check(e)
	}
}

func code(text string) chat.Markup {
	return "`" + chat.Markup(chat.Finish(string(chat.Verbatim(text)))) + "`"
}

// links shows where open dice came from. The last is whole, and hashes back
// to all the others.
func (p *page) links(links []string) {
	var shown []chat.Markup
	for i, link := range links {
		if i < len(links)-1 {
			link = link[:min(len(link), shownLink)]
		}
		if link != "" {
			shown = append(shown, code(link))
		}
	}
	if len(shown) > 0 {
		p.put("-# dice " + join(shown, " "))
	}
}

func hazard(text string) chat.Markup {
	if text == "" {
		return ""
	}
	return chat.Format(": %s", text)
}

func reason(text string) chat.Markup {
	if text == "" {
		return ""
	}
	return chat.Format(" (%s)", text)
}

func trial(t journal.Trial) chat.Markup {
	sum := chat.Format("🎲 %d + %d = **%d** vs %d", t.Die, t.Spend, t.Die+t.Spend, t.Difficulty)
	if t.Hurt {
		sum += " (+1 hurt)"
	}
	return sum
}

func (p *page) pools(e *journal.Adrenaline) {
	for _, pool := range e.Pools {
		if e.Round > 0 {
			p.put(poolLine(pool, everything))
		} else {
			p.line("🎲 **%s** rolls adrenaline, skill %d + Speed %d: %s", pool.Name, e.Skill, e.Speed, poolDice(pool, everything))
		}
	}
}

func (p *page) save(e *journal.Save) {
	var how chat.Markup
	switch {
	case e.Trial != nil:
		how = chat.Format(" with %s: %s", string(e.Trial.Ability), trial(*e.Trial))
	case e.Kind == journal.ByDice:
		total, terms := e.Throw.Bonus, []chat.Markup(nil)
		for _, face := range e.Faces {
			total, terms = total+face, append(terms, chat.Format("%d", face))
		}
		sum := join(terms, " + ")
		if e.Throw.Bonus != 0 {
			sum += chat.Markup(" " + strings.NewReplacer("+", "+ ", "−", "− ").Replace(string(chat.Signed(e.Throw.Bonus))))
		}
		if len(terms) > 1 || e.Throw.Bonus != 0 {
			sum += " = "
		} else {
			sum = ""
		}
		how = chat.Format(" on %s: 🎲 %s**%d**", e.Throw, sum, total)
	case e.Kind == journal.ByWord && !e.Defaulted:
		how = ", on the GM's word"
	}
	verb, tail := chat.Markup("fails the save"), chat.Markup("")
	switch {
	case e.Partial:
		verb = "saves, at a cost"
	case e.Passed:
		verb = "saves"
	case e.Cost == journal.SetBack:
		tail = " A setback follows at the reveal."
	}
	if e.Defaulted {
		verb = "(no answer) " + verb
	}
	p.line("%s **%s** %s%s.%s", mark(e.Passed), e.Target, verb, how, tail)
}

func (p *page) attack(e *journal.Attack) {
	p.line("🔫 **%s** attacks **%s** (%s): %s.%s", e.Name, e.Target, e.Weapon, shot(e), healthAfter(e.Wound))
}

// volley tells several attacks on one target, and what they add up to.
func (p *page) volley(attacks []*journal.Attack) {
	p.line("🔫 Shots at **%s**", attacks[0].Target)
	var last *journal.Wound
	for _, e := range attacks {
		p.line("- %s: %s", e.Name, shot(e))
		last = cmp.Or(e.Wound, last)
	}
	if last != nil {
		p.put("↳" + healthAfter(last))
	}
}

func shot(e *journal.Attack) chat.Markup {
	w := e.Wound
	if w == nil {
		return trial(e.Trial) + ", a miss"
	}
	damage := chat.Format("🎲 %d", w.Die)
	if w.Modifier != 0 {
		damage += chat.Format(" %s = %d", chat.Signed(w.Modifier), w.Damage)
	}
	return chat.Format("%s, a hit for %s", trial(e.Trial), damage)
}

func healthAfter(w *journal.Wound) chat.Markup {
	if w == nil {
		return ""
	}
	return chat.Format(" Health is now **%s**.%s", chat.Number(w.Health), table.HarmWords(w.Health, w.NPC))
}

func (p *page) push(e *journal.Push) {
	outcome := chat.Markup("and spins out")
	if e.Die >= e.Push {
		outcome = chat.Format("and refreshes **%d** Driving", e.Refresh)
	}
	p.line("%s **%s** pushes the limit: 🎲 **%d** vs %d, %s.", mark(e.Die >= e.Push), e.Name, e.Die, e.Push, outcome)
}

// Rolls tells the actor's private rolls.
func Rolls(events []journal.Event) []chat.Message {
	var p page
	for _, e := range events {
		p.event(e)
	}
	p.put("-# Private: only you see this, and it is not in the log.")
	return p.messages()
}
