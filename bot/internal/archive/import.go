package archive

import (
	"cmp"
	"encoding/json"

	"github.com/jehu/jehu/bot/internal/game/portrait"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Import is one file of a table's export, read and vetted.
type Import struct {
	Export string
	// Table is nil in a further file, which has only more of the log.
	Table     *table.Saved
	Portraits []portrait.Picture
	Log       []Entry
	// LastSeq is where the whole log ends.
	LastSeq int64
}

// Gap is what further files have yet to bring.
func (i *Import) Gap() table.Gap {
	next := int64(1)
	if len(i.Log) > 0 {
		next = i.Log[len(i.Log)-1].Seq + 1
	}
	if next > i.LastSeq {
		return table.Gap{}
	}
	return table.Gap{Export: i.Export, From: next, To: i.LastSeq}
}

// ReadTable reads table.json, or one of its further files.
func ReadTable(data []byte) (*Import, error) {
	var file struct {
		heading
		table.Saved
		album
		Characters []json.RawMessage `json:"characters"`
		Log        []json.RawMessage `json:"log"`
		Campaign   any               `json:"campaign"`
	}
	if err := cmp.Or(decode(data, &file), checkFormat(file.Format)); err != nil {
		return nil, err
	}
	log, err := readLog(file.Log)
	if err != nil {
		return nil, err
	}
	imported := &Import{Export: sheet.Shorten(file.Export, 2*sheet.MaxName), Log: log, LastSeq: min(max(file.LastSeq, 0), maxSeq)}
	for i, e := range log {
		if i > 0 && e.Seq <= log[i-1].Seq {
			return nil, refusal.Unreadable.Say("import.seq_order", i+1, e.Seq, log[i-1].Seq)
		}
		imported.LastSeq = max(imported.LastSeq, e.Seq)
	}
	switch {
	case file.Part > 1 && len(log) > 0:
		return imported, nil
	case file.Campaign != nil:
		return nil, refusal.Unreadable.Say("import.is_a_campaign")
	case file.Format < 1 || file.Characters == nil:
		return nil, refusal.Unreadable.Say("import.not_a_table")
	}
	for i, text := range file.Characters {
		c, err := readSheet(text)
		if err != nil {
			return nil, refusal.At(words.Say("import.character", i+1), err)
		}
		file.Locals = append(file.Locals, c)
	}
	nameTheInvisible(file.Locals, file.Initiative)
	for i, raw := range file.Locals {
		file.Locals[i], err = sheet.Vet(raw)
		if err != nil {
			return nil, refusal.At(words.Say("import.character", i+1), err)
		}
	}
	for i, text := range file.Characters {
		if err := readCampaignMarks(text, file.Locals[i], &file.Saved); err != nil {
			return nil, refusal.At(words.Say("import.character", i+1), err)
		}
	}
	imported.Table = &file.Saved
	imported.Portraits, err = file.open(file.Locals)
	return imported, cmp.Or(err, file.Vet())
}

// readCampaignMarks adds to a table what one character's entry says of a campaign.
func readCampaignMarks(text json.RawMessage, c *sheet.Character, saved *table.Saved) error {
	var marks campaignMarks
	if err := explain(text, unmarshal(text, &marks)); err != nil {
		return err
	}
	if marks.Shared != 0 {
		saved.FromCampaign = append(saved.FromCampaign, c.ID)
	}
	if marks.OwnPools {
		saved.SetSeatStats(c.ID, c.Stats())
	}
	return nil
}
