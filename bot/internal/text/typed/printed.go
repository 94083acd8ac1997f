package typed

import (
	"strings"

	"github.com/jehu/jehu/rules/fury"
)

// A sheet is known by its shape and not by its wording, so that every language's
// reads back. Copying may have dropped its markdown and line ends, and spelled out its emoji.
var (
	printedVitals  = pattern(`(\pL+) -?\d+(?:/\d+)? · (\pL+) (-?\d+)(?:/\d+)?( [^\n·.]+\.)?`)
	printedVehicle = pattern(`(?:🚗|:red_car:) ?(.*?) ?: \pL+ (\d), \pL+ (\d)`)
	printedSkill   = pattern(`^\s*(?:🎲|:game_die:)[^\d\n]+(\d+)`)
	// smallPrint is the unspent points and the player, which a sheet works out for itself.
	smallPrint = pattern(`(?m)(?:-# )?(?:\pL+ ){2,3}\pL+ ?: \d+ \pL+ 50\b|-# [^\n<>]*(?:<@\d+>)?|\pL+ \pL+ <?@.*$`)
)

// printed is a sheet that Jehu showed, in its parts.
type printed struct {
	heading, ratings, vehicle, notes string
	skill                            *int
}

func readPrinted(text string) (sheet printed, ok bool) {
	text = strings.ReplaceAll(withoutLookalikes(text), "**", "")
	at := printedVitals().FindStringSubmatchIndex(text)
	if at == nil {
		return sheet, false
	}
	first, _ := AbilityCalled(text[at[2]:at[3]])
	second, _ := AbilityCalled(text[at[4]:at[5]])
	if first != fury.Driving || second != fury.Health {
		return sheet, false
	}
	// A sentence follows a Health of 0 or less, to say what that means.
	if at[8] >= 0 && atoi(text[at[6]:at[7]]) <= 0 {
		text = text[:at[8]] + "\n" + text[at[9]:]
	}
	heading, rest := text[:at[0]], text[at[0]:]
	car := printedVehicle().FindStringSubmatchIndex(rest)
	if car == nil {
		return printed{ratings: text}, true
	}
	sheet = printed{heading: heading, ratings: rest[:car[0]], notes: rest[car[1]:]}
	sheet.vehicle = string(printedVehicle().ExpandString(nil, "$1 $2/$3", rest, car))
	if m := printedSkill().FindStringSubmatch(sheet.notes); m != nil {
		sheet.skill, sheet.notes = new(atoi(m[1])), sheet.notes[len(m[0]):]
	}
	sheet.notes = smallPrint().ReplaceAllString(sheet.notes, "")
	return sheet, true
}
