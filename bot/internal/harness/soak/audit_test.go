package soak

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

type message = standin.Message

func public(text string) message      { return message{ChannelID: "1", Content: text} }
func private(to, text string) message { return message{OnlyFor: to, Content: text} }

func revealOf(number int, marks ...string) message {
	return public(fmt.Sprintf("## Round %d · Race1x1\n%s", number, strings.Join(marks, "\n")))
}

func playing(number, take int) round { return round{"Race1x1", number, take} }

type auditCase struct {
	shown                 []message
	log                   string
	lost, repeated, leaks int
}

func checkAudit(t *testing.T, l ledger, cases map[string]auditCase) {
	t.Helper()
	l.channel, l.gm = "1", "mia"
	for name, c := range cases {
		var entries []standin.Entry
		for i, m := range c.shown {
			m.ID = fmt.Sprint(i)
			entries = append(entries, standin.Entry{Message: m})
		}
		got := audit([]*ledger{&l}, entries, c.log)
		if got.Lost != c.lost || got.Repeated != c.repeated || got.Leaks != c.leaks || got.Clean() != (c.lost+c.repeated+c.leaks == 0) {
			t.Errorf("%s: want %d lost, %d repeated and %d leaks, got\n%s", name, c.lost, c.repeated, c.leaks, got)
		}
	}
}

func TestTheAuditCountsEachBrokenPromise(t *testing.T) {
	const first, changed, unsure = "mark1x0x", "mark1x1x", "mark1x2x"
	reveal := revealOf(1, changed, unsure)
	checkAudit(t, ledger{orders: []*order{
		{mark: first, user: "dom", round: playing(1, 0), fate: withdrawn, closedAt: 1},
		{mark: changed, user: "dom", round: playing(1, 0), fate: sealed, closedAt: 1},
		{mark: unsure, user: "dom", round: playing(1, 0)},
	}}, map[string]auditCase{
		"all is well":             {shown: []message{private("dom", first), reveal, private("han", changed)}},
		"no reveal":               {lost: 1},
		"a reveal without it":     {shown: []message{revealOf(1, unsure)}, lost: 1},
		"the change was lost":     {shown: []message{revealOf(1, first)}, lost: 1, leaks: 1},
		"carried to another":      {shown: []message{revealOf(2, changed)}, lost: 1, leaks: 1},
		"revealed twice":          {shown: []message{reveal, reveal}, repeated: 1},
		"on the card":             {shown: []message{public(changed), reveal}, leaks: 1},
		"shown to a rival":        {shown: []message{private("han", changed), reveal}, leaks: 1},
		"a replaced one, later":   {shown: []message{reveal, private("han", first)}, leaks: 1},
		"a public reply's prompt": {shown: []message{{Invocation: changed}, reveal}, leaks: 1},
		"in the log":              {shown: []message{reveal}, log: "order=" + changed, leaks: 1},
	})
}

func TestAnUndoAllowsOneMoreRevealAndHidesNoRepeat(t *testing.T) {
	const before, discarded, after = "mark1x0x", "mark1x1x", "mark1x2x"
	first, again := revealOf(1, before), revealOf(1, after)
	reopens, corrects := public("↩️ Mia undoes it. Round 1 is open again"), public("↩️ Mia undoes a correction.")
	checkAudit(t, ledger{undone: []round{playing(1, 0)}, orders: []*order{
		{mark: before, user: "dom", round: playing(1, 0), fate: sealed},
		{mark: discarded, user: "dom", round: playing(2, 0), fate: withdrawn},
		{mark: after, user: "dom", round: playing(1, 1), fate: sealed},
	}}, map[string]auditCase{
		"all is well":                  {shown: []message{first, reopens, corrects, again}},
		"repeated before the undo":     {shown: []message{first, first, reopens, corrects, again}, repeated: 1},
		"the old one in place of":      {shown: []message{first, reopens, corrects, first}, lost: 1, leaks: 1},
		"the replay repeated":          {shown: []message{first, reopens, corrects, again, again}, repeated: 1},
		"a repeated undo excuses none": {shown: []message{first, reopens, corrects, again, reopens, again}, repeated: 2},
		"an undo never posted":         {shown: []message{first, reopens, again}, lost: 1},
		"the discarded order is back":  {shown: []message{first, reopens, corrects, again, revealOf(2, discarded)}, leaks: 1},
	})
}

