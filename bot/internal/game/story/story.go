// Package story picks out of a log what is worth telling again.
package story

import (
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/typed"
)

// What is told at once has these limits. Past them it loses its beginning.
const (
	// MaxBeats is for one scene.
	MaxBeats = 2000
	// MaxSize is for one recap, as Size counts it. Escaping can make its file three times as long.
	MaxSize = 2_500_000
)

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

	// Table and Ended place the story among a campaign's: where it was played, and when its last beat was.
	Table chat.ChannelID `json:"-"`
	Ended time.Time      `json:"-"`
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
	Botches Kind = "botches" // with no Text, if the check was for nothing named
	Hurt    Kind = "hurt"
	Wounded Kind = "wounded" // seriously
	Dies    Kind = "dies"
	Out     Kind = "out" // a mook
)

// Beat is one moment.
type Beat struct {
	Kind  Kind     `json:"kind"`
	Round int      `json:"round,omitempty"`
	Names []string `json:"names,omitempty"`
	Text  string   `json:"narration,omitempty"`

	at time.Time
}

// Empty reports whether there is nothing to tell.
func (s Story) Empty() bool { return s.Scene == "" && len(s.Beats) == 0 }

// Size is about how many bytes it takes to tell the story.
func (s Story) Size() int {
	size := namesSize(s.Cast)
	if s.Result != nil {
		size += len(s.Result.Standings) * sheet.MaxName
	}
	for _, beats := range [][]Beat{s.Beats, s.After} {
		for _, b := range beats {
			size += b.size()
		}
	}
	return size
}

func (b Beat) size() int { return len(b.Text) + namesSize(b.Names) }

func namesSize(names []string) int {
	const wording = 20 // around the names, on average
	size := wording
	for _, name := range names {
		size += len(name) + len(", ")
	}
	return size
}

// Latest returns as much of the end of some stories as fits in MaxSize.
func Latest(stories []Story) []Story {
	room := MaxSize
	for i, s := range slices.Backward(stories) {
		room -= s.Size()
		if room < 0 {
			stories[i].dropEarliest(-room)
			return stories[i:]
		}
	}
	return stories
}

// dropEarliest takes beats off the story's beginning, until it is smaller by so much.
func (s *Story) dropEarliest(size int) {
	s.Cut = true
	for _, beats := range []*[]Beat{&s.Beats, &s.After} {
		dropped := 0
		for ; dropped < len(*beats) && size > 0; dropped++ {
			size -= (*beats)[dropped].size()
		}
		*beats = slices.Clone((*beats)[dropped:])
	}
}

// Reword changes the text of one post, or removes it if the new text is empty. It reports whether the story had the post.
func (s *Story) Reword(old, text string) bool {
	for _, beats := range []*[]Beat{&s.Beats, &s.After} {
		at := slices.IndexFunc(*beats, func(b Beat) bool { return b.Kind == Says && b.Text == old })
		switch {
		case at < 0:
			continue
		case text == "":
			*beats = slices.Delete(*beats, at, at+1)
		default:
			(*beats)[at].Text = text
		}
		return true
	}
	return false
}

// UseNamesOf calls each of a cast by the name that they have now. A name that has
// since passed to another character is left as it is.
func (s *Story) UseNamesOf(cast sheet.Cast) {
	current, renamed := cast.Names(), map[string]string{}
	for _, c := range cast {
		for _, old := range c.Formerly {
			if !slices.Contains(current, old) {
				renamed[old] = c.Name
			}
		}
	}
	s.rename(renamed)
}

// rename replaces each name that is a key of renamed. What people wrote stays as they wrote it.
func (s *Story) rename(renamed map[string]string) {
	if len(renamed) == 0 {
		return
	}
	var met []string
	one := func(name *string) {
		if now, changed := renamed[*name]; changed {
			*name = now
		}
	}
	all := func(names []string) {
		for i := range names {
			one(&names[i])
		}
	}
	for _, name := range s.Cast {
		one(&name)
		if !slices.Contains(met, name) {
			met = append(met, name)
		}
	}
	s.Cast = met
	for _, beats := range [][]Beat{s.Beats, s.After} {
		for i := range beats {
			b := &beats[i]
			// The text of what happens is Jehu's, and names those of its Names.
			for _, name := range b.Names {
				if now, changed := renamed[name]; changed && b.Kind == Happens {
					b.Text = typed.ReplaceName(b.Text, name, now)
				}
			}
			all(b.Names)
		}
	}
	if r := s.Result; r != nil {
		one(&r.Runner)
		all(r.Winners)
		all(r.Escaped)
		all(r.Caught)
		for i := range r.Standings {
			one(&r.Standings[i].Name)
		}
	}
}
