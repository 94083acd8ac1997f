// Package noir plays Hard City: sheets, injuries, checks and their builder,
// scene tags, trackers and initiative. It asks its Table who may do what.
package noir

import (
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/hardcity"
)

// Table is what Hard City needs of the table where it is played, on behalf of
// the person who acts.
type Table interface {
	// Find returns any character, and Character one that the actor controls.
	// CharacterOrNew makes one for an actor who has none, and Enrol stores a new one.
	Find(sheet.Ref) (*sheet.Character, error)
	Character(sheet.Ref) (*sheet.Character, error)
	CharacterOrNew(sheet.Ref) (*sheet.Character, error)
	Enrol(*sheet.Character) error

	// Use records that the actor has acted with a character, and UseOpenly that the table has seen it act.
	Use(*sheet.Character)
	UseOpenly(*sheet.Character)
	// CharacterOf is the one that a player means when they name none, or nil.
	CharacterOf(chat.UserID) *sheet.Character
	Actor() string
	IsGM() bool
	ActingGMs() []chat.UserID
	CheckGMIfAny(deed words.Key) error
	CheckAudience(journal.Audience) error
	MentionsToNames(text string) string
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
	// Stamp is when the action was sent, by Discord's clock.
	Stamp chat.Snowflake
}

// mayReferee reports whether the actor is a GM, or the table has none.
func (p Play) mayReferee() bool { return p.CheckGMIfAny("") == nil }
