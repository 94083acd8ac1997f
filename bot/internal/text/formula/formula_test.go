package formula

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	gotoken "go/token"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/dice"
)

// readings gives what is typed its stored form, then " # " and its comment, then " ?" if there is a remark.
var readings = map[string]string{
	"2d6+1": "2d6+1", "D20 + d4 + 2": "d20+d4+2", "d%": "d100", "10-d4": "10-d4", "-d4": "-d4", "3w6": "3d6", "3 d20": "3d20 ?",
	"/r 2d20kl − 1 DC 15": "2d20kl1-1 vs 15", "!roll d20": "d20", "[[1d20+5]]": "d20+5", "`d20 vs DC14`": "d20 vs 14", "２ｄ６ ≥ ７": "2d6 vs 7",

	"(2d6+6)*5": "(2d6+6)*5", "8d6/2": "8d6/2", "1d8 + -2": "d8+-2", "1d8 - -2": "d8--2", "1d8--+-2": "d8-2", "((1d6))": "d6", "3d6 × 10": "3d6*10",
	"3d6x10": "3d6*10 ?", "2d6 x 5": "2d6*5 ?", "d6*1.5": "d6*1.5", "d6 * .5": "d6*.5", "15d6//2": "15d6//2", "d20 % 3": "d20%3", "12/d4": "12/d4",
	"4*(3d8kh2+9[fire]+(9d2e2+3[cold])/2)": "4*(3d8kh2+9[fire]+(9d2e2+3[cold])/2)", "-(1d8 + 3) [healing]": "-(d8+3)[healing]",
	"(1d4 + 1, 3, 2d6kl1)kh1": "(d4+1,3,2d6kl1)kh1", "{d20,d12}kh": "(d20,d12)kh1", "(3d6,)": "3d6", "((10d6kh5)kl2)kh1": "10d6kh5kl2kh1 ?",

	"4d6kh3": "4d6kh3", "4d6k3": "4d6kh3 ?", "4d6d1": "4d6kh3 ?", "4d6 drop lowest": "4d6kh3", "4d6 keep 3": "4d6kh3 ?", "3d6dh1": "3d6kl2",
	"4d6pl1": "4d6kh3", "4d6p1": "4d6p1", "6d6k>3": "6d6k>3 ?", "4d6 kh 3": "4d6kh3", "2d20kh>=15": "2d20kh1 vs 15", "4d6!dl1": "4d6!pl1",
	"4d6 drop the lowest": "4d6kh3", "4d6r1d1": "4d6ro1pl1 ?", "4d6kh3d1": "4d6kh3pl1 ?",

	"d20 adv +5": "2d20kh1+5", "1d20+5 adv": "2d20kh1+5", "d20 dis": "2d20kl1", "d20dis": "2d20kl1", "adv d20+5": "2d20kh1+5", "2d20 adv": "2d20kh1",
	"d20+5 with disadvantage": "2d20kl1+5", "d20+d4 ADV": "2d20kh1+d4", "d20+5 vs 15 adv": "2d20kh1+5 vs 15", "d20+5 (advantage)": "2d20kh1+5",
	"d20 disadv-1": "2d20kl1-1", "1d20ro1+3 adv": "2d20ro1kh1+3", "2d6 adv": "2d6kh1 ?", "d20+5 stealth adv": "2d20kh1+5 # stealth",
	"d20+2 avantage": "2d20kh1+2", "d20 avec désavantage": "2d20kl1", "d20+2 com vantagem": "2d20kh1+2", "d20 desvantagem contra 12": "2d20kl1 vs 12",

	"3d6!": "3d6!", "4d6e6kh3": "4d6e6kh3", "3d6!+2": "3d6!+2", "3d6!>4": "3d6e>4 ?", "3d6x": "3d6!", "d6!!": "d6! ?", "d6!>=4": "d6! vs 4 ?", "3d6! >= 12": "3d6! vs 12",
	"2d6ro<3": "2d6ro<3 ?", "1d20rr1": "d20rr1", "4d6r1": "4d6ro1 ?", "2d6r<=2": "2d6ro<=2 ?", "4d6 r1 kh3": "4d6ro1kh3 ?", "8d6mi2": "8d6mi2", "d6ral1": "d6ral1",
	"10d20rr<20": "10d20rr<20 ?", "4dF+2": "4dF+2", "4df": "4dF", "4dFkh2": "4dFkh2", "4dF vs 2": "4dF vs 2", "d66": "d6*10+d6 ?", "1D666": "d6*100+d6*10+d6 ?",

	"6d10cs>=7": "6d10cs>=7", "6d10>=7": "6d10cs>=7 ?", "13d10 ≥ 5": "13d10cs>=5 ?", "5d6>4": "5d6cs>4 ?", "6d10 vs 7": "6d10cs>=7 ?", "6d10!>=7": "6d10!cs>=7 ?",
	"5d10<=3": "5d10cs<=3 ?", "6d10cs>=7 vs 3": "6d10cs>=7 vs 3", "5d6cs=6": "5d6cs6", "6d10+1>=7": "6d10+1 vs 7 ?", "3d6 t5": "3d6 vs 5 ?", "3d6>=10": "3d6 vs 10", "2d6>=5": "2d6 vs 5",

	"2d6 t8": "2d6 vs 8 ?", "1d20>12": "d20 vs 13 ?", "d100<=60": "d100 <= 60", "d% < 60": "d100 <= 59 ?", "3d6<11": "3d6 <= 10 ?", "3d6 vs 10 or less": "3d6 <= 10",
	"d20 DC 14": "d20 vs 14", "d20 (DC 14)": "d20 vs 14", "roll d20, target 14+": "d20 vs 14", "d20 vs. -3": "d20 vs -3", "d100 roll under 40": "d100 <= 40 ?",
	"d20 difficulty 14": "d20 vs 14", "d20 contre 14": "d20 vs 14", "d20 DD 12": "d20 vs 12", "d100 au plus 40": "d100 <= 40", "d20 dificuldade 12 ou mais": "d20 vs 12",

	"6#4d6kh3": "6#4d6kh3", "6 4d6kh3": "6#4d6kh3", "!rr 3 1d20+5 adv": "3#2d20kh1+5", "2 # d20 vs 10 # twice": "2#d20 vs 10 # twice",

	"3d6 [fire] + 1d4": "3d6[fire]+d4", "1d20+3 # the jump": "d20+3 # the jump", "d20#2d6 adv": "d20 # 2d6 adv", "2d8 knife": "2d8 # knife",
	"4d6 damage": "4d6 # damage", "2d6 kick the door": "2d6 # kick the door", "2d6 drop the gun": "2d6 # drop the gun", "d20 disguise": "d20 # disguise",
	"d20 advice": "d20 # advice", "d20 taunt": "d20 # taunt", "2d6 max damage": "2d6 # max damage", "3d6 dégâts": "3d6 # dégâts", "2d6 AK-47": "2d6 # AK-47",
	"d20 - the jump": "d20 # the jump", "d20 (stealth)": "d20 # stealth", "d20 vs the goblin": "d20 # vs the goblin", "d20 vs 15 to climb": "d20 vs 15 # to climb",
	"d20+5 stealth, DC 15": "d20+5 vs 15 # stealth", "1d8 slashing + 2d6 fire": "d8[slashing]+2d6 # fire", "d20 search room 101": "d20 # search room 101",
}

