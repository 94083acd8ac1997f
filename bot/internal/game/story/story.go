// Package story picks out of a log what is worth telling again.
package story

import (
	"cmp"
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/hardcity"
)

// MaxBeats is how much of a scene is told. A longer one loses its beginning.
const MaxBeats = 2000

// Story is one scene, with the posts that led up to it. Its JSON is exported.
type Story struct {
	// Scene is empty at a table that has only been narrated.
	Scene string   `json:"scene"`
	Cast  []string `json:"cast,omitempty"`
	Beats []Beat   `json:"beats,omitempty"`
	// Result is nil until the scene ends. After holds the posts that followed it.
	Result *journal.Result `json:"result,omitempty"`
	After  []Beat          `json:"after,omitempty"`
	// Cut says that its beginning is missing.
	Cut     bool      `json:"cut,omitempty"`
	Private bool      `json:"private,omitempty"`
	Began   Beginning `json:"began,omitzero"`
}

// Beginning is a story's first entry in its table's log. It tells that two
// tellings are of one scene, even after the table has moved to another channel.
type Beginning struct {
	Seq int64     `json:"seq"`
	At  time.Time `json:"at"`
}

// BeginningAt returns the Beginning of a story whose first entry is e.
func BeginningAt(e journal.Event) Beginning {
	return Beginning{Seq: e.Header().Seq, At: e.Header().At.UTC()}
}

// Kind is what a beat tells.
type Kind string

// The kinds of beat.
const (
	Says    Kind = "says" // by the GM, if there are no Names
	Leads   Kind = "leads"
	Closes  Kind = "closes" // the nearest pursuer
	Crashes Kind = "crashes"
	Thrown  Kind = "thrown"
	Drops   Kind = "drops"
	Escapes Kind = "escapes"
	Caught  Kind = "caught"
	Hits    Kind = "hits"    // the first of the Names hits the second
	Happens Kind = "happens" // the Text says what
	Hazard  Kind = "hazard"
	Wins    Kind = "succeeds"
	Scrapes Kind = "scrapes"
	Fails   Kind = "fails"
)

// Beat is one moment.
type Beat struct {
	Kind  Kind     `json:"kind"`
	Round int      `json:"round,omitempty"`
	Names []string `json:"names,omitempty"`
	Text  string   `json:"narration,omitempty"`
}

// teller follows the events of one scene.
type teller struct {
	Story
	round   int
	leaders []string
	// out are those whose exit has been told.
	out []string
}

// Tell makes the story of some events, oldest first, which hold one result at most.
func Tell(events []journal.Event) Story {
	var t teller
	if len(events) > 0 {
		t.Began = BeginningAt(events[0])
	}
	for _, e := range events {
		if !e.Header().Undone {
			t.follow(e)
		}
	}
	for _, beats := range []*[]Beat{&t.Beats, &t.After} {
		if over := len(*beats) - MaxBeats; over > 0 {
			*beats, t.Cut = (*beats)[over:], true
		}
	}
	return t.Story
}

// Begins reports whether a note starts a scene of Hard City, which has no result to end the last.
func Begins(note *journal.Note) bool {
	return note.Says.Key == "board.new_scene"
}

// Tells reports whether an event is part of a story.
func Tells(e journal.Event) bool { return !Tell([]journal.Event{e}).Empty() }

// Empty reports whether there is nothing to tell.
func (s Story) Empty() bool { return s.Scene == "" && len(s.Beats) == 0 }

func (t *teller) add(kind Kind, text string, names ...string) {
	beat := Beat{Kind: kind, Round: t.round, Names: slices.DeleteFunc(names, func(n string) bool { return n == "" }), Text: text}
	if t.Result != nil {
		t.After = append(t.After, beat)
		return
	}
	t.Beats = append(t.Beats, beat)
	t.meet(beat.Names...)
	if kind == Crashes || kind == Thrown {
		t.out = append(t.out, beat.Names...)
	}
}