func TestADeadlineMayRevealAChangeThatGotNoAnswer(t *testing.T) {
	const answered, unsure = "mark1x0x", "mark1x1x"
	checkAudit(t, ledger{orders: []*order{
		{mark: answered, user: "dom", round: playing(1, 0), fate: sealed},
		{mark: unsure, user: "dom", round: playing(0, 0)},
	}}, map[string]auditCase{
		"the order":          {shown: []message{revealOf(1, answered)}},
		"the change":         {shown: []message{revealOf(1, unsure)}},
		"the change, later":  {shown: []message{revealOf(1), revealOf(2, unsure)}, lost: 1},
		"neither of the two": {shown: []message{revealOf(1)}, lost: 1},
	})
}

func TestEachCallIsPostedOnceAndRolledOnce(t *testing.T) {
	call, save := public("**Dom** calls a save on **Han**: mark1x0x"), public("✅ **Han** saves with Driving")
	checkAudit(t, ledger{hazards: []string{"mark1x0x"}, saves: 1}, map[string]auditCase{
		"all is well":  {shown: []message{call, save}},
		"no roll":      {shown: []message{call}, lost: 1},
		"nothing":      {lost: 2},
		"called twice": {shown: []message{call, call, save}, repeated: 1},
		"rolled twice": {shown: []message{call, save, save}, repeated: 1},
	})
}

func TestAHiddenNPCsNameNotesAndRatingsAreSecrets(t *testing.T) {
	const name, notes = "mark1x0x", "mark1x1x"
	export := func(to, content string) message {
		return message{OnlyFor: to, Files: []standin.File{{Name: "table.json", Data: []byte(content)}}}
	}
	checkAudit(t, ledger{secrets: []*secret{{mark: name, openFrom: 1}, {mark: notes}}}, map[string]auditCase{
		"all is well":          {shown: []message{private("mia", name+notes+" Driving 98"), public(name), export("dom", `"seq": 98`)}},
		"named before seating": {shown: []message{private("dom", name)}, leaks: 1},
		"notes in an export":   {shown: []message{public(""), export("dom", notes)}, leaks: 1},
		"a pool on the card":   {shown: []message{public("░░░   0   97")}, leaks: 1},
		"a rating in a file":   {shown: []message{export("dom", `"rating": 98`)}, leaks: 1},
		"a rating in the log":  {log: "Driving:98", leaks: 1},
	})
}

func TestAKindThatWasNeverPlayedFailsTheSoak(t *testing.T) {
	played := Played{Races: 1, Chases: 1, Hidden: 1, CombatSaves: 1, ChaseSaves: 1, Replays: 1, Posts: 1, Turns: 1, Pages: 1}
	if err := played.missing(); err == nil || !strings.Contains(err.Error(), "deadline") {
		t.Errorf("with no deadline, got %v", err)
	}
	played.Deadlines++
	if played.missing() != nil {
		t.Error(played.missing())
	}
}

func TestTheAuditWantsEachPostOnce(t *testing.T) {
	const post, turn = "mark1x0x", "mark1x1x"
	checkAudit(t, ledger{posts: []string{post}, turns: []string{turn}}, map[string]auditCase{
		"all is well":    {shown: []message{public(turn), public(post)}},
		"a missing post": {shown: []message{public(turn), private("dom", post)}, lost: 1},
		"a turn twice":   {shown: []message{public(turn), public(turn), public(post)}, repeated: 1},
	})
}
