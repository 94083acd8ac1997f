package archive

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

// notesShown is how much of what went to the notes a remark repeats.
const notesShown = 150

// Sheets is the characters of one file, vetted, and what its reader must be told.
type Sheets struct {
	Cast    sheet.Cast
	Remarks []words.Phrase
}

// ReadSheets reads one of Jehu's sheets, a Foundry actor, a spreadsheet or a
// stat block, which is an NPC's if a GM brings it. A character with no name
// takes the file's.
func ReadSheets(file chat.File, byGM bool) (Sheets, error) {
	text, err := typed.File(file.Data)
	if err != nil {
		return Sheets{}, err
	}
	extension := strings.ToLower(path.Ext(file.Name))
	unnamed := sheet.Shorten(chat.Clean(strings.ReplaceAll(strings.TrimSuffix(file.Name, path.Ext(file.Name)), "_", " ")), sheet.MaxName)
	var s Sheets
	if relaxed := bytes.TrimSpace(relax(text)); extension == ".json" || len(relaxed) == 0 || relaxed[0] == '{' {
		if isActor(relaxed) {
			err = s.readActor(relaxed)
			return s, err
		}
		c, err := ReadCharacter(file.Data)
		return Sheets{Cast: sheet.Cast{c}}, err
	}
	if len(text) > maxSpreadsheet {
		return s, refusal.Limit.Say("sheets.too_large", maxSpreadsheet>>10)
	}
	spreadsheet := extension == ".csv" || extension == ".tsv"
	switch g := findGrid(text); {
	case g.known > 1 && (spreadsheet || g.named()):
		err = s.readGrid(g, unnamed)
	case spreadsheet:
		err = refusal.Unreadable.Say("sheets.no_headings")
	default:
		err = s.readBlock(string(text), unnamed, byGM)
	}
	return s, err
}

func (s *Sheets) readBlock(text, unnamed string, npc bool) error {
	block, err := typed.StatBlock(text)
	if err != nil {
		return refusal.At(words.Say("sheets.as_block"), err)
	}
	d := newDraft(cmp.Or(block.Name, unnamed), npc)
	d.take(block)
	return s.add(d)
}

// draft is a character that is being read from another program's file.
type draft struct {
	*sheet.Character
	scores typed.Scores
	own    int
	// strays is what has no place on a sheet but its notes.
	strays []string
}

func newDraft(name string, npc bool) *draft {
	d := &draft{Character: sheet.New(name), scores: typed.Scores{}}
	d.NPC = npc
	return d
}

func (d *draft) note(text string) {
	if text = chat.Clean(text); text != "" {
		d.strays = append(d.strays, text)
	}
}

// take reads all of a block but its name.
func (d *draft) take(block typed.Block) {
	for _, ability := range append(fury.Abilities(), block.Own...) {
		if score, ok := block.Scores[ability]; ok {
			d.rate(string(ability), score)
		}
	}
	if d.Skill = block.Skill; block.Vehicle != nil {
		d.Vehicle = sheet.Vehicle(*block.Vehicle)
	}
	d.note(block.Notes)
}

// rate keeps one of a Fury's abilities, or an NPC's of any name while there is
// room. Any other is noted, and so is a second name for the same ability.
func (d *draft) rate(name string, score typed.Score) {
	ability, err := typed.Ability(name)
	kept := err == nil
	if own, err := sheet.Name("what.name", name); !kept && err == nil && d.NPC && d.own < sheet.MaxOwnAbilities {
		ability, kept = fury.Ability(own), true
		d.own++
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

// add vets a draft. One with no rating at all has the ready-made Fury's.
func (s *Sheets) add(d *draft) error {
	if d.Fury = len(d.scores) > 0; d.Fury {
		d.Rebuild(nil)
	}
	for ability, score := range d.scores {
		d.Abilities[ability] = sheet.Score(score)
	}
	strays := strings.Join(d.strays, " · ")
	notes := strings.Join(slices.DeleteFunc([]string{strays, chat.Clean(d.Notes)}, func(part string) bool { return part == "" }), " · ")
	d.Notes = chat.Cut(notes, sheet.MaxNotes)
	c, err := sheet.Vet(d.Character)
	if err != nil {
		return err
	}
	if other := s.Cast.Named(c.Name); other != nil {
		return refusal.Ambiguous.Say("sheets.name_twice", other.Name)
	}
	if s.Cast = append(s.Cast, c); strays != "" {
		s.Remarks = append(s.Remarks, words.Say("sheets.noted", c.Name, chat.Cut(strays, notesShown)))
	}
	if d.Notes != notes {
		s.Remarks = append(s.Remarks, words.Say("sheets.notes_cut", c.Name, sheet.MaxNotes))
	}
	return nil
}
