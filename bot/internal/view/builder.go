package view

import (
	"math"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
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
func Builder(l *lang.Language, s table.Seen) []chat.Message {
	b := s.Builder
	message, _ := fit(l, func(p *page, d detail) {
		p.builderPool(s, d)
		offers := b.Offers(&s.Board, s.Cast)
		id := func(word string) button.ID {
			return button.ID{Verb: button.Build, Table: s.Channel, Epoch: b.ID, Word: word}
		}
		p.menuOfMany(id(TrademarkMenu), "builder.trademark_menu", tagChoices("line.plain", "", offers.Trademarks, b.Trademarks))
		p.menuOfMany(id(EdgeMenu), "builder.edge_menu", tagChoices("line.plain", "", offers.Edges, b.Edges))
		tags := words.Key("builder.scene_menu")
		if b.Against != 0 {
			tags = "builder.threat_menu"
		}
		p.menuOfMany(id(SceneMenu), tags, append(tagChoices("builder.helps", Helps, offers.Helps, b.Helps), tagChoices("builder.hinders", Hinders, offers.Hinders, b.Hinders)...))
		p.menuOfMany(id(BurdenMenu), "builder.burden_menu", tagChoices("line.plain", "", offers.Burdens, b.Burdens))
		p.buttons(
			labelled("button.roll", chat.Green, id("").Do(button.Roll)),
			labelled("button.advantage", chat.Grey, id(AddAdvantage)),
			labelled("button.danger", chat.Grey, id(AddDanger)),
			labelled("button.name_them", chat.Grey, id("").Do(button.Name)),
			labelled("button.reset", chat.Grey, id(ResetPicks)),
		)
	})
	return []chat.Message{message}
}

func tagChoices(label words.Key, value string, offered, picked []string) (choices []entry) {
	for _, tag := range offered {
		choices = append(choices, choice(words.Say(label, dieTag(tag)), value+tag, slices.Contains(picked, tag)))
	}
	return choices
}

func (p *page) builderPool(s table.Seen, d detail) {
	b, c := s.Builder, s.Cast.Get(s.Builder.Character)
	if c != nil {
		p.line("builder.heading_for", c.Name)
	} else {
		p.line("builder.heading")
	}
	if b.For != "" {
		p.line("line.quote", b.For)
	}
	dice := b.Dice()
	tags := func(names []string) words.Phrase {
		var shown []words.Phrase
		for len(names) > 0 {
			tag, run := dieTag(d.name(names[0], slices.Concat(dice.Action, dice.Danger)...)), 1
			for run < len(names) && names[run] == names[0] {
				run++
			}
			if run > 1 {
				tag = words.Say("builder.times", tag, run)
			}
			shown, names = append(shown, tag), names[run:]
		}
		return words.Aside(shown...)
	}
	p.line("builder.action", len(dice.Action), tags(dice.Action))
	p.line("builder.danger", len(dice.Danger), tags(dice.Danger))
	if threat := s.Cast.Get(b.Against); threat != nil {
		p.line("check.against", threat.Name)
		p.put(words.If(threat.Hidden && !b.Secret, "builder.hidden_threat"))
	}
	if b.Secret {
		p.line("builder.secret")
	} else {
		odds := dice.Pool().Odds()
		p.line("builder.odds", percentage(odds.Share(odds.Success)), percentage(odds.Share(odds.Boon)),
			percentage(odds.Share(odds.Partial)), percentage(odds.Share(odds.Failure)), percentage(odds.Share(odds.Botch)))
	}
	if dice.Moxie && c != nil {
		p.line("builder.moxie", c.Moxie)
	}
	p.put(countsToward(s, b.Tracker))
	if len(b.Dropped) > 0 {
		p.line("builder.dropped", tags(b.Dropped))
	}
	if c == nil {
		p.line("builder.no_sheet")
	}
	switch {
	case b.Private:
		p.line("builder.hint_private")
	case b.ToGM:
		p.line("builder.hint_gm")
	default:
		p.line("builder.hint")
	}
}

// percentage words a share to a tenth of a percent, and never calls a possible outcome 0.
func percentage(share float64) words.Phrase {
	percent := share * 100
	if share > 0 && percent < 0.05 {
		return words.Say("builder.tiny_share")
	}
	tenths := int(math.RoundToEven(percent * 10))
	return words.Say("builder.share", tenths/10, tenths%10)
}

// countsToward says, before a roll, what it will do for its tracker, if it has one.
func countsToward(s table.Seen, tracker string) words.Phrase {
	if sheet.Index(s.TrackerNames(), tracker) >= 0 {
		return words.Say("builder.tracker", tracker)
	}
	return words.If(tracker != "", "tracker.already_over")
}

// NamesForm names a builder's other advantages and dangers.
func NamesForm(l *lang.Language, s table.Seen) chat.Form {
	b := s.Builder
	const room = scene.MaxDice * (2*sheet.MaxTag + len(", "))
	return chat.Form{ID: button.ID{Verb: button.Name, Table: s.Channel, Epoch: b.ID}.String(), Title: l.Label("builder.form_title"), Fields: []chat.Field{
		{Name: "helps", Label: l.Label("builder.form_helps"), Value: strings.Join(b.Advantages, ", "), Placeholder: l.Label("builder.form_helps_example"), MaxLength: room},
		{Name: "hinders", Label: l.Label("builder.form_hinders"), Value: strings.Join(b.Dangers, ", "), Placeholder: l.Label("builder.form_hinders_example"), MaxLength: room},
	}}
}
