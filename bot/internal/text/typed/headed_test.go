package typed

import (
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
)

// twoTrademarks are ways to write the same sheet.
var twoTrademarks = []string{
	"Investigator: eye for detail, contacts\nBoxer: left hook",
	"\r\n Investigator :eye for detail ,contacts,\r\n\r\n Boxer:  left\u00a0hook \r\n",
	"Investigator: eye for detail; contacts; Boxer: left hook.",
	"Investigator (eye for detail, contacts)\nBoxer [left hook]",
	"Investigator (eye for detail; contacts), Boxer (left hook).",
	"Investigator (eye for detail, contacts); Boxer (left hook",
	"Investigator - eye for detail, contacts\nBoxer – left hook",
	"Investigator—eye for detail, contacts\nBoxer -> left hook",
	"Investigator = eye for detail, contacts\nBoxer\tleft hook",
	"Investigator：eye for detail，contacts\nBoxer： left hook",
	"**Investigator:** eye for detail, contacts\n__Boxer__: left hook",
	"1. Investigator: eye for detail, contacts\n2) Boxer: left hook",
	"- Investigator: eye for detail, contacts\n• Boxer: left hook",
	"Investigator:\n- eye for detail\n- contacts\nBoxer:\n\tleft hook",
	"Investigator\n• eye for detail\n• contacts\n\n## Boxer\n* left hook",
	"- Investigator\n  - eye for detail\n  - contacts\n- Boxer\n  - left hook",
	"1. Investigator\n- eye for detail\n- contacts\n2. Boxer\n- left hook",
	"Investigator:\neye for detail\ncontacts\n\nBoxer:\nleft hook",
	"Investigator: eye for detail\n  contacts\nBoxer: left hook",
	"Trademark: Investigator\nEdges: eye for detail, contacts\nTrademark: Boxer\nEdge: left hook",
	"Investigator: Triggers: eye for detail. Edges: contacts\nBoxer – Edges: left hook",
	"Investigator (Triggers: eye for detail; Edges: contacts), Boxer (Edge: left hook)",
	"Investigator Triggers: eye for detail Edges: contacts Trademark: Boxer Edges: left hook",
	"Trademark: Investigator: eye for detail, contacts\nTrademark: Boxer - left hook\nEdges: none",
	"TRADEMARKS\nInvestigator\n- Triggers: eye for detail\n- Edges: contacts\nBoxer\nAtouts : left hook",
	"Trademarks:\n- Investigator (eye for detail, contacts)\n- Boxer (left hook)",
}

var otherHeadings = map[string][]Heading{
	"":                                nil,
	" \n,;\n- \n":                     nil,
	"Boxer, Ex-cop; Two-fisted":       {{Head: "Boxer"}, {Head: "Ex-cop"}, {Head: "Two-fisted"}},
	"Boxer\n Ex-cop":                  {{Head: "Boxer"}, {Head: "Ex-cop"}},
	"- Boxer:\n- Ex-cop":              {{Head: "Boxer"}, {Head: "Ex-cop"}},
	"Boxer:\n\nEx-cop":                {{Head: "Boxer"}, {Head: "Ex-cop"}},
	"Boxer: jab\nEx-cop":              {{"Boxer", []string{"jab"}}, {Head: "Ex-cop"}},
	"Ex-cop, Boxer (jab)":             {{Head: "Ex-cop"}, {"Boxer", []string{"jab"}}},
	"Tough, but fair: stare":          {{"Tough, but fair", []string{"stare"}}},
	"Cop (retired): contacts (vice)":  {{"Cop (retired)", []string{"contacts (vice)"}}},
	"Boxer\n- hook (left)":            {{"Boxer", []string{"hook (left)"}}},
	"Boxer (hook - left, jab)":        {{"Boxer", []string{"hook - left", "jab"}}},
	"P.I.: .38 Special, knows a D.A.": {{"P.I.", []string{".38 Special", "knows a D.A."}}},
	"🕵️ Détective: 🔍":                 {{"🕵️ Détective", []string{"🔍"}}},
	"Hair Trigger: quick":             {{"Hair Trigger", []string{"quick"}}},
	"Cop: contacts (vice, homicide; mob: some), badge": {{"Cop", []string{"contacts (vice, homicide; mob: some)", "badge"}}},
	"Boxer (hook (left, right), jab)":                  {{"Boxer", []string{"hook (left, right)", "jab"}}},
	"Boxer\nEdges:\n- Jab: fast":                       {{"Boxer", []string{"Jab: fast"}}},
	": jab":                                            {{"", []string{"jab"}}},
}

func TestHeaded(t *testing.T) {
	check := func(text string, want []Heading) {
		if got := Headed(text); !cmp.Equal(got, want) {
			t.Errorf("%q reads as %q; want %q", text, got, want)
		}
	}
	for _, text := range twoTrademarks {
		check(text, []Heading{{"Investigator", []string{"eye for detail", "contacts"}}, {"Boxer", []string{"left hook"}}})
	}
	for text, want := range otherHeadings {
		check(text, want)
	}
}

// FuzzHeaded shows that no letter is lost, made up or moved, labels aside.
func FuzzHeaded(f *testing.F) {
	for _, text := range twoTrademarks {
		f.Add(text)
	}
	for text := range otherHeadings {
		f.Add(text)
	}
	letters := func(text string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) {
				return r
			}
			return -1
		}, text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var read strings.Builder
		for _, h := range Headed(text) {
			read.WriteString(h.Head + " ")
			for _, item := range h.Items {
				if plain(item) == "" || len(List(item)) > 1 {
					t.Fatalf("%q has the item %q", text, item)
				}
				read.WriteString(item + " ")
			}
		}
		labelled := false
		for word, label := range vocabulary()["label"] {
			labelled = labelled || (label == "trademarks" || label == "edges") && strings.Contains(Fold(letters(text)), word)
		}
		if !labelled && letters(read.String()) != letters(text) {
			t.Fatalf("%q reads as %q", text, read.String())
		}
	})
}
