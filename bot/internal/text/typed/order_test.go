package typed

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jehu/jehu/rules/race"
)

func ram(target string, points int) DM { return DM{Move: race.Ram, Target: target, Points: points} }

var orders = reading[DM]{
	parse: Order,
	reads: map[string]DM{
		"3": {Bare: true, Points: 3}, "0": {Bare: true}, "３。": {Bare: true, Points: 3}, "Twenty one!": {Bare: true, Points: 21},
		"spend 3": {Points: 3}, "Spend: 3": {Points: 3}, "I’ll spend three points, please": {Points: 3}, "spend3": {Points: 3}, "||spend 3||": {Points: 3},
		"3 raise": {Points: 3, Raise: true}, "raise\u00a03": {Points: 3, Raise: true}, "3+raise": {Points: 3, Raise: true},
		"3raise": {Points: 3, Raise: true}, "`3 raise`": {Points: 3, Raise: true}, "“3 raise”": {Points: 3, Raise: true},
		"3: raise": {Points: 3, Raise: true}, "3 - raise": {Points: 3, Raise: true}, "3\nraise": {Points: 3, Raise: true},
		"Dash 5!": {Points: 5, Move: race.Dash}, "5 and dash": {Points: 5, Move: race.Dash},
		"push 5": {Move: race.Push, Push: 5}, "Push the Limit at two": {Move: race.Push, Push: 2}, "/push difficulty:4": {Move: race.Push, Push: 4},
		"save 3": {Save: true, Points: 3}, "save, spend 0": {Save: true}, "/adrenaline save spend:2": {Save: true, Points: 2},

		"ram Dom 4": ram("Dom", 4), "4 ram Dom": ram("Dom", 4), "Ram into Dom for 4 points.": ram("Dom", 4), "ram Dom, spend 4": ram("Dom", 4),
		"ram Dom: 4": ram("Dom", 4), "ram Dom 4!": ram("Dom", 4), "ram 4": ram("", 4), "ram 🚓 4": ram("🚓", 4), "ram T-800 4": ram("T-800", 4),
		"ram Biker 2 4": ram("Biker 2", 4), "4 ram Biker 2": ram("Biker 2", 4), "ram Biker 2, 4": ram("Biker 2", 4), "ram Seven 3": ram("Seven", 3),
		"ram The Baron 1": ram("The Baron", 1), "ram “Dash” 4": ram("Dash", 4), "ram Zoë O’Neil 2": ram("Zoë O'Neil", 2), "ram ??? 2": ram("???", 2),
		"ram Dom raise 4": {Move: race.Ram, Target: "Dom", Points: 4, Raise: true},

		"spend 2, swerve: through the market": {Points: 2, Move: race.Swerve, Narration: "through the market"},
		"2 swerve：one wheel — at 3:15, “go”":  {Points: 2, Move: race.Swerve, Narration: "one wheel — at 3:15, “go”"},
		"3 raise: dash across the tracks":     {Points: 3, Raise: true, Narration: "dash across the tracks"},
		"spend: 3, raise: true grit":          {Points: 3, Raise: true, Narration: "true grit"},
		"3 raise “down the steps”":            {Points: 3, Raise: true, Narration: "down the steps"},
		"3 raise: 🔥":                          {Points: 3, Raise: true, Narration: "🔥"},
		"3: floor\nit":                        {Points: 3, Narration: "floor\nit"},
		"3 raise:":                            {Points: 3, Raise: true},

		"/spend points:3 raise:true":   {Points: 3, Raise: true},
		"/spend points: 3 raise:False": {Points: 3},
		"spend 3 raise:false":          {Points: 3},
		"/spend 3 raise":               {Points: 3, Raise: true},
		"/spend 3 raise:true":          {Points: 3, Raise: true},
		"/spend narration:hold on move:Ram target:Biker 2 points:4": {Points: 4, Move: race.Ram, Target: "Biker 2", Narration: "hold on"},
	},
	refuses: map[string]because{
		"": unreadable("no number"), "raise": unreadable("no number"), "ram Dom": unreadable("no number"), "push": unreadable("no number"),
		"hello": unreadable("hello"), "3 riase": unreadable("riase"), "3 no raise": unreadable("“no”"), "3 swerve through town": unreadable("colon"),
		"-3": unreadable("negative"), "spend −1": unreadable("negative"), "spend - 1": unreadable("negative"), "ram Dom -4": unreadable("negative"),
		"2.5": unreadable("whole"), "2,5": unreadable("whole"), "spend .5": unreadable("whole"), "1½": unreadable("whole"), "1/2": unreadable("whole"),
		"3 4": ambiguous("two numbers"), "spend 3 spend 3": ambiguous("two numbers"), "2 swerve: 3": ambiguous("two numbers"), "1+2": ambiguous("two numbers"),
		"ram Dom 4 into the wall": ambiguous("then the spend"), "ram 4 Dom": ambiguous("then the spend"),
		"3 swerve dash": ambiguous("swerve and dash"), "ram Dash 3": ambiguous("quotes"), "save 3 raise": ambiguous("both"), "3: ram Dom": ambiguous("narration"),
		"push 5 raise": illegal("whole order"), "push 7": limit("2 to 6"), "push 1": limit("2 to 6"), "100": limit("99"),
		"3: " + strings.Repeat("é", 1001): limit("1000"),
		"/spend points:3 raise:maybe":     unreadable("true or false"),
		"/spend points:3 points:4":        ambiguous("twice"),
		"/spend points:3 target:Dom":      unreadable("Only a Ram"),
		"/spend points:3 character:Letty": unreadable("character"),
		"/spend points:3 move:teleport":   unreadable("teleport"),
	},
	within: func(dm DM) bool {
		pushing := dm.Move == race.Push
		return dm.Points >= 0 && dm.Points <= MaxScore && len([]rune(dm.Narration)) <= MaxNarration &&
			pushing == (dm.Push >= 2 && dm.Push <= 6) && (dm.Target == "" || dm.Move == race.Ram) && (!dm.Save || dm.Move == "" && !dm.Raise)
	},
	write: func(dm DM) string {
		text := fmt.Sprintf("spend %d %s", dm.Points, dm.Move)
		switch {
		case dm.Bare:
			return fmt.Sprint(dm.Points)
		case dm.Save:
			text = fmt.Sprint("save ", dm.Points)
		case dm.Move == race.Push:
			text = fmt.Sprint("push ", dm.Push)
		case dm.Target != "":
			text += ` "` + dm.Target + `"`
		}
		if dm.Raise {
			text += " raise"
		}
		return text + ": " + dm.Narration
	},
}

func TestOrder(t *testing.T) { orders.test(t) }

// Names and narration may hold quotes and colons that no typed order can say
// twice over, so the round trip puts plain ones in their place.
func FuzzOrder(f *testing.F) {
	r := orders
	r.parse = func(text string) (DM, error) {
		dm, err := Order(text)
		if dm.Target != "" {
			dm.Target = "Biker 2"
		}
		if dm.Narration != "" && orders.within(dm) {
			dm.Narration = "through the market"
		}
		return dm, err
	}
	r.fuzz(f)
}
