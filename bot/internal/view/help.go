package view

import (
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// The Words of the buttons that lead from help to a panel.
const (
	ToScreen = "screen"
	ToSheet  = "sheet"
)

// topic is one page of help, which is help/NAME.md in each language's folder.
type topic struct {
	name  string
	about words.Key
	// road and noir say which games it belongs to.
	road, noir bool
}

func topics() []topic {
	return []topic{
		{"race", "help.race", true, false},
		{"chase", "help.chase", true, false},
		{"adrenaline", "help.adrenaline", true, false},
		{"combat", "help.combat", true, false},
		{"brawl", "help.brawl", true, false},
		{"characters", "help.characters", true, false},
		{"orders", "help.orders", true, false},
		{"hard-city", "help.hard_city", false, true},
		{"gm", "help.gm", true, false},
		{"screen", "help.screen", true, true},
		{"play-by-post", "help.play_by_post", true, false},
		{"campaigns", "help.campaigns", true, true},
		{"story", "help.story", true, true},
		{"notebook", "help.notebook", true, true},
		{"dice", "help.dice", true, true},
		{"privacy", "help.privacy", true, true},
	}
}

// gamesInUse says which games a table plays. One that has played none is shown both.
func gamesInUse(s table.Seen) (road, noir bool) {
	road = s.Scene != nil || slices.ContainsFunc(s.Cast, func(c *sheet.Character) bool { return c.Fury })
	noir = len(s.Tags)+len(s.Trackers) > 0 || s.Initiative != nil ||
		slices.ContainsFunc(s.Cast, func(c *sheet.Character) bool { return c.Noir }) ||
		slices.ContainsFunc(s.Asks, func(ask *table.Ask) bool { return ask.Ability == "" })
	return road || !noir, noir || !road
}

// Topics offers the topics of the games in use. Any other is found by its name.
func Topics(l *lang.Language, s table.Seen) []chat.Choice { return choices(l, topicEntries(s)) }

func topicEntries(s table.Seen) (entries []entry) {
	road, noir := gamesInUse(s)
	for _, t := range topics() {
		if (t.road && road) || (t.noir && noir) {
			entries = append(entries, entry{label: words.Text(t.name), value: t.name, note: words.Say(t.about)})
		}
	}
	return entries
}

// Help answers on the topic that someone typed or, for none, gives the first
// steps of the games in use. At a table, those come with the way to the two panels.
func Help(l *lang.Language, s table.Seen, asked string, atTable bool) ([]chat.Message, error) {
	road, noir := gamesInUse(s)
	var names []string
	if asked != "" {
		name, err := findTopic(l, asked)
		if err != nil {
			return nil, err
		}
		names = append(names, name)
	} else {
		if road {
			names = append(names, "first-race")
		}
		if noir {
			names = append(names, "first-check")
		}
		names = append(names, "first-panels")
	}
	p := page{lang: l}
	for _, name := range names {
		text, err := l.HelpPage(name)
		if err != nil {
			return nil, err
		}
		p.raw(chat.Markup(text))
	}
	if asked == "" && atTable {
		own := s.CharacterOf(s.User.ID)
		p.buttonsThatApply(
			optional{s.CheckGMIfAny("") == nil, "button.screen", chat.Blue, button.ID{Verb: button.Help, Table: s.Channel, Word: ToScreen}},
			optional{own != nil, "button.my_sheet", chat.Blue, button.ID{Verb: button.Help, Table: s.Channel, Word: ToSheet}},
			optional{own == nil && noir, "button.new_detective", chat.Grey, button.ID{Verb: button.Detective, Table: s.Channel, Flag: true}},
		)
	}
	p.menu(button.ID{Verb: button.Help}, "help.menu", topicEntries(s))
	return p.messages(), nil
}

// findTopic takes a topic's name, or a word that one is about, such as "swerve".
func findTopic(l *lang.Language, asked string) (string, error) {
	var names []string
	for _, t := range topics() {
		names = append(names, t.name)
	}
	at, err := typed.Match("noun.topic", asked, names)
	if err == nil {
		return names[at], nil
	}
	for _, t := range topics() {
		if word := typed.Fold(asked); len(word) > 2 && strings.Contains(typed.Fold(l.Label(t.about)), word) {
			return t.name, nil
		}
	}
	return "", err
}
