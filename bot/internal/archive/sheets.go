package archive

import (
	"bytes"
	"cmp"
	"encoding/json"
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
		err = s.readOwnSheet(file.Data, relaxed)
		return s, err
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

// readOwnSheet reads Jehu's JSON. Notes that Jehu exported were open already, and come back whole.
func (s *Sheets) readOwnSheet(data, relaxed []byte) error {
	c, err := ReadCharacter(data)
	if err != nil {
		return err
	}
	s.Cast = append(s.Cast, c)
	var export struct{ Format json.RawMessage }
	if c.NPC || json.Unmarshal(relaxed, &export) == nil && export.Format != nil {
		return nil
	}
	// The notes are read again, since vetting has joined their lines.
	var written struct{ Notes string }
	if err := json.Unmarshal(relaxed, &written); err != nil {
		return explain(relaxed, err)
	}
	open, secrets := typed.CutSecrets(written.Notes)
	s.tellOfSecrets(c, secrets)
	c.Notes, err = sheet.Notes(open)
	return err
}

// tellOfSecrets counts the passages and doesn't quote them, since a GM's may be news to the importer.
func (s *Sheets) tellOfSecrets(c *sheet.Character, secrets []string) {
	if len(secrets) > 0 {
		s.Remarks = append(s.Remarks, words.Say("sheets.secrets_left_out", len(secrets), c.Name))
	}
}

func (s *Sheets) readBlock(text, unnamed string, npc bool) error {
	text, secrets := typed.CutSecrets(text)
	block, err := typed.StatBlock(text)
	if err != nil {
		return refusal.At(words.Say("sheets.as_block"), err)
	}
	d := newDraft(cmp.Or(block.Name, unnamed), npc)
	d.take(block)
	d.secrets = secrets
	return s.add(d)
}

// draft is a character that is being read from another program's file.
type draft struct {
	*sheet.Character
	scores typed.Scores
	own    int
	// strays is what has no place on a sheet but its notes.
	strays []string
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
	parts := []string{strays, chat.Clean(d.Notes)}
	if d.NPC {
		parts = append(parts, chat.Clean(strings.Join(d.secrets, " · ")))
	}
	notes := strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
	d.Notes = chat.Cut(notes, sheet.MaxNotes)
	c, err := sheet.Vet(d.Character)
	if err != nil {
		return err
	}
	if other := s.Cast.Named(c.Name); other != nil {
		return refusal.Ambiguous.Say("sheets.name_twice", other.Name)
	}
	s.Cast = append(s.Cast, c)
	if !c.NPC {
		s.tellOfSecrets(c, d.secrets)
	}
	if strays != "" {
		s.Remarks = append(s.Remarks, words.Say("sheets.noted", c.Name, chat.Cut(strays, notesShown)))
	}
	if d.Notes != notes {
		s.Remarks = append(s.Remarks, words.Say("sheets.notes_cut", c.Name, sheet.MaxNotes))
	}
	return nil
}