func TestDiceAreReadAsPeopleWriteThem(t *testing.T) {
	for text, want := range readings {
		read, err := Read(text)
		if err != nil {
			t.Errorf("%q is refused: %s", text, worded(err))
			continue
		}
		got := read.String()
		if read.Comment != "" {
			got += " # " + read.Comment
		}
		if len(read.Remarks) > 0 {
			got += " ?"
		}
		if got != want {
			t.Errorf("%q reads as %q, want %q", text, got, want)
		}
	}
}

func worded(err error) string { return lang.English.Plain(refusal.As(err).Says) }

var refusals = map[string]string{
	"": "as dice", "7": "as dice", "damage": "“damage”", "4d6kx3": "“4d6kx3”", "2d6fire": "“2d6fire”", "d20 + STR": "“STR”", "2d6+": "“2d6+”", "d6 3": "“3”",
	"4d6 kj3": "“kj3”", "2d6 and 1d4 more": "“1d4”", "8d6 d4": "“d4”", "d20 stealth, +3": "“+3”", "2d6^2": "“2d6^2”", "2d6.5": "“2d6.5”", "6d10cs": "“6d10cs”",
	"d20 vs 1.5": "“1.5”", "d20 vs 10+2": "“10+2”", "d20 vs d20": "“d20”", "(2d6+1d8)kh1": "“(2d6+1d8)kh1”", "6d10cs>7kh1": "“6d10cs>7kh1”", "(2d6+1": "bracket",
	"3d6 adv": "one die", "d20 adv dis": "one die", "d66 adv": "one die",
	"101d6": "1 to 100 dice", "60d6+60d6": "1 to 100 dice", "0d6": "1 to 100 dice", "99999999999999999999d6": "1 to 100 dice", "d101": "2 to 100", "d1": "2 to 100",
	"2d6kh3": "from 1 to 2", "d6+10000": "9999", "d6 vs 10000": "9999", "d6" + strings.Repeat("+1", maxTerms): "20 things", "21#d6": "1 to 20 times", "0#d6": "1 to 20 times",
	"1+((((((d6))))))": "5 deep", "d6r1r1r1r1r1r1": "5 modifiers", "d6*9999*9999": "100000000", strings.Repeat("(", 201): "200 characters",
	"1d20rr<21": "for ever", "d6e>0": "for ever", "10d100rr<100": "250 dice", "20#20d6": "250 dice",
	"d6/0": "zero", "6/(d6-1)": "zero", "d6%0": "zero", "d6/(0.1+0.2-0.3)": "zero", "6/4dF": "zero", "6/3d6cs6": "zero",
}

