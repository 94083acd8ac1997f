package noir

import (
	"reflect"
	"testing"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/hardcity"
)

// game is Hard City for one detective, Malone, whose player acts. It is its own Table.
type game struct {
	t       *testing.T
	play    Play
	malone  *sheet.Character
	builder *Builder
	gm      bool
	faces   []int
}

func newGame(t *testing.T) *game {
	g := &game{t: t, malone: sheet.New("Malone")}
	g.malone.ID, g.malone.Owner = 1, "7"
	var chain journal.Chain
	log := &journal.Log{Seq: new(int64), Chain: func() *journal.Chain { return &chain }, LoadedDice: g.nextFace}
	g.play = Play{Table: g, Board: &Board{}, Cast: &sheet.Cast{g.malone}, User: "7", Log: log}
	g.must(g.play.Revise(sheet.Ref{}, Detective{Trademarks: "Ex-cop: Contacts\nBoxer: Jab\nPoet"}))
	return g
}

func (g *game) nextFace(int) (int, bool) {
	face := g.faces[0]
	g.faces = g.faces[1:]
	return face, true
}

func (g *game) Find(ref sheet.Ref) (*sheet.Character, error) {
	if ref.Name != "" {
		return g.play.Cast.Match("noun.threat", ref.Name)
	}
	return g.malone, nil
}

func (g *game) Character(ref sheet.Ref) (*sheet.Character, error)      { return g.Find(ref) }
func (g *game) CharacterOrNew(ref sheet.Ref) (*sheet.Character, error) { return g.Find(ref) }
func (g *game) CharacterOf(chat.UserID) *sheet.Character               { return g.malone }
func (g *game) Use(*sheet.Character)                                   {}
func (g *game) UseOpenly(*sheet.Character)                             {}
func (g *game) Enrol(c *sheet.Character) error                         { return g.play.Cast.Add(c) }
func (g *game) Actor() string                                          { return "Dom" }
func (g *game) IsGM() bool                                             { return g.gm }
func (g *game) ActingGMs() []chat.UserID                               { return []chat.UserID{"8"} }
func (g *game) CheckAudience(journal.Audience) error                   { return nil }
func (g *game) MentionsToNames(text string) string                     { return text }
func (g *game) Prose(_ words.Key, text string) (string, error)         { return text, nil }
func (g *game) NewID() int                                             { return int(*g.play.Log.Seq) }
func (g *game) Builder() *Builder                                      { return g.builder }
func (g *game) KeepBuilder(b *Builder)                                 { g.builder = b }
func (g *game) Answer(*Builder) (func(hardcity.Outcome), error)        { return nil, nil }

const notGM words.Key = "not a GM"

func (g *game) CheckGMIfAny(words.Key) error {
	if g.gm {
		return nil
	}
	return refusal.Forbidden.Say(notGM)
}

