package formula

import (
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/dice"
)

func TestDiceAreReadAsOtherBotsWriteThem(t *testing.T) {
	for _, c := range []struct {
		typed, want string
		ambiguous   bool
	}{
		{"2d6 t8", "2d6 vs 8", true}, {"1d20>12", "d20 vs 13", true}, {"d100<=60", "d100 <= 60", false}, {"d% < 60", "d100 <= 59", true},
		{"4d6kh3", "4d6kh3", false}, {"4d6k3", "4d6kh3", true}, {"4d6d1", "4d6kh3", true}, {"4d6 drop lowest", "4d6kh3", false}, {"3d6dh1", "3d6kl2", false},
		{"D20 + d4 + 2", "d20+d4+2", false}, {"/r 2d20kl − 1 DC 15", "2d20kl1-1 vs 15", false}, {"d20 adv +5", "2d20kh1+5", false},
		{"２ｄ６ ≥ ７", "2d6 vs 7", false}, {"3d6 vs 10 or less", "3d6 <= 10", false}, {"10-d4", "10-d4", false},
	} {
		if f, readAs, err := Read(c.typed); err != nil || f.String() != c.want || (len(readAs) > 0) != c.ambiguous {
			t.Errorf("%q is read as %q, with %d remarks (%v), want %q", c.typed, f, len(readAs), err, c.want)
		}
	}
}

func TestWhatIsPastALimitOrUnknownIsRefused(t *testing.T) {
	for typed, want := range map[string]refusal.Code{
		"101d6": refusal.Limit, "60d6+60d6": refusal.Limit, "d101": refusal.Limit, "d1": refusal.Limit, "0d6": refusal.Limit, "99999999999999999999d6": refusal.Limit,
		"2d6kh3": refusal.Limit, "d6+10000": refusal.Limit, "d6 vs 10000": refusal.Limit, "d6" + strings.Repeat("+1", maxTerms): refusal.Limit,
		"": refusal.Unreadable, "7": refusal.Unreadable, "3d6!": refusal.Unreadable, "2d6*5": refusal.Unreadable, "4dF": refusal.Unreadable, "d6 3": refusal.Unreadable,
	} {
		if _, _, err := Read(typed); refusal.As(err) == nil || refusal.As(err).Code != want {
			t.Errorf("%q gives %v, want a refusal that is %s", typed, err, want)
		}
	}
}

func TestOnlyKeptDiceCount(t *testing.T) {
	f, _, _ := Read("3d6kh2 - 2d4kl1 + 1 <= 8")
	if r := f.Judge([]int{4, 4, 4, 3, 1}); r.Total != 8 || !r.Passed || !r.Parts[2].Dropped || r.Parts[1].Dropped || !r.Parts[3].Dropped {
		t.Errorf("got %+v", r)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"2d6 t8", "1d20>12", "d100<=60", "4d6kh3", "D20 + d4 + 2", "-d4 dis", "d6<-9999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		read, _, err := Read(text)
		if err != nil {
			if refusal.As(err) == nil {
				t.Fatalf("%q is a fault: %v", text, err)
			}
			return
		}
		if again, _, err := Read(read.String()); err != nil || again.String() != read.String() {
			t.Fatalf("%q is written as %q, which reads as %q (%v)", text, read, again, err)
		}
		if faces := read.Roll(dice.Link{}.Roller()); len(faces) > maxDice || len(read.Judge(faces).Parts) < len(faces) {
			t.Fatalf("%q rolls %v", text, faces)
		}
	})
}
