package story

import (
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/hardcity"
)

// mostRenames bounds the work of one story's renamings, each of which goes over all its beats.
const mostRenames = 50

// Teller makes stories of one table's events, which it is given oldest first. It
// keeps none of the events, so its memory is bounded by MaxSize.
type Teller struct {
	// earlier holds the stories before the one being told, and earlierSize their Size.
	earlier     []Story
	earlierSize int
	telling
}

// telling is one story, as far as it has got.
type telling struct {
	Story
	// afterBegan is the first entry that follows the Result.
	afterBegan Beginning
	now        time.Time
	round      int
	leaders    []string
	// out has those whose exit has been told, and harm the last state that was told of each.
	out     map[string]bool
	harm    map[string]Kind
	renames int
}

// Tells reports whether an event is part of a story.
func Tells(e journal.Event) bool {
	var t Teller
	t.Follow(e)
	return !t.Empty()
}

// Follow takes the next event.
func (t *Teller) Follow(e journal.Event) {
	head := e.Header()
	if head.Undone {
		return
	}
	if Opens(e) {
		t.begin(Beginning{}, nil)
		return
	}
	if t.Began.Seq == 0 {
		t.Began = BeginningAt(e)
	} else if t.Result != nil && t.afterBegan.Seq == 0 {
		t.afterBegan = BeginningAt(e)
	}
	// What followed one scene's result turns out to have led up to the next scene.
	if t.Result != nil && (head.Type == journal.TypeRound || head.Type == journal.TypeResult) {
		leadUp := t.After
		t.After, t.Ended = nil, t.Result.At
		t.begin(t.afterBegan, leadUp)
	}
	t.now = head.At
	t.tell(e)
	if len(t.Beats)+len(t.After) > 3*MaxBeats {
		t.keepLatestBeats()
	}
}

// begin puts the story being told with the earlier ones, and starts another.
func (t *Teller) begin(at Beginning, leadUp []Beat) {
	t.keepLatestBeats()
	if !t.Empty() {
		t.earlier, t.earlierSize = append(t.earlier, t.Story), t.earlierSize+t.Size()
	}
	for len(t.earlier) > 1 && t.earlierSize > 2*MaxSize {
		t.earlierSize -= t.earlier[0].Size()
		t.earlier[0], t.earlier = Story{}, t.earlier[1:]
	}
	t.telling = telling{Story: Story{Began: at, Beats: leadUp}}
	for _, b := range leadUp {
		t.meet(b.Names...)
	}
}

// Stories ends the telling, and returns the stories in order.
func (t *Teller) Stories() []Story {
	t.begin(Beginning{}, nil)
	return t.earlier
}

func (t *telling) keepLatestBeats() {
	for _, beats := range []*[]Beat{&t.Beats, &t.After} {
		if over := len(*beats) - MaxBeats; over > 0 {
			*beats, t.Cut = slices.Clone((*beats)[over:]), true
		}
	}
}

func (t *telling) beat(kind Kind, text string, names ...string) Beat {
	t.Ended = t.now
	return Beat{Kind: kind, Round: t.round, Names: slices.DeleteFunc(names, func(n string) bool { return n == "" }), Text: text, at: t.now}
}

func (t *telling) add(kind Kind, text string, names ...string) {
	beat := t.beat(kind, text, names...)
	if t.Result != nil {
		t.After = append(t.After, beat)
		return
	}
	t.Beats = append(t.Beats, beat)
	t.meet(beat.Names...)
}

func (t *telling) meet(names ...string) {
	for _, name := range names {
		if len(t.Cast) < sheet.MaxCharacters && !slices.Contains(t.Cast, name) {
			t.Cast = append(t.Cast, name)
		}
	}
}

func (t *Teller) rename(old, name string) {
	t.renames++
	if old == "" || name == "" || t.renames > mostRenames {
		return
	}
	t.Story.rename(map[string]string{old: name})
	if at := slices.Index(t.leaders, old); at >= 0 {
		t.leaders[at] = name
	}
	if t.out[old] {
		t.out[name] = true
	}
}

