package noir

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
)

// Board is what a table keeps of Hard City besides its characters.
type Board struct {
	Tags []string `json:"tags,omitempty"`
	// GMTags are those of the Tags that a GM put there.
	GMTags     []string    `json:"gm_tags,omitempty"`
	Trackers   []*Tracker  `json:"trackers,omitempty"`
	Initiative *Initiative `json:"initiative,omitempty"`
}

// Clone returns a copy that shares nothing with b.
func (b Board) Clone() Board {
	b.Tags, b.Trackers = slices.Clone(b.Tags), slices.Clone(b.Trackers)
	b.GMTags = slices.Clone(b.GMTags)
	for i, t := range b.Trackers {
		b.Trackers[i] = new(*t)
	}
	if b.Initiative != nil {
		b.Initiative = new(*b.Initiative)
		b.Initiative.Declared = slices.Clone(b.Initiative.Declared)
	}
	return b
}

// SceneTags describes the table's list of scene tags. A menu offers each twice,
// to help and to hinder, and holds 25 choices: hence the limit.
var SceneTags = sheet.Tags{Noun: "noun.scene_tag", Nouns: "noun.scene_tags", Each: "what.scene_tag", Limit: 12}

// Tag adds or removes a scene tag.
func (p Play) Tag(name string, remove bool) (err error) {
	if remove {
		name, err = SceneTags.Remove(&p.Tags, name)
		p.Log.Note(journal.TypeNoir, "tags.gone", name)
		if at := slices.Index(p.GMTags, name); at >= 0 {
			p.GMTags = slices.Delete(p.GMTags, at, at+1)
			return p.CheckGMIfAny("deed.remove_tag")
		}
		return err
	}
	name, err = SceneTags.Add(&p.Tags, p.MentionsToNames(name))
	p.Log.Note(journal.TypeNoir, "tags.new", name)
	if p.IsGM() {
		p.GMTags = append(p.GMTags, name)
	}
	return err
}
