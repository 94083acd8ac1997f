package standin

import (
	"strings"
	"testing"
)

func labelled(name string, c Component) Component {
	c.CustomID = name
	return Component{Type: Label, Label: strings.ToUpper(name), Component: &c}
}

var cars = []MenuOption{{Label: "Charger", Value: "c"}}

func TestALabelsRulesAreEnforced(t *testing.T) {
	r := newRig(t, Config{})
	box := Component{Type: Checkbox}
	wordy := labelled("a", box)
	wordy.Description = strings.Repeat("x", 101)
	for breach, rows := range map[string][]Component{
		"names no component":  {{Type: Label, Label: "A"}},
		"a label has length":  {labelled(strings.Repeat("x", 46), box)},
		"label's description": {wordy},
		"a label of its own":  {labelled("a", field("a"))},
		"can't be required":   {labelled("a", Component{Type: Checkbox, Required: new(true)})},
		"has min_values 0":    {labelled("a", Component{Type: Menu, Options: cars, MinValues: new(0)})},
		"a menu's options":    {labelled("a", Component{Type: Menu})},
		"something other":     {labelled("a", Component{Type: Button})},
		"is repeated":         {labelled("a", box), row(field("a"))},
	} {
		r.answer(r.spend(), ShowForm, form("t", rows...)).is(400, 50035)
		r.blamed(breach)
	}
}

func TestAnAppSubmitsOnlyWhatAFormOffers(t *testing.T) {
	r := newRig(t, Config{})
	r.answer(r.spend(), ShowForm, form("t", labelled("car", Component{Type: Menu, Options: cars}), labelled("raise", Component{Type: Checkbox}))).is(204, 0)
	refusal(t, "CAR is required")(r.dom.Submit(nil))
	refusal(t, "does not offer")(r.dom.Submit(map[string]string{"car": "Supra"}))
	refusal(t, "true or false")(r.dom.Submit(map[string]string{"car": "c", "raise": "yes"}))
	equal(t, must(r.dom.Submit(map[string]string{"car": "charger"})).Did, `submits t car="charger" raise="false"`)
}
