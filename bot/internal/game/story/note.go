package story

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// The parts that a note can have in a story, as an export names them.
const (
	// opens is for a new scene of Hard City, which has no result to end the last.
	opens   = "opens"
	happens = "happens"
)

// NewSceneKey is that of the note which opens a scene of Hard City.
const NewSceneKey words.Key = "board.new_scene"

var (
	// happenings are the notes that a story repeats. Only an earlier release's log has clue.new.
	happenings = []words.Key{"board.lands", "wheel.fallen", "wheel.taken", "clue.new", "chase.unfollowed"}
	// harms are repeated too. Each begins with the name of whoever was harmed.
	harms = []words.Key{"threat.out", "threat.injured", "hidden.harm"}
	// injuries are the harms that are one part of a change to a sheet.
	injuries = []words.Key{"injury.takes", "injury.succumbs"}
)

// PartOf returns the part that a note has in a story, or "". An export states it,
// since a note goes out without the key that tells it.
func PartOf(note *journal.Note) string {
	switch {
	case note.Blank():
		return ""
	case note.Says.Key == NewSceneKey:
		return opens
	case slices.Contains(happenings, note.Says.Key), isHarm(note.Says):
		return happens
	}
	return note.Story
}

// Opens reports whether an event ends the story before it, and begins another.
func Opens(e journal.Event) bool {
	note, ok := e.(*journal.Note)
	return ok && PartOf(note) == opens
}

func isHarm(p words.Phrase) bool { return slices.Contains(harms, p.Key) || hasInjury(p) }

func hasInjury(p words.Phrase) bool {
	return slices.Contains(injuries, p.Key) || slices.ContainsFunc(p.Args, func(arg any) bool {
		inner, ok := arg.(words.Phrase)
		return ok && hasInjury(inner)
	})
}

// nameAt returns a note's argument, if that is a name.
func nameAt(note *journal.Note, i int) (name string) {
	if i < len(note.Says.Args) {
		name, _ = note.Says.Args[i].(string)
	}
	return name
}

func (t *Teller) note(e *journal.Note) {
	switch {
	case e.Says.Key == "character.renamed":
		t.rename(nameAt(e, 0), nameAt(e, 1))
	case isHarm(e.Says):
		t.add(Happens, e.Text, nameAt(e, 0))
	case PartOf(e) == happens:
		t.add(Happens, e.Text)
	}
}
