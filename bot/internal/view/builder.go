package view

import (
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
)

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
		for len(names) > 0 {
			tag, run := chat.Format("%s", d.name(names[0])), 1
			for run < len(names) && names[run] == names[0] {
				run++
			}
			if run > 1 {
				tag += chat.Format(" ×%d", run)
			}
			shown, names = append(shown, tag), names[run:]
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
	if sheet.Index(s.TrackerNames(), b.Tracker) >= 0 {
		p.line("It counts towards **%s**.", b.Tracker)
	}
	if len(b.Dropped) > 0 {
		p.line("⚠️ Nothing is rolled yet: the pool has lost what is no longer in play%s.", tags(b.Dropped))
	}
	if c == nil {
		p.put("-# With a sheet from `/noir create`, your own tags are offered here.")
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