func (g *game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *game) refused(err error, why words.Key) {
	g.t.Helper()
	if e := refusal.As(err); e == nil || e.Says.Key != why {
		g.t.Errorf("got %v, want the refusal %s", err, why)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestEachPickIsOneDie(t *testing.T) {
	g := newGame(t)
	g.must(g.play.Tag("Dark", false))
	g.malone.Flaws = []string{"Hothead"}
	g.must(g.play.Build(Checking{}, TypedPicks{Trademarks: "boxer", Edges: "jab", Helps: "dark, a chair", Hinders: "hothead"}, 1))
	equal(t, "the pool", g.builder.Dice(), Dice{Action: []string{baseDie, "Boxer", "Jab", "Dark", "a chair"}, Danger: []string{"Hothead", Hindrance}})
}

func TestPicksThatTheRulesForbid(t *testing.T) {
	for why, picks := range map[words.Key]TypedPicks{
		"builder.two_trademarks":         {Trademarks: "Boxer, Poet, Ex-cop"},
		"builder.edge_without_trademark": {Trademarks: "Poet", Edges: "Jab"},
		"builder.both_ways":              {Helps: "rain", Hinders: "Rain"},
		"builder.trademark_as_help":      {Helps: "Boxer"},
	} {
		g := newGame(t)
		g.refused(g.play.Build(Checking{}, picks, 0), why)
	}
}

func TestASecondTrademarkCostsMoxieWhenItIsRolled(t *testing.T) {
	g := newGame(t)
	g.malone.Moxie = 1
	two := TypedPicks{Trademarks: "Boxer, Poet"}
	g.must(g.play.Build(Checking{}, two, 0))
	equal(t, "Moxie before the roll", g.malone.Moxie, 1)
	g.faces = []int{1, 2, 6}
	g.must(g.play.RollBuilder(g.builder.ID))
	equal(t, "Moxie after it", g.malone.Moxie, 0)
	g.refused(g.play.RollBuilder(0), "builder.stale")
	g.refused(g.play.Build(Checking{}, two, 0), "builder.no_moxie")
}

func TestABuilderWhoseTagHasGoneDropsItAndDoesNotRoll(t *testing.T) {
	g := newGame(t)
	g.must(g.play.Tag("Dark", false))
	g.must(g.play.Build(Checking{}, TypedPicks{Helps: "Dark"}, 0))
	g.must(g.play.Tag("Dark", true))
	logged := len(g.play.Log.Events)
	g.must(g.play.RollBuilder(g.builder.ID))
	equal(t, "what was dropped", g.builder.Dropped, []string{"Dark"})
	equal(t, "the log's length", len(g.play.Log.Events), logged)
}

func TestAHiddenThreatsTagsAreNotOffered(t *testing.T) {
	thug := &sheet.Character{ID: 2, NPC: true, Threat: true, Tags: []string{"Big"}}
	b := Builder{Against: thug.ID}
	equal(t, "an open threat's", b.Offers(&Board{}, sheet.Cast{thug}).Hinders, []string{"Big"})
	thug.Hidden = true
	equal(t, "a hidden one's", b.Offers(&Board{}, sheet.Cast{thug}).Hinders, nil)
}

func TestOnlyAGMRemovesAGMsTag(t *testing.T) {
	g := newGame(t)
	g.gm = true
	g.must(g.play.Tag("On fire", false))
	g.gm = false
	g.refused(g.play.Tag("On fire", true), notGM)
}

func TestATrackerCountsChecksAndClosesAtItsGoal(t *testing.T) {
	g := newGame(t)
	g.must(g.play.OpenTracker("Safe", new(2), nil))
	g.refused(g.play.Check(Checking{Tracker: "Safe", To: journal.ToSelf}, hardcity.Pool{Action: 1}), "check.private_tracker")
	check := func(face int) {
		g.faces = []int{face}
		g.must(g.play.Check(Checking{Tracker: "safe"}, hardcity.Pool{Action: 1}))
	}
	check(6)
	check(2)
	equal(t, "the tracker", *g.play.Trackers[0], Tracker{Name: "Safe", Goal: 2, Limit: 3, Successes: 1, Failures: 1})
	check(6)
	equal(t, "the open trackers", len(g.play.Trackers), 0)
}

func TestAnInjuryPastGritWorsensAnotherOrTakesOut(t *testing.T) {
	full := func() *game {
		g := newGame(t)
		g.must(g.malone.SetGrit(1))
		g.must(g.play.Declare("", hardcity.Steps()[0]))
		g.must(g.play.Injure(sheet.Ref{}, hardcity.Severities()[0], "Cut", ""))
		g.must(g.play.Injure(sheet.Ref{}, hardcity.Severities()[0], "Bruise", ""))
		return g
	}
	g := full()
	g.must(g.play.Worsen(sheet.Ref{}, "Cut"))
	equal(t, "the injury", g.malone.Injuries[0].Severity, hardcity.Severities()[1])
	equal(t, "taken out", g.malone.TakenOut, false)

	g = full()
	g.must(g.play.Succumb(sheet.Ref{}))
	g.play.FollowTurn(nil, *g.play.Cast)
	equal(t, "places in initiative", len(g.play.Initiative.Declared), 0)
	g.refused(g.play.Check(Checking{}, hardcity.Pool{Action: 1}), "check.taken_out")
	g.must(g.play.Heal(sheet.Ref{}, "", false))
	equal(t, "taken out after healing", g.malone.TakenOut, false)
}

func TestTurnsGoByStepAndOnlyNPCsKeepTheirActions(t *testing.T) {
	g := newGame(t)
	early, late := hardcity.Steps()[0], hardcity.Steps()[1]
	g.gm = true
	g.must(g.play.Declare("Thug", late))
	g.must(g.play.Declare("", early))
	g.must(g.play.NextTurn())
	equal(t, "the first turn", g.play.Initiative.Turn().Name, "Malone")

	g.gm = false
	g.must(g.play.NextTurn())
	equal(t, "the second turn", g.play.Initiative.Turn().Name, "Thug")
	g.refused(g.play.NextTurn(), notGM)

	g.gm = true
	old := g.play.Initiative.ID
	g.must(g.play.AdvanceInitiative(false))
	equal(t, "the next round", g.play.Initiative.Declared, []Declaration{{Name: "Thug", Step: late}})
	g.refused(g.play.CheckInitiative(old), "initiative.stale")
}