func TestARefusalNamesTheWordOrTheLimit(t *testing.T) {
	for text, want := range refusals {
		read, err := Read(text)
		if err == nil {
			t.Errorf("%q reads as %q, want a refusal", text, read)
		} else if got := worded(err); !strings.Contains(got, want) {
			t.Errorf("%q is refused with %q, want %q", text, got, want)
		}
	}
}

func TestASaveComparesItsTotal(t *testing.T) {
	for text, want := range map[string]string{
		"3d6 vs 5": "3d6 vs 5", "6d10cs>=7 vs 2": "6d10cs>=7 vs 2", "d20+2 [luck] adv DC 14 # dodge": "2d20kh1+2 vs 14",
		"2d6": "what to roll against", "21d6 vs 9": "1 to 20 dice", "2#d20 vs 9": "once",
	} {
		f, err := ReadSave(text)
		if err == nil && f.String() != want || err != nil && !strings.Contains(worded(err), want) {
			t.Errorf("%q reads as %v, %v; want %q", text, f, err, want)
		}
	}
}

func TestWhatAReleaseStoredKeepsItsMeaning(t *testing.T) {
	for _, c := range []struct {
		stored string
		faces  []int
		total  int
		passed bool
	}{
		{"d66", []int{59}, 59, false}, {"2d66kh1 vs 60", []int{9, 60}, 60, true}, {"3d10 vs 7", []int{2, 2, 3}, 7, true}, {"3d6 <= 5", []int{1, 2, 3}, 6, false},
		{"-d4+10", []int{3}, 7, false}, {"3d6kh2-2d4kl1+1 <= 8", []int{4, 4, 4, 3, 1}, 8, true}, {"d6-999 vs -995", []int{4}, -995, true},
	} {
		f, err := Parse(c.stored)
		if err != nil {
			t.Fatalf("%q: %s", c.stored, worded(err))
		}
		got, ok := f.Replay(c.faces)
		if !ok || f.String() != c.stored || got.Total() != c.total || got.Results[0].Passed != c.passed {
			t.Errorf("%q is %q, and comes to %+v", c.stored, f, got)
		}
	}
}

