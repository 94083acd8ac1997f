package command

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

// A suggester lists the values that an option could take. It sees the table
// only as the asker may.
type suggester func(*request, table.Seen) []chat.Choice

func (r *request) suggest() chat.Reply {
	reply := chat.Reply{Kind: chat.Suggestions}
	options := r.commands[r.Command].options
	at := slices.IndexFunc(options, func(o option) bool { return o.Name == r.Focused && o.suggester != nil })
	if at < 0 {
		return reply
	}
	if r.Focused != "table" && slices.ContainsFunc(options, func(o option) bool { return o.Name == "table" }) {
		guessTable(r)
	}
	seen, err := r.look()
	if err != nil {
		r.Log.Error("suggestions failed", "command", r.Command, "table", r.table, "err", err)
		return reply
	}
	all := options[at].suggester(r, seen)
	if options[at].Type == chat.IntegerOption && r.has(r.Focused) {
		// What is typed comes first, or it would be hard to send a number that isn't listed.
		all = slices.DeleteFunc(all, func(choice chat.Choice) bool { return !strings.HasPrefix(choice.Value, r.text(r.Focused)) })
		if n, err := strconv.Atoi(r.text(r.Focused)); err == nil && n < hugeNumber && n > -hugeNumber && (len(all) == 0 || all[0].Value != strconv.Itoa(n)) {
			all = slices.Insert(all, 0, named(strconv.Itoa(n))...)
		}
		reply.Choices = all
		return reply
	}
	labels := make([]string, len(all))
	for i, choice := range all {
		labels[i] = choice.Label
	}
	for _, i := range typed.Suggest(r.text(r.Focused), labels) {
		all[i].Label = chat.Cut(all[i].Label, chat.MaxChoiceText)
		reply.Choices = append(reply.Choices, all[i])
	}
	return reply
}

// named offers names as they are. A client may send a suggestion's label in
// place of its value, so the two are the same wherever they can be.
func named(names ...string) []chat.Choice {
	choices := make([]chat.Choice, len(names))
	for i, name := range names {
		choices[i] = chat.Choice{Label: name, Value: name}
	}
	return choices
}

func fixed(names ...string) suggester {
	return func(*request, table.Seen) []chat.Choice { return named(names...) }
}

func anyCharacter(_ *request, s table.Seen) []chat.Choice { return named(s.Cast.Names()...) }

func ownCharacters(_ *request, s table.Seen) []chat.Choice {
	return named(s.Cast.Of(s.User.ID).Names()...)
}

// controlled offers the asker's own characters and, to a GM, then everyone else's.
func controlled(r *request, s table.Seen) []chat.Choice {
	others := s.Cast.Where(func(o *sheet.Character) bool { return o.Owner != s.User.ID && s.Controls(o) })
	return append(ownCharacters(r, s), named(others.Names()...)...)
}

func playersCharacters(_ *request, s table.Seen) []chat.Choice {
	return named(s.Cast.Where(func(c *sheet.Character) bool { return !c.NPC }).Names()...)
}

func npcTypes(_ *request, s table.Seen) []chat.Choice { return named(s.NPCTypes()...) }

func seatsWhere(keep func(table.Seen, *scene.Seat) bool) suggester {
	return func(_ *request, s table.Seen) []chat.Choice {
		if !s.Scene.Live() {
			return nil
		}
		return named(s.Field().Names(s.Scene.Where(func(seat *scene.Seat) bool { return keep(s, seat) }))...)
	}
}

func controlledSeats() suggester {
	return seatsWhere(func(s table.Seen, seat *scene.Seat) bool { return s.Controls(s.Field().Who(seat)) })
}

// opponents offers those in other vehicles than the acting character's. An
// order's target is a Ram's, so /spend is offered only the drivers in reach.
func opponents(r *request, s table.Seen) []chat.Choice {
	if !s.Scene.Underway() {
		return nil
	}
	seats := s.Scene.Where((*scene.Seat).Running)
	if actor, err := s.Seat(r.who(), func(*scene.Seat) error { return nil }); err == nil {
		seats = s.Scene.Others(actor)
		if r.Command == "spend" && s.Field().GivesOrders(actor) {
			seats = s.Field().Road().RamTargets(actor)
		}
	}
	return named(s.Field().Names(seats)...)
}

// fromSheet offers something on the sheet of the character being named.
func fromSheet(list func(*request, *sheet.Character) []string) suggester {
	return func(r *request, s table.Seen) []chat.Choice {
		who, err := s.Find(r.who())
		if err != nil {
			who = sheet.New("")
		}
		return named(list(r, who)...)
	}
}

func abilities() suggester {
	return fromSheet(func(r *request, who *sheet.Character) (names []string) {
		all := who.AllAbilities()
		slices.SortStableFunc(all, func(a, b fury.Ability) int { return who.Rating(b) - who.Rating(a) })
		for _, a := range all {
			names = append(names, string(a))
		}
		return r.terms("ability", names)
	})
}

// terms words some stored values of a set in the asker's language.
func (r *request) terms(set string, values []string) (labels []string) {
	for _, phrase := range words.Terms(set, values) {
		labels = append(labels, r.lang.Plain(phrase))
	}
	return labels
}

func vehicles(r *request, _ table.Seen) (choices []chat.Choice) {
	for _, v := range fury.Vehicles() {
		choices = append(choices, chat.Choice{Label: fmt.Sprintf("%s %d/%d", r.lang.Plain(words.Vehicle(v.Name)), v.Speed, v.Maneuver), Value: v.Name})
	}
	return choices
}

func factions(_ *request, s table.Seen) []chat.Choice {
	if !s.Scene.Live() {
		return nil
	}
	return named(s.Field().SideNames()...)
}

func trackers(_ *request, s table.Seen) []chat.Choice { return named(s.TrackerNames()...) }

// orTyped offers what has been typed so far as well, for an option that takes new names.
func orTyped(s suggester) suggester {
	return func(r *request, seen table.Seen) []chat.Choice {
		choices, sofar := s(r, seen), chat.Clean(r.text(r.Focused))
		completes := func(o chat.Choice) bool { return strings.HasPrefix(typed.Fold(o.Label), typed.Fold(sofar)) }
		if sofar == "" || chat.Length(sofar) > chat.MaxChoiceText || slices.ContainsFunc(choices, completes) {
			return choices
		}
		return append(choices, named(sofar)...)
	}
}

// inList completes the last item of a list with commas, and offers no name twice.
func inList(s suggester) suggester {
	return func(r *request, seen table.Seen) (choices []chat.Choice) {
		sofar := chat.Clean(r.text(r.Focused))
		before := sofar[:strings.LastIndex(sofar, ",")+1]
		taken := typed.List(before)
		for _, choice := range s(r, seen) {
			whole := strings.TrimSpace(before + " " + choice.Value)
			if sheet.Index(taken, choice.Value) < 0 && chat.Length(whole) <= chat.MaxChoiceText {
				choices, taken = append(choices, named(whole)...), append(taken, choice.Value)
			}
		}
		return choices
	}
}

func saveKinds() suggester {
	return orTyped(fixed("driving", "check", "gm", "2d6+1 vs 8", "d20 vs 14"))
}

func deadlines() suggester {
	return orTyped(func(r *request, _ table.Seen) []chat.Choice {
		l := r.lang
		return named(l.Label("suggestion.no_deadline"), "90s", "10 min", "24h", l.Label("suggestion.two_days"), l.Label("suggestion.a_week"))
	})
}
