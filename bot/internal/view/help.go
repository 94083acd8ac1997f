package view

import (
	"embed"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
)

//go:embed help/*.md
var helpPages embed.FS

// topic is one page of help, in help/NAME.md.
type topic struct {
	name, about string
	// road and noir say which games it belongs to.
	road, noir bool
}

func topics() []topic {
	return []topic{
		{"race", "Spends, Raises, Swerve, Ram, Dash and Push the Limit", true, false},
		{"chase", "The Lead, terrain and Sudden Escape", true, false},
		{"adrenaline", "Doubles, calls and saves", true, false},
		{"combat", "Attacks, Health and road combat", true, false},
		{"characters", "Builds, pools, vehicles and tests", true, false},
		{"orders", "Ordering by command or DM, and being away", true, false},
		{"hard-city", "Checks, conditions, injuries and initiative", false, true},
		{"gm", "Running scenes, NPCs and corrections", true, false},
		{"play-by-post", "Deadlines, quiet hours and many tables", true, false},
		{"dice", "How to check that the dice are fair", true, true},
		{"privacy", "What is stored, and how to remove it", true, true},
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
func Topics(s table.Seen) (choices []chat.Choice) {
	road, noir := gamesInUse(s)
	for _, t := range topics() {
		if (t.road && road) || (t.noir && noir) {
			choices = append(choices, chat.Choice{Label: t.name, Value: t.name, Note: t.about})
		}
	}
	return choices
}

// Help answers on the topic that someone typed or, for none, gives the first
// steps of the games in use at the table.
func Help(s table.Seen, asked string) ([]chat.Message, error) {
	road, noir := gamesInUse(s)
	var names []string
	if asked != "" {
		name, err := findTopic(asked)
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
	}
	var p page
	for _, name := range names {
		text, err := helpPages.ReadFile("help/" + name + ".md")
		if err != nil {
			return nil, err
		}
		p.put(chat.Markup(text))
	}
	p.menu(button.ID{Verb: button.Help}, "Rules and rulings, by topic", false, Topics(s))
	return p.messages(), nil
}

// findTopic takes a topic's name, or a word that one is about, such as "swerve".
func findTopic(asked string) (string, error) {
	var names []string
	for _, t := range topics() {
		names = append(names, t.name)
	}
	at, err := typed.Match("topic", asked, names)
	if err == nil {
		return names[at], nil
	}
	for _, t := range topics() {
		if word := typed.Fold(asked); len(word) > 2 && strings.Contains(typed.Fold(t.about), word) {
			return t.name, nil
		}
	}
	return "", err
}