func TestDiceAreRolledInOrderAndWorkedOut(t *testing.T) {
	for _, c := range []struct {
		text  string
		faces []int
		want  string
	}{
		{"(2d6+6)*5", []int{3, 4}, "(3 + 4 + 6) × 5 = 65"},
		{"3d6/2", []int{3, 4, 2}, "(3 + 4 + 2) ÷ 2 = 4 rounded"},
		{"-d6/2", []int{3}, "−3 ÷ 2 = -2 rounded"},
		{"d6/2*2", []int{3}, "3 ÷ 2 × 2 = 3"},
		{"d6//2*2", []int{3}, "⌊3 ÷ 2⌋ × 2 = 2"},
		{"d20%3", []int{14}, "(14 mod 3) = 2"},
		{"1d8 + -2", []int{7}, "7 − 2 = 5"},
		{"10-2d4", []int{3, 1}, "10 − (3 + 1) = 6"},
		{"4d6kh3", []int{2, 6, 5, 2}, "2 + 6 + 5 = 13 dropped [2]"},
		{"3d6!+d4", []int{6, 2, 6, 6, 1, 3, 4}, "6 + 2 + 6 + 6 + 1 + 3 + 4 = 28"},
		{"4d6e6kh3", []int{6, 1, 2, 3, 5}, "6 + 3 + 5 = 14 dropped [1 2]"},
		{"2d6ro<3", []int{1, 2, 1, 5}, "1 + 5 = 6 rerolled [1 2]"},
		{"2d6ro<3", []int{3, 4}, "3 + 4 = 7"},
		{"2d6rr1", []int{1, 1, 1, 4, 5}, "5 + 4 = 9 rerolled [1 1 1]"},
		{"2d6ra6", []int{6, 6, 6}, "6 + 6 + 6 = 18"},
		{"3d6mi2ma5", []int{1, 3, 6}, "2 + 3 + 5 = 10 replaced [1 6]"},
		{"6d10>=7", []int{9, 2, 7, 4, 10, 1}, "3 = 3 hits [9 7 10] misses [2 4 1]"},
		{"4dF+2", []int{1, 2, 3, 1}, "−1 + 0 + 1 − 1 + 2 = 1"},
		{"d66", []int{3, 5}, "3 × 10 + 5 = 35"},
		{"2d6 [fire] + d4", []int{3, 5, 1}, "(3 + 5) [fire] + 1 = 9"},
		{"(d4+1, 3, 2d6kl1)kh1", []int{1, 2, 5}, "3 = 3 dropped [5 1 + 1 2]"},
		{"2#d6+1", []int{3, 5}, "3 + 1 = 4; 5 + 1 = 6"},
	} {
		read, err := Read(c.text)
		if err != nil {
			t.Fatalf("%q: %s", c.text, worded(err))
		}
		outcome, ok := read.Replay(c.faces)
		var results []string
		for _, r := range outcome.Results {
			results = append(results, describe(r))
		}
		if got := strings.Join(results, "; "); !ok || got != c.want {
			t.Errorf("%q on %v rolls %v, and comes to %q; want %q", c.text, c.faces, outcome.Faces, got, c.want)
		}
	}
}

func describe(r Result) string {
	text := fmt.Sprintf("%s = %d", r.Working, r.Total)
	if r.Rounded {
		text += " rounded"
	}
	names := []string{"hits", "misses", "dropped", "rerolled", "replaced"}
	for i, list := range [][]string{r.Hits, r.Misses, r.Dropped, r.Rerolled, r.Replaced} {
		if list != nil {
			text += fmt.Sprint(" ", names[i], " ", list)
		}
	}
	return text
}

func TestFacesThatAFormulaCannotRollDoNotReplay(t *testing.T) {
	f, _ := Parse("6/d6!")
	for _, faces := range [][]int{nil, {6}, {2, 2}, {0}, {7}} {
		if _, ok := f.Replay(faces); ok {
			t.Errorf("%v replays", faces)
		}
	}
}

// worstRoll has the most dice to begin with that can each go on, and ranks them all twice.
const worstRoll = "100d100!kh99kl98cs>50"

func topFaces(sides int) int { return sides }

func TestExplosionsStopAtTheLimit(t *testing.T) {
	for _, text := range []string{worstRoll, "20#12d100!"} {
		read, err := Read(text)
		if err != nil {
			t.Fatal(worded(err))
		}
		if got := read.Roll(topFaces); !got.CutShort || len(got.Faces) > MaxRolled {
			t.Errorf("%q rolls %d dice, and is cut short: %v", text, len(got.Faces), got.CutShort)
		}
	}
}

func BenchmarkWorstRoll(b *testing.B) {
	for b.Loop() {
		read, _ := Read(worstRoll)
		chain := dice.Link{}.Roller()
		read.Roll(func(sides int) int { return max(chain(sides), sides) })
	}
}

