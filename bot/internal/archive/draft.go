package archive

import (
	"cmp"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/rules/fury"
)

// draft is a character that is being read from another program's file.
type draft struct {
	*sheet.Character
	scores typed.Scores
	// strangeNames are those that were given a rating and are no Fury's ability, and ownKept counts those that an NPC keeps.
	strangeNames []string
	ownKept      int
	// hitThreshold and armor are as the file gives them. Only an NPC's count.
	hitThreshold, armor *int
	// strays is what has no place on a sheet but its notes.
	strays []string
	// blanks are the cells that say they have no value, each with its heading.
	blanks []string
	// secrets is what the file marks as not for everyone. Only an NPC's notes can hold it.
	secrets []string
}

func newDraft(name string, npc bool) *draft {
	d := &draft{Character: sheet.New(name), scores: typed.Scores{}}
	d.NPC = npc
	return d
}

// open returns the part of a text that everyone may read, and sets the rest aside.
func (d *draft) open(text string) string {
	open, secrets := typed.CutSecrets(text)
	d.secrets = append(d.secrets, secrets...)
	return strings.TrimSpace(open)
}

func (d *draft) note(text string) {
	if stray := chat.Clean(text); stray != "" {
		d.strays = append(d.strays, stray)
	}
}

// take reads all of a block but its name.
func (d *draft) take(block typed.Block) {
	for _, ability := range append(fury.Abilities(), block.Own...) {
		if score, ok := block.Scores[ability]; ok {
			d.rate(string(ability), score)
		}
	}
	if block.Vehicle != nil {
		d.Vehicle = sheet.Vehicle(*block.Vehicle)
	}
	d.Skill = block.Skill
	d.keepDefences(block.HitThreshold, block.Armor)
	d.secrets = append(d.secrets, block.Secrets...)
	d.note(block.Notes)
}

// keepDefences takes those that the draft has none of yet. Either may be nil.
func (d *draft) keepDefences(hitThreshold, armor *int) {
	d.hitThreshold, d.armor = cmp.Or(d.hitThreshold, hitThreshold), cmp.Or(d.armor, armor)
}

// rate keeps one of a Fury's abilities, or an NPC's of any name while there is
// room. Any other is noted, and so is a second name for the same ability.
func (d *draft) rate(name string, score typed.Score) {
	ability, err := typed.Ability(name)
	kept := err == nil
	if !kept {
		d.strangeNames = append(d.strangeNames, name)
	}
	if own, err := sheet.Name("what.name", name); !kept && err == nil && d.NPC && d.ownKept < sheet.MaxOwnAbilities {
		ability, kept = fury.Ability(own), true
		d.ownKept++
	}
	for other := range d.scores {
		kept = kept && typed.Fold(string(other)) != typed.Fold(string(ability))
	}
	if kept {
		d.scores[ability] = score
	} else {
		d.note(name + " " + score.String())
	}
}

// checkSpelling refuses a name such as "Drivng" where the free rating would stand in for it.
func (d *draft) checkSpelling() error {
	for _, name := range d.strangeNames {
		meant := typed.Misspelt(name)
		if _, given := d.scores[meant]; meant != "" && !given {
			return refusal.Ambiguous.Say("sheets.misspelt", name, meant)
		}
	}
	return nil
}
