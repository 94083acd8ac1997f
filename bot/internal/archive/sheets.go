package archive

import (
	"bytes"
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/portrait"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// notesShown is how much of what went to the notes a remark repeats.
const notesShown = 150

// Sheets is the characters of one file, vetted, and what its reader must be told.
type Sheets struct {
	Cast      sheet.Cast
	Portraits []portrait.Picture
	Remarks   []words.Phrase
}

// ReadSheets reads one of Jehu's sheets, a Foundry actor, a spreadsheet or
// stat blocks, which are NPCs' if a GM brings them. A character with no name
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
	case g.known > 1 && (spreadsheet || g.hasNames()):
		err = s.readGrid(g, unnamed)
	case spreadsheet:
		err = refusal.Unreadable.Say("sheets.no_headings")
	default:
		err = s.readBlocks(string(text), unnamed, byGM)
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
	if c.Portrait != "" {
		var pictures album
		if err := decode(data, &pictures); err != nil {
			return err
		}
		s.Portraits, err = pictures.open(s.Cast)
		if err != nil {
			return err
		}
	}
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

// readBlocks reads one stat block, or several that each have a name.
func (s *Sheets) readBlocks(text, unnamed string, npc bool) error {
	blocks := typed.SplitBlocks(text)
	if len(blocks) > maxSheets {
		return refusal.Limit.Say("sheets.too_many", maxSheets)
	}
	for i, text := range blocks {
		block, err := typed.StatBlock(text)
		if err != nil && len(blocks) > 1 {
			return refusal.At(words.Say("sheets.nth_block", i+1), err)
		} else if err != nil {
			return refusal.At(words.Say("sheets.as_block"), err)
		}
		d := newDraft(cmp.Or(block.Name, unnamed), npc)
		d.take(block)
		if err := s.add(d); err != nil {
			return err
		}
	}
	return nil
}

// add vets a draft. One with no rating at all has the ready-made Fury's.
func (s *Sheets) add(d *draft) error {
	if err := cmp.Or(d.checkSpelling(), d.SetDefence(d.hitThreshold, d.armor)); err != nil {
		return err
	}
	d.Fury = len(d.scores) > 0
	if d.Fury {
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
	if d.blanks != nil {
		s.Remarks = append(s.Remarks, words.Say("sheets.no_value", c.Name, chat.Cut(strings.Join(d.blanks, " · "), notesShown)))
	}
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