func randomFormula(r *rand.Rand, depth int) string {
	pick := func(from ...string) string { return from[r.IntN(len(from))] }
	switch n := r.IntN(8); {
	case depth > 0 && n < 4:
		return randomFormula(r, depth-1) + pick("+", "-", "*", "/", "//", "%", "+-") + randomFormula(r, depth-1)
	case depth > 0 && n == 4:
		return pick("(", "-(") + randomFormula(r, depth-1) + ")"
	case depth > 0 && n == 5:
		return "(" + randomFormula(r, depth-1) + "," + randomFormula(r, depth-1) + ")" + pick("", "kh1", "pl1", "cs>3")
	case n == 6:
		return pick("1", "2", "7", "0.5")
	}
	return pick("d6", "3d6", "4d8", "4dF", "2d20", "d66") + pick("", "", "!", "kh1", "ro1", "rr<2", "mi3", "k>2", "!kl1", "cs>=3") + pick("", "", "[x]")
}

// evaluate works out printed arithmetic with Go's own parser and constants.
func evaluate(t *testing.T, working string) constant.Value {
	source := strings.NewReplacer("−", "- ", "×", "*", "÷", "/", "⌊", "floor(", "⌋", ")", "mod", "%").Replace(regexp.MustCompile(`\[.*?\]`).ReplaceAllString(working, ""))
	expr, err := parser.ParseExpr(source)
	if err != nil {
		t.Fatalf("%q is not arithmetic: %v", working, err)
	}
	return evaluateNode(expr)
}

func evaluateNode(node ast.Expr) constant.Value {
	switch node := node.(type) {
	case *ast.ParenExpr:
		return evaluateNode(node.X)
	case *ast.UnaryExpr:
		return constant.UnaryOp(node.Op, evaluateNode(node.X), 0)
	case *ast.CallExpr:
		return roundDown(evaluateNode(node.Args[0]))
	case *ast.BinaryExpr:
		x, y := evaluateNode(node.X), evaluateNode(node.Y)
		if node.Op == gotoken.REM {
			return constant.BinaryOp(x, gotoken.SUB, constant.BinaryOp(y, gotoken.MUL, roundDown(constant.BinaryOp(x, gotoken.QUO, y))))
		}
		return constant.BinaryOp(x, node.Op, y)
	}
	literal := node.(*ast.BasicLit)
	return constant.MakeFromLiteral(literal.Value, literal.Kind, 0)
}

func roundDown(v constant.Value) constant.Value {
	n := constant.BinaryOp(constant.Num(v), gotoken.QUO_ASSIGN, constant.Denom(v))
	if constant.Compare(n, gotoken.GTR, v) {
		return constant.BinaryOp(n, gotoken.SUB, constant.MakeInt64(1))
	}
	return n
}

func TestAPrintedRollAddsUpToItsTotal(t *testing.T) {
	r := rand.New(rand.NewPCG(30, 1))
	rolled := 0
	for range 3000 {
		read, err := Read(randomFormula(r, 3))
		if err != nil {
			continue
		}
		rolled++
		result := read.Roll(func(sides int) int { return r.IntN(sides) + 1 }).Results[0]
		if got := roundDown(evaluate(t, result.Working)); got.String() != fmt.Sprint(result.Total) {
			t.Fatalf("%s: %s is %s, and the total is %d", read, result.Working, got, result.Total)
		}
	}
	if rolled < 1000 {
		t.Errorf("only %d formulas were legal", rolled)
	}
}

// Any text is refused, or is stored so that it reads back, keeps to its limits and replays.
func FuzzRead(f *testing.F) {
	for _, seeds := range []map[string]string{readings, refusals} {
		for text := range seeds {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		read, err := Read(text)
		if err != nil {
			if refusal.As(err) == nil {
				t.Fatalf("%q is a fault: %v", text, err)
			}
			return
		}
		stored, err := Parse(read.String())
		if err != nil || stored.String() != read.String() {
			t.Fatalf("%q is written as %q, which reads as %v (%v)", text, read, stored, err)
		}
		outcome := read.Roll(dice.Link{}.Roller())
		again, ok := stored.Replay(outcome.Faces)
		if !ok || again.Total() != outcome.Total() || len(outcome.Faces) > MaxRolled {
			t.Fatalf("%q rolls %+v, and replays as %+v", text, outcome, again)
		}
		extent, _ := read.root.measure()
		if total := whole(outcome.Results[0].Total); total.Cmp(floor(extent.low)) < 0 || total.Cmp(extent.high) > 0 {
			t.Fatalf("%q comes to %v, outside %v to %v", text, total, extent.low, extent.high)
		}
		if slices.ContainsFunc(read.Remarks, words.Phrase.IsZero) {
			t.Fatalf("%q has an empty remark", text)
		}
	})
}
