package view

import (
	"slices"
	"strconv"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/hardcity"
)

// abilityEntries offers a character's abilities with their pools, the best first.
func abilityEntries(c *sheet.Character) (entries []entry) {
	all := c.AllAbilities()
	slices.SortStableFunc(all, func(a, b fury.Ability) int { return c.Rating(b) - c.Rating(a) })
	for _, a := range all[:min(len(all), chat.MaxChoices)] {
		entries = append(entries, choice(words.Say("sheet.ability", a, score(c, a)), string(a), false))
	}
	return entries
}

// TestForm makes a test. Where a tracker is open it asks for that, and the test is in the open.
func TestForm(l *lang.Language, s table.Seen, c *sheet.Character) chat.Form {
	f := newForm(l, sheetStep(s, c.ID, StepTest), "button.test")
	f.oneOf("ability", "form.ability", abilityEntries(c))
	f.number("spend", "form.points").Placeholder = "0"
	f.number("difficulty", "form.difficulty").Placeholder = strconv.Itoa(fury.StandardDifficulty)
	f.text("for", "form.what_for")
	if len(s.Trackers) > 0 && !c.NPC {
		f.maybeOneOf("tracker", "form.tracker", nameEntries(s.TrackerNames()))
	} else {
		f.audience()
	}
	// A test in the open would introduce an NPC whom the players have yet to meet.
	if c.Hidden {
		f.last().Value = string(journal.ToGM)
	}
	return f.Form
}

// HasCheckTargets reports whether the board has a threat or a tracker that a check could be for.
func HasCheckTargets(s table.Seen) bool { return len(standingThreats(s))+len(s.Trackers) > 0 }

// CheckForm asks what a check is for, before its builder opens.
func CheckForm(l *lang.Language, s table.Seen, c *sheet.Character) chat.Form {
	f := newForm(l, sheetStep(s, c.ID, StepCheck), "button.check")
	f.text("for", "form.what_for")
	f.maybeOneOf("against", "form.against", castEntries(standingThreats(s)))
	f.maybeOneOf("tracker", "form.tracker", nameEntries(s.TrackerNames()))
	f.audience()
	return f.Form
}

// PoolForm moves a pool up or down.
func PoolForm(l *lang.Language, s table.Seen, c *sheet.Character) chat.Form {
	f := newForm(l, sheetStep(s, c.ID, StepChangePool), "button.change_pool")
	f.oneOf("ability", "form.ability", abilityEntries(c))
	f.number("change", "form.change").Required = true
	f.text("for", "form.what_for")
	return f.Form
}

// MedicForm spends Medic on someone.
func MedicForm(l *lang.Language, s table.Seen, c *sheet.Character) chat.Form {
	f := newForm(l, sheetStep(s, c.ID, StepMedic), "button.medic")
	others := s.Cast.Where(func(other *sheet.Character) bool { return other != c && !other.Threat })
	f.oneOf("target", "form.who", castEntries(append(sheet.Cast{c}, others...)))
	f.number("spend", "form.points").Required = true
	return f.Form
}

// VehicleForm swaps a character's vehicle for a stock one.
func VehicleForm(l *lang.Language, s table.Seen, c *sheet.Character) chat.Form {
	f := newForm(l, sheetStep(s, c.ID, StepVehicle), "form.vehicle")
	f.maybeOneOf("vehicle", "form.vehicle", vehicleEntries())
	f.last().Required = true
	return f.Form
}

// ConditionForm names a condition that is not one of the six.
func ConditionForm(l *lang.Language, s table.Seen, c *sheet.Character) chat.Form {
	return WordsForm(l, sheetStep(s, c.ID, StepInvent), "button.condition", "condition.example")
}

// InjuryForm describes a new injury.
func InjuryForm(l *lang.Language, s table.Seen, c *sheet.Character) chat.Form {
	f := newForm(l, sheetStep(s, c.ID, StepInjure), "button.injury")
	description := f.text("description", "button.injury")
	description.Required, description.Placeholder = true, l.Label("injury.example")
	var severities []entry
	for _, severity := range hardcity.Severities() {
		severities = append(severities, choice(words.Term("severity_button", string(severity)), string(severity), false))
	}
	f.oneOf("severity", "form.how_bad", severities)
	return f.Form
}
