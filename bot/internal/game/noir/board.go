package noir

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Board is what a table keeps of Hard City besides its characters.
type Board struct {
	Tags []string `json:"tags,omitempty"`
	// GMTags are those of the Tags that a GM put there.
	GMTags     []string    `json:"gm_tags,omitempty"`
	Clues      []string    `json:"clues,omitempty"`
	Trackers   []*Tracker  `json:"trackers,omitempty"`
	Initiative *Initiative `json:"initiative,omitempty"`
}

// Clone returns a copy that shares nothing with b.
func (b Board) Clone() Board {
	b.Tags, b.Trackers = slices.Clone(b.Tags), slices.Clone(b.Trackers)
	b.GMTags, b.Clues = slices.Clone(b.GMTags), slices.Clone(b.Clues)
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
	name, err = SceneTags.Add(&p.Tags, p.Unmention(name))
	p.Log.Note(journal.TypeNoir, "tags.new", name)
	if p.IsGM() {
		p.GMTags = append(p.GMTags, name)
	}
	return err
}

// MaxClues is how many clues a table or a campaign keeps.
const MaxClues = 50

// AddClues puts typed clues on a list, which it replaces.
func AddClues(list *[]string, clues ...string) error {
	for _, text := range clues {
		clue, err := sheet.Text("what.clue", text)
		switch {
		case err != nil:
			return err
		case typed.Fold(clue) == "":
			return refusal.Unreadable.Say("prose.blank", words.Key("what.clue"))
		case sheet.Index(*list, clue) >= 0:
			return refusal.Illegal.Say("clue.already")
		case len(*list) >= MaxClues:
			return refusal.Limit.Say("clue.full", MaxClues)
		}
		*list = append(slices.Clone(*list), clue)
	}
	return nil
}