// say puts what describes a reveal afterwards with the rest of that round's narration.
func (t *teller) say(e *journal.Say) {
	if e.Round == 0 {
		t.add(Says, e.Narration, e.Name)
		return
	}
	at := slices.IndexFunc(t.Beats, func(b Beat) bool { return b.Round > e.Round || (b.Round == e.Round && b.Kind != Says) })
	if at < 0 {
		at = len(t.Beats)
	}
	t.Beats = slices.Insert(t.Beats, at, Beat{Kind: Says, Round: e.Round, Text: e.Narration})
	if e.Name != "" {
		t.Beats[at].Names = []string{e.Name}
	}
}

// crashed tells of a crash that had no event of its own, as one that a GM marks.
func (t *teller) crashed(name string) {
	if !slices.Contains(t.out, name) {
		t.add(Crashes, "", name)
	}
}

func (t *teller) meet(names ...string) {
	for _, name := range names {
		if !slices.Contains(t.Cast, name) && len(t.Cast) < sheet.MaxCharacters {
			t.Cast = append(t.Cast, name)
		}
	}
}

func (t *teller) follow(event journal.Event) {
	switch e := event.(type) {
	case *journal.Round:
		t.round = e.Round
	case *journal.Say:
		t.say(e)
	case *journal.Call:
		if last := len(t.Beats) - 1; last >= 0 && t.Beats[last].Kind == Hazard && t.Beats[last].Text == e.Hazard && t.Beats[last].Round == t.round {
			t.Beats[last].Names = append(slices.DeleteFunc(t.Beats[last].Names, func(n string) bool { return n == e.Target }), e.Target)
		} else if e.Hazard != "" {
			t.add(Hazard, e.Hazard, e.Target)
		}
	case *journal.Attack:
		if e.Wound != nil && e.Wound.Damage > 0 {
			t.add(Hits, "", e.Name, e.Target)
		}
	case *journal.Note:
		if slices.Contains([]words.Key{"board.lands", "wheel.fallen", "wheel.taken", "clue.new", "threat.out", "chase.unfollowed"}, e.Says.Key) {
			t.add(Happens, e.Text)
		}
	case *journal.Check:
		if e.For != "" && !e.Save {
			t.add(cmp.Or(map[hardcity.Outcome]Kind{hardcity.Success: Wins, hardcity.Partial: Scrapes}[e.Outcome], Fails), e.For, e.Name)
		}
	case *journal.Crash:
		t.add(map[bool]Kind{false: Crashes, true: Thrown}[e.Thrown], "", e.Name)
	case *journal.Reveal:
		t.reveal(e)
	case *journal.Result:
		for _, s := range e.Standings {
			t.meet(s.Name)
			if s.Out == string(scene.Crashed) {
				t.crashed(s.Name)
			}
		}
		t.Scene, t.Result, t.round = e.Scene, e, 0
	}
}

func (t *teller) reveal(e *journal.Reveal) {
	t.Scene = e.Scene
	for _, lane := range e.Earlier {
		if lane.Crashed {
			t.crashed(lane.Name)
		}
	}
	for _, r := range e.Racers {
		t.meet(r.Name)
		if r.Narration != "" {
			t.add(Says, r.Narration, r.Name)
		}
	}
	// A pursuer is ahead by having less Lead to close.
	kind, way := Leads, 1
	if e.Length == 0 {
		kind, way = Closes, -1
	}
	var leaders []string
	best, running := 0, 0
	for _, r := range e.Racers {
		switch {
		case r.Crashed:
			t.add(Crashes, "", r.Name)
		case r.Dropped:
			t.add(Drops, "", r.Name)
		case r.Escaped:
			t.add(Escapes, "", r.Name)
		case r.Caught:
			t.add(Caught, "", r.Name)
		case r.Runner:
		default:
			running++
			if leaders == nil || r.To*way > best {
				leaders, best = nil, r.To*way
			}
			if r.To*way == best {
				leaders = append(leaders, r.Name)
			}
		}
	}
	if len(leaders) < running && len(e.Winners) == 0 && !slices.Equal(leaders, t.leaders) {
		t.add(kind, "", leaders...)
	}
	t.leaders = leaders
}
