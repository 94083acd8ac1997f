package view

import (
	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/rules/hardcity"
)

// shownTag is how much of a tag stands beside its die.
const shownTag = 2 * sheet.MaxName

func (p *page) check(e *journal.Check) {
	result := hardcity.Judge(e.Action, e.Danger)
	what := chat.Markup("makes a check")
	if e.Save {
		what = "saves by a check"
	}
	p.line("🕵️ **%s** %s%s", e.Name, what, reason(e.For))
	p.put("⬜ Action: " + faces(e.Action, result.Cancelled, e.ActionTags))
	if len(e.Danger) > 0 {
		p.put("🟥 Danger: " + faces(e.Danger, result.Matched, e.DangerTags))
	}
	left := remainder(result)
	switch result.Outcome {
	case hardcity.Success:
		boons := chat.Markup("")
		if result.Boons > 0 {
			boons = ", with " + chat.Count(result.Boons, "boon", "boons")
		}
		p.line("✅ **Success%s.** %s", boons, left)
	case hardcity.Partial:
		p.line("🟡 **Partial success.** %s The GM names the cost.", left)
	case hardcity.Failure:
		p.line("❌ **Failure.** %s The GM names a consequence.", left)
	default:
		p.line("💀 **Botch.** %s The GM names a hard consequence.", left)
	}
	if e.Moxie != nil {
		p.line("↳ the second trademark costs 1 Moxie, leaving %d", *e.Moxie)
	}
}

// remainder says in words what the struck-out dice show, for those who hear
// the message or see it without its markup.
func remainder(result hardcity.Result) chat.Markup {
	var cancelled []chat.Markup
	for i, face := range result.Action {
		if result.Cancelled[i] {
			cancelled = append(cancelled, chat.Format("%d", face))
		}
	}
	switch {
	case result.Best == 0:
		return "Every Action die is cancelled."
	case len(cancelled) == 0:
		return chat.Format("The best die is %d.", result.Best)
	}
	return chat.Format("With %s cancelled, the best die left is %d.", cancelled, result.Best)
}

// faces shows dice with their tags, and strikes out those that cancelled.
func faces(rolled []int, struck []bool, tags []string) chat.Markup {
	var shown []chat.Markup
	for i, face := range rolled {
		die := chat.Format("**%d**", face)
		if struck[i] {
			die = chat.Format("~~%d~~", face)
		}
		if i < len(tags) {
			die += chat.Format(" %s", chat.Cut(tags[i], shownTag))
		}
		shown = append(shown, die)
	}
	if len(tags) > 0 {
		return join(shown, " · ")
	}
	return join(shown, " ")
}

// AskedTest offers the spends for a test that a GM asked for.
func AskedTest(s table.Seen, ask *table.Ask, c *sheet.Character) []chat.Message {
	var p page
	p.line("### %s tests %s%s", c.Name, ask.Ability, reason(ask.For))
	p.testSpends(c, ask.Ability, ask.Difficulty, button.ID{Verb: button.Test, Table: s.Channel, Item: ask.ID})
	return p.messages()
}
