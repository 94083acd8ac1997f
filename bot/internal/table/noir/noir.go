// Package noir plays Hard City: sheets, injuries, checks and their builder,
// scene tags, trackers and initiative. It asks its Table who may do what.
package noir

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/words"
	"github.com/jehu/jehu/rules/hardcity"
)

// Board is what a table keeps of Hard City besides its characters.
type Board struct {
	Tags       []string    `json:"tags,omitempty"`
	Trackers   []*Tracker  `json:"trackers,omitempty"`
	Initiative *Initiative `json:"initiative,omitempty"`
}

// Clone returns a copy that shares nothing with b.
func (b Board) Clone() Board {
	b.Tags, b.Trackers = slices.Clone(b.Tags), slices.Clone(b.Trackers)
	for i, t := range b.Trackers {
		b.Trackers[i] = new(*t)
	}
	if b.Initiative != nil {
		b.Initiative = new(*b.Initiative)
		b.Initiative.Declared = slices.Clone(b.Initiative.Declared)
	}
	return b
}

// Table is what Hard City needs of the table where it is played, on behalf of
// the person who acts.
type Table interface {
	// Find returns any character, and Character one that the actor controls.
	// CharacterOrNew makes one for an actor who has none, and Enrol seats a new one.
	Find(sheet.Ref) (*sheet.Character, error)
	Character(sheet.Ref) (*sheet.Character, error)
	CharacterOrNew(sheet.Ref) (*sheet.Character, error)
	Enrol(*sheet.Character) error

	Actor() string
	IsGM() bool
	CheckGMIfAny(deed words.Key) error
	Unmention(text string) string
	Prose(what words.Key, text string) (string, error)
	NewID() int

	// Builder is the actor's, or nil. KeepBuilder replaces it, and gives it its id.
	Builder() *Builder
	KeepBuilder(*Builder)
	// Answer closes the save or the request that a builder was opened for, if
	// any. What it returns takes the check's outcome.
	Answer(*Builder) (func(hardcity.Outcome), error)
}

// Play changes a Board and its characters, and records what happens.
type Play struct {
	Table
	*Board
	Cast *sheet.Cast
	User chat.UserID
	Log  *journal.Log
}

// SceneTags describes the table's list of scene tags. Each can help or hinder,
// so twice its limit fits one menu.
var SceneTags = sheet.Tags{Noun: "noun.scene_tag", Nouns: "noun.scene_tags", Each: "what.scene_tag", Limit: 12}

// Tag adds or removes a scene tag.
func (p Play) Tag(name string, remove bool) (err error) {
	if remove {
		name, err = SceneTags.Remove(&p.Tags, name)
		p.Log.Note(journal.TypeNoir, "tags.gone", name)
		return err
	}
	name, err = SceneTags.Add(&p.Tags, p.Unmention(name))
	p.Log.Note(journal.TypeNoir, "tags.new", name)
	return err
}
