package typed

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/fury"
)

const (
	// MaxBlock is the most characters in a stat block, as in a command's option.
	MaxBlock = 6000
	// MaxOwnAbilities is how many abilities of other names a block keeps. Any more go to its notes.
	MaxOwnAbilities = 12
)

// Block is what a stat block says. What it doesn't say is left zero.
type Block struct {
	Name string
	// Scores has a Fury's abilities, and those in Own.
	Scores Scores
	// Own lists the abilities that no Fury has, such as Aberrance, as they were written.
	Own     []fury.Ability
	Vehicle *fury.Vehicle
	Skill   *int
	// HitThreshold and Armor are also in the Notes, with any conditions on them. Armor is never negative.
	HitThreshold, Armor *int
	// Notes is all the rest, as one line. Secrets is what the text marks as not for everyone.
	Notes   string
	Secrets []string
}

// Build returns the block's ratings.
func (b Block) Build() fury.Build {
	build := fury.Build{}
	for ability, score := range b.Scores {
		build[ability] = score.Rating
	}
	return build
}

// StatBlock reads a GUMSHOE stat block or one of Jehu's own sheets, with or
// without its line ends, and anything that Build reads. It needs one of a
// Fury's abilities, and refuses a rating that no sheet could hold.
func StatBlock(text string) (Block, error) {
	if n := utf8.RuneCountInString(text); n > MaxBlock {
		return Block{}, refusal.Limit.Say("block.too_long", n, MaxBlock)
	}
	r := newBlockReader()
	text, r.Secrets = CutSecrets(text)
	sheet, isPrinted := readPrinted(text)
	if isPrinted {
		text, r.Skill = sheet.ratings, sheet.skill
		r.title(strings.Join(blockLines(sheet.heading), " "))
		r.Vehicle = vehicleIn(escaped().ReplaceAllString(sheet.vehicle, "$1"))
	}
	r.readLines(blockLines(text))
	// Tables, and numbers before their names, are read better as a plain list of ratings.
	scores, asides, err := readBuild(text)
	switch known := len(r.Scores) - len(r.Own); {
	case err == nil && !r.labelled && (len(scores) > known || r.err != nil):
		r.Scores, r.Own, r.notes, r.Name, r.unread = scores, nil, asides, "", nil
	case r.err != nil:
		return Block{}, r.err
	case known == 0:
		return Block{}, cmp.Or(err, refusal.Unreadable.Say("build.empty"))
	}
	if err := r.checkNothingMissed(); err != nil {
		return Block{}, err
	}
	r.HitThreshold, r.Armor = Defences(r.notes...)
	r.Notes = chat.Clean(strings.Join(append(r.notes, blockLines(sheet.notes)...), " · "))
	return r.Block, nil
}
