package typed

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var (
	prowler  = []Heading{{"Prowler", []string{"climb", "quick"}}}
	hunted   = []string{"Hunted: an old partner (or two, maybe) wants the money back", "Vain"}
	writeUps = map[string]Detective{
		"Prowler: Triggers: climb. Edges: quick. Flaws: " + hunted[0] + ", Vain":             {Trademarks: prowler, Flaws: hunted},
		"Prowler: climb, quick\n\n**Flaws**\n- " + hunted[0] + "\n- Vain":                    {Trademarks: prowler, Flaws: hunted},
		"Flaws:\n" + hunted[0] + "\nVain\n\nProwler: climb, quick":                           {Trademarks: prowler, Flaws: hunted},
		"Prowler: climb\nFlaw: Vain\nEdges: quick":                                           {Trademarks: prowler, Flaws: []string{"Vain"}},
		"Name: Vic\nTrademarks: Prowler (climb, quick)\nFlaws: none\nGrit: 4":                {Name: "Vic", Trademarks: prowler, Grit: new(4)},
		"🕵️ **Prowler**: climb, quick\nFlaws: Vain\nMoxie **2** · Grit **3**":                {Trademarks: prowler, Flaws: []string{"Vain"}, Moxie: new(2), Grit: new(3)},
		"Marcas registradas: Prowler. Gatilhos: climb. Trunfos: quick. Defeitos: Vain, Rash": {Trademarks: prowler, Flaws: []string{"Vain", "Rash"}},
		"Precinct 13": {Trademarks: []Heading{{Head: "Precinct 13"}}},
	}
)

func TestWriteUp(t *testing.T) {
	for text, want := range writeUps {
		if diff := cmp.Diff(want, WriteUp(text)); diff != "" {
			t.Errorf("%q (-want +got):\n%s", text, diff)
		}
	}
}

// FuzzWriteUp shows that no flaw is blank, and that their label is no trademark.
func FuzzWriteUp(f *testing.F) {
	for text := range writeUps {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d := WriteUp(text)
		for _, flaw := range d.Flaws {
			if strings.TrimSpace(flaw) == "" {
				t.Fatalf("%q has a blank flaw", text)
			}
		}
		for _, h := range d.Trademarks {
			if LabelOf(h.Head) == LabelFlaws {
				t.Fatalf("%q has the trademark %q", text, h.Head)
			}
		}
	})
}
