package view

import (
	"slices"
	"strconv"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

// Values in the menus of a request's form.
const (
	// Unspecified stands for an option that is left out.
	Unspecified = "*"
	// InSecret follows a Difficulty or a number of Danger dice that the players are not told.
	InSecret = " secret"
)

// AskCheckForm asks for a Hard City check.
func AskCheckForm(l *lang.Language, s table.Seen) chat.Form {
	const mostDanger = 10
	f := newForm(l, screenStep(s, StepAskCheck), "form.ask_check")
	f.whoRolls(s)
	f.text("for", "form.what_for")
	threats := standingThreats(s)
	var danger []entry
	if len(threats) > 0 {
		danger = append(danger, choice(words.Say("form.danger_by_tags"), Unspecified, false))
	}
	f.oneOf("danger", "form.danger", openOrSecret(append(danger, numberEntries(0, mostDanger)...)))
	f.maybeOneOf("against", "form.against", castEntries(threats))
	f.maybeOneOf("tracker", "form.tracker", nameEntries(s.TrackerNames()))
	return f.Form
}

// AskTestForm asks for a test of an ability.
func AskTestForm(l *lang.Language, s table.Seen) chat.Form {
	const easiest, hardest = 2, 12
	f := newForm(l, screenStep(s, StepAskTest), "form.ask_test")
	f.whoRolls(s)
	var abilities []entry
	for _, a := range fury.Abilities() {
		abilities = append(abilities, choice(words.Say("line.plain", a), string(a), false))
	}
	f.oneOf("ability", "form.ability", abilities)
	f.text("for", "form.what_for")
	f.oneOf("difficulty", "form.difficulty", openOrSecret(numberEntries(easiest, hardest)))
	f.last().Value = strconv.Itoa(fury.StandardDifficulty)
	f.maybeOneOf("tracker", "form.tracker", nameEntries(s.TrackerNames()))
	return f.Form
}

func (f *form) whoRolls(s table.Seen) {
	entries := castEntries(playersCharacters(s))
	if len(entries) > 1 {
		entries = slices.Insert(entries, 0, choice(words.Say("form.everyone"), "everyone", false))
	}
	f.oneOf("who", "form.who", append(entries, choice(words.Say("form.anyone"), Unspecified, false)))
}

// openOrSecret offers each entry again, as a secret.
func openOrSecret(entries []entry) []entry {
	for _, e := range slices.Clone(entries) {
		entries = append(entries, choice(words.Say("form.in_secret", e.label), e.value+InSecret, false))
	}
	return entries
}

// TurnForm hands the turn over. Its names are typed, since a form's menu takes only one.
func TurnForm(l *lang.Language, s table.Seen) chat.Form {
	f := newForm(l, screenStep(s, StepHandTurn), "button.hand_turn")
	to := f.text("to", "form.turn_to")
	to.Required = len(s.UsualHolders()) == 0
	to.Note = l.Plain(words.Sentences(words.Say("form.turn_to_note"), words.If(!to.Required, "form.turn_to_usual")))
	to.Placeholder = chat.Cut(strings.Join(playersCharacters(s).Names(), ", "), chat.MaxChoiceText)
	f.text("for", "form.what_for")
	f.text("deadline", "form.turn_deadline").Placeholder = "24h"
	return f.Form
}

// GMHazardForm makes people save.
func GMHazardForm(l *lang.Language, s table.Seen) chat.Form {
	f := newForm(l, screenStep(s, StepHazard), "button.hazard")
	targets := []entry{choice(words.Say("form.everyone"), "all", false), choice(words.Say("form.the_players"), string(scene.Players), false), choice(words.Say("form.the_npcs"), string(scene.NPCs), false)}
	for _, name := range s.Field().Names(s.Scene.Where((*scene.Seat).Running)) {
		if !slices.ContainsFunc(targets, func(e entry) bool { return e.value == name }) {
			targets = append(targets, choice(words.Text(name), name, false))
		}
	}
	f.oneOf("who", "form.who", targets)
	f.text("text", "form.what_happens").Placeholder = l.Label("form.hazard_example")
	f.number("difficulty", "form.hazard_difficulty")
	if s.Scene.Traits().Vehicles {
		f.maybeOneOf("stakes", "form.stakes", []entry{choice(words.Say("form.setback"), string(scene.SetbackStakes), false), choice(words.Say("form.crash"), string(scene.CrashStakes), false)})
	}
	return f.Form
}

// OpponentForm adds an opponent. It asks for what the games in use can make of one now.
func OpponentForm(l *lang.Language, s table.Seen) chat.Form {
	const mostAtOnce = 12
	_, hardCity := gamesInUse(s)
	id := screenStep(s, StepOpponent)
	id.Flag = s.Scene.Live()
	f := newForm(l, id, "button.add_opponent")
	f.add(sheetField(l, "name")).Required = true
	counts := numberEntries(1, mostAtOnce)
	switch {
	case s.Scene.Live():
		f.last().Note = l.Label("form.opponent_note")
		f.seatedOpponent(s, hardCity)
		if needsRunner(s) {
			counts = slices.Insert(counts, 1, choice(words.Say("form.as_runner"), string(scene.Runner), false))
		}
		f.oneOf("count", "form.how_many", counts)
	case hardCity:
		f.add(sheetField(l, "tags"))
		f.number("grit", "form.threat_grit").Placeholder = "2"
		f.oneOf("count", "form.how_many", counts)
	default:
		f.add(sheetField(l, "abilities")).Label = l.Label("form.stat_block")
		f.maybeOneOf("vehicle", "form.vehicle", vehicleEntries())
	}
	f.add(sheetField(l, "hidden"))
	return f.Form
}

// seatedOpponent adds two fields at most, which is all the room there is. So on the road
// it asks for tags in place of a skill only where the players have no Fury.
func (f *form) seatedOpponent(s table.Seen, hardCity bool) {
	onFoot := !s.Scene.Traits().Vehicles
	furies := slices.ContainsFunc(playersCharacters(s), func(c *sheet.Character) bool { return !c.OnlyNoir() })
	if hardCity && (onFoot || !furies) {
		f.add(sheetField(f.lang, "tags"))
	}
	if !hardCity || onFoot || furies {
		f.number("skill", "form.skill")
	}
	if !onFoot {
		f.maybeOneOf("vehicle", "form.vehicle", vehicleEntries())
	}
}

func needsRunner(s table.Seen) bool { return s.Scene.Traits().Runner && s.Scene.Runner() == nil }

// DiceForm rolls any dice.
func DiceForm(l *lang.Language, s table.Seen) chat.Form {
	f := newForm(l, screenStep(s, StepRollDice), "button.any_dice")
	dice := f.text("dice", "form.dice")
	dice.Required, dice.Placeholder = true, "2d6+1"
	f.text("for", "form.what_for")
	f.audience()
	return f.Form
}

// TagForm adds a scene tag, or removes one.
func TagForm(l *lang.Language, s table.Seen) chat.Form {
	f := newForm(l, screenStep(s, StepTag), "tags.form_title")
	f.nameAmong(s.Tags).Placeholder = l.Label("tags.example")
	if len(s.Tags) > 0 {
		f.checkbox("remove", "form.remove_it")
	}
	return f.Form
}

// TrackerForm opens a tracker, or closes one.
func TrackerForm(l *lang.Language, s table.Seen) chat.Form {
	f := newForm(l, screenStep(s, StepTracker), "button.tracker")
	f.nameAmong(s.TrackerNames())
	f.number("successes", "form.successes").Placeholder = "3"
	f.number("failures", "form.failures").Placeholder = "3"
	if len(s.Trackers) > 0 {
		f.checkbox("remove", "form.remove_it")
	}
	return f.Form
}

// CounterForm starts a counter, or moves one.
func CounterForm(l *lang.Language, s table.Seen) chat.Form {
	f := newForm(l, screenStep(s, StepCounter), "button.counter")
	f.nameAmong(nil)
	f.number("change", "form.change").Required = true
	f.number("max", "form.most")
	f.maybeOneOf("character", "form.whose", castEntries(s.Cast))
	f.maybeOneOf("secret", "form.seen_by", []entry{choice(words.Say("form.to_table"), "false", false), choice(words.Say("form.to_gm"), "true", false)})
	return f.Form
}

// ExtendForm gives the round more time.
func ExtendForm(l *lang.Language, s table.Seen) chat.Form {
	f := newForm(l, screenStep(s, StepExtend), "button.extend")
	by := f.text("by", "form.extend_by")
	by.Required, by.Placeholder = true, "24h"
	return f.Form
}

// CorrectionForm puts right a position, a crash or the Difficulty.
func CorrectionForm(l *lang.Language, s table.Seen) chat.Form {
	f := newForm(l, screenStep(s, StepCorrect), "button.correct")
	f.maybeOneOf("character", "form.who", nameEntries(s.Field().Names(s.Scene.Seats)))
	f.maybeOneOf("crashed", "form.crashed", []entry{choice(words.Say("form.has_crashed"), "true", false), choice(words.Say("form.is_running"), "false", false)})
	if s.Scene.HasOrders() {
		f.number("position", "form.position")
		f.number("difficulty", "form.difficulty")
	}
	return f.Form
}