func (t *Teller) tell(event journal.Event) {
	switch e := event.(type) {
	case *journal.Round:
		t.round = e.Round
	case *journal.Say:
		t.say(e)
	case *journal.Call:
		t.hazard(e)
	case *journal.Attack:
		if e.Wound != nil && e.Wound.Damage > 0 {
			t.add(Hits, "", e.Name, e.Target)
			t.wounds(*e.Wound)
		}
	case *journal.Note:
		t.note(e)
	case *journal.Posted:
		t.learn(e)
	case *journal.Check:
		if kind := outcomes[e.Outcome]; kind != "" && (kind == Botches || e.For != "" && !e.Save) {
			t.add(kind, e.For, e.Name)
		}
	case *journal.Test:
		if e.For != "" && e.Passed() {
			t.add(Wins, e.For, e.Name)
		} else if e.For != "" {
			t.add(Fails, e.For, e.Name)
		}
	case *journal.Crash:
		if e.Thrown {
			t.exit(Thrown, e.Name)
		} else {
			t.exit(Crashes, e.Name)
		}
		t.wounds(e.Wounds...)
	case *journal.Reveal:
		t.reveal(e)
	case *journal.Result:
		for _, s := range e.Standings {
			t.meet(s.Name)
			if s.Out == string(scene.Crashed) {
				t.crashed(s.Name)
			}
		}
		t.Scene, t.Result, t.round, t.Ended = e.Scene, e, 0, e.At
	}
}

var outcomes = map[hardcity.Outcome]Kind{hardcity.Success: Wins, hardcity.Partial: Scrapes, hardcity.Failure: Fails, hardcity.Botch: Botches}

// say puts a post where it belongs, which need not be last. What describes a reveal
// goes with that round's narration, and a message that was added, where it was written.
func (t *telling) say(e *journal.Say) {
	if e.Narration == "" {
		return
	}
	beat, beats := t.beat(Says, e.Narration, e.Name), &t.Beats
	if t.Result != nil && e.Round == 0 && (e.Written.IsZero() || !e.Written.Before(t.Result.At)) {
		beats = &t.After
	} else {
		t.meet(beat.Names...)
	}
	at := len(*beats)
	switch {
	case e.Round != 0:
		beat.Round = e.Round
		if later := slices.IndexFunc(*beats, func(b Beat) bool { return b.Round > e.Round || b.Round == e.Round && b.Kind != Says }); later >= 0 {
			at = later
		}
	case !e.Written.IsZero():
		beat.at = e.Written
		for ; at > 0 && (*beats)[at-1].at.After(e.Written); at-- {
			beat.Round = (*beats)[at-1].Round
		}
	}
	*beats = slices.Insert(*beats, at, beat)
}

// hazard tells of one hazard once, however many must save against it.
func (t *telling) hazard(e *journal.Call) {
	if e.Hazard == "" {
		return
	}
	if len(t.Beats) > 0 {
		if last := &t.Beats[len(t.Beats)-1]; last.Kind == Hazard && last.Text == e.Hazard && last.Round == t.round {
			if len(last.Names) < sheet.MaxCharacters && !slices.Contains(last.Names, e.Target) {
				last.Names = append(last.Names, e.Target)
			}
			return
		}
	}
	t.add(Hazard, e.Hazard, e.Target)
}

var harmKinds = map[fury.Harm]Kind{fury.Hurt: Hurt, fury.SeriouslyWounded: Wounded, fury.Dead: Dies}

// wounds tells of those who are now worse off than was last told.
func (t *telling) wounds(wounds ...journal.Wound) {
	for _, w := range wounds {
		kind := harmKinds[fury.HarmAt(w.Health)]
		if w.Out {
			kind = Out
		}
		if kind == "" || w.Damage <= 0 || kind == t.harm[w.Name] {
			continue
		}
		if t.harm == nil {
			t.harm = map[string]Kind{}
		}
		t.harm[w.Name] = kind
		t.add(kind, "", w.Name)
	}
}

func (t *telling) exit(kind Kind, name string) {
	if t.out == nil {
		t.out = map[string]bool{}
	}
	t.out[name] = true
	t.add(kind, "", name)
}

// crashed tells of a crash that had no event of its own, as one that a GM marks.
func (t *telling) crashed(name string) {
	if !t.out[name] {
		t.exit(Crashes, name)
	}
}

func (t *telling) reveal(e *journal.Reveal) {
	t.Scene, t.Ended = e.Scene, e.At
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
			t.exit(Crashes, r.Name)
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
	t.wounds(e.Wounds...)
	if len(leaders) < running && len(e.Winners) == 0 && !slices.Equal(leaders, t.leaders) {
		t.add(kind, "", slices.Clone(leaders)...)
	}
	t.leaders = leaders
}
