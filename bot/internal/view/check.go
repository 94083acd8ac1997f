package view

import (
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/rules/hardcity"
)

// shownTag is how much of a tag stands beside its die.
const shownTag = 40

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
	left := chat.Format("The best die left is %d.", result.Best)
	switch {
	case result.Best == 0:
		left = "Every Action die is cancelled."
	case !slices.Contains(result.Cancelled, true):
		left = chat.Format("The best die is %d.", result.Best)
	}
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

// The builder's menus and buttons.
const (
	TrademarkMenu = "trademarks"
	EdgeMenu      = "edges"
	SceneMenu     = "scene"
	BurdenMenu    = "burdens"
	AddAdvantage  = "advantage"
	AddDanger     = "danger"
	ResetPicks    = "reset"
)

// A value of the scene menu is a tag with one of these before it.
const (
	Helps   = "+"
	Hinders = "-"
)

// Builder is the viewer's check as it stands, with its exact odds.
func Builder(s table.Seen) []chat.Message {
	b := s.Builder
	message, _ := fit(func(p *page, d detail) {
		p.builderPool(s, d)
		offers := s.Offers(b)
		id := func(word string) button.ID {
			return button.ID{Verb: button.Build, Table: s.Channel, Epoch: b.ID, Word: word}
		}
		p.menu(id(TrademarkMenu), "Trademark (a second costs 1 Moxie)", true, tagChoices("", "", offers.Trademarks, b.Trademarks))
		p.menu(id(EdgeMenu), "Edges that help", true, tagChoices("", "", offers.Edges, b.Edges))
		p.menu(id(SceneMenu), "Scene tags", true, append(tagChoices("Helps: ", Helps, offers.Helps, b.Helps), tagChoices("Hinders: ", Hinders, offers.Hinders, b.Hinders)...))
		p.menu(id(BurdenMenu), "Conditions, injuries and flaws that bear on this", true, tagChoices("", "", offers.Burdens, b.Burdens))
		p.buttons(key("Roll", chat.Green, id("").Do(button.Roll)), key("+ Advantage", chat.Grey, id(AddAdvantage)), key("+ Danger", chat.Grey, id(AddDanger)),
			key("Name them", chat.Grey, id("").Do(button.Name)), key("Reset", chat.Grey, id(ResetPicks)))
	})
	return []chat.Message{message}
}

func tagChoices(label, value string, offered, picked []string) (choices []chat.Choice) {
	for _, tag := range offered {
		choices = append(choices, choice(label+tag, value+tag, slices.Contains(picked, tag)))
	}
	return choices
}

func (p *page) builderPool(s table.Seen, d detail) {
	b, c := s.Builder, s.Cast.Get(s.Builder.Character)
	if c != nil {
		p.line("### A check for %s", c.Name)
	} else {
		p.put("### A check")
	}
	if b.For != "" {
		p.line("> %s", b.For)
	}
	dice := b.Dice()
	tags := func(names []string) chat.Markup {
		var shown []chat.Markup
		for _, name := range names {
			shown = append(shown, chat.Format("%s", d.name(name)))
		}
		return aside(shown)
	}
	p.line("⬜ **%d Action**%s", len(dice.Action), tags(dice.Action))
	p.line("🟥 **%d Danger**%s", len(dice.Danger), tags(dice.Danger))
	odds := dice.Pool().Odds()
	share := func(of float64) chat.Markup {
		switch percent := of * 100; {
		case of > 0 && percent < 0.05:
			return "under 0.1%"
		default:
			return chat.Format("%.1f%%", percent)
		}
	}
	p.line("Success **%s** (with a boon %s) · partial **%s** · failure **%s** · botch **%s**",
		share(odds.Share(odds.Success)), share(odds.Share(odds.Boon)), share(odds.Share(odds.Partial)), share(odds.Share(odds.Failure)), share(odds.Share(odds.Botch)))
	if dice.Moxie && c != nil {
		p.line("The second trademark will cost 1 of your %d Moxie.", c.Moxie)
	}
	if b.Tracker != "" {
		p.line("It counts towards **%s**.", b.Tracker)
	}
	if b.Private {
		p.put("-# Choose what bears on the action, then press `Roll`. Only you will see the result.")
	} else {
		p.put("-# Choose what bears on the action, then press `Roll` to roll in the open.")
	}
}

// NamesForm names a builder's other advantages and dangers.
func NamesForm(s table.Seen) chat.Form {
	b := s.Builder
	const room = scene.MaxDice * (2*sheet.MaxName + len(", "))
	return chat.Form{ID: button.ID{Verb: button.Name, Table: s.Channel, Epoch: b.ID}.String(), Title: "What else bears on it?", Fields: []chat.Field{
		{Name: "helps", Label: "Advantages: an Action die each", Value: strings.Join(b.Advantages, ", "), Placeholder: "high ground, taking my time", MaxLength: room},
		{Name: "hinders", Label: "Hindrances: a Danger die each", Value: strings.Join(b.Dangers, ", "), Placeholder: "outnumbered, rushed", MaxLength: room},
	}}
}

// AskedTest offers the spends for a test that a GM asked for.
func AskedTest(s table.Seen, ask *table.Ask, c *sheet.Character) []chat.Message {
	var p page
	p.line("### %s tests %s%s", c.Name, ask.Ability, reason(ask.For))
	p.testSpends(c, ask.Ability, ask.Difficulty, button.ID{Verb: button.Test, Table: s.Channel, Item: ask.ID})
	return p.messages()
}
