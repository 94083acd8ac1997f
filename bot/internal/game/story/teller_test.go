package story

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// outline tells some events, and gives each story as its cast and its beats.
func outline(events ...journal.Event) (stories []string) {
	var teller Teller
	for i, e := range events {
		e.Header().Seq = int64(i + 1)
		teller.Follow(e)
	}
	for _, s := range teller.Stories() {
		told := fmt.Sprint(s.Scene, s.Cast)
		for _, b := range append(s.Beats, s.After...) {
			told += strings.TrimRight(fmt.Sprint("; ", b.Kind, " ", strings.Join(b.Names, "+"), " ", b.Text), " ")
		}
		stories = append(stories, told)
	}
	return stories
}

func TestWhatAStoryTells(t *testing.T) {
	hit := func(target string, health int, out bool) *journal.Attack {
		return &journal.Attack{Name: "Dom", Target: target, Wound: &journal.Wound{Name: target, Damage: 2, Health: health, Out: out}}
	}
	say := func(name, text string) *journal.Say { return &journal.Say{Name: name, Narration: text} }
	round := func() *journal.Round { return &journal.Round{Head: journal.Head{Type: journal.TypeRound}, Round: 1} }
	result := func(scene string) *journal.Result {
		return &journal.Result{Head: journal.Head{Type: journal.TypeResult}, Scene: scene}
	}
	for name, c := range map[string]struct {
		events []journal.Event
		want   []string
	}{
		"each turn for the worse, once": {
			[]journal.Event{hit("Shaw", 2, false), hit("Shaw", 0, false), hit("Shaw", -2, false), hit("Shaw", -6, false), hit("Biker", 0, true)},
			[]string{"[Dom Shaw Biker]; hits Dom+Shaw; hits Dom+Shaw; hurt Shaw; hits Dom+Shaw; hits Dom+Shaw; wounded Shaw; hits Dom+Biker; out Biker"},
		},
		"a name that passes to someone else": {
			[]journal.Event{say("Rex", "one"), &journal.Note{Says: words.Say("character.renamed", "Rex", "Max")}, say("Rex", "two"), say("Max", "three")},
			[]string{"[Max Rex]; says Max one; says Rex two; says Max three"},
		},
		"posts between two scenes lead up to the second": {
			[]journal.Event{round(), result("First"), say("Dom", "between"), round(), result("Second"), say("Han", "after")},
			[]string{"First[]", "Second[Dom]; says Dom between; says Han after"},
		},
	} {
		if diff := cmp.Diff(c.want, outline(c.events...)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
