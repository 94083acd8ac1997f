// Package archive writes a table or a character to files, reads such files back
// as people have saved them, and checks an exported log's dice.
package archive

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/portrait"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/story"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/view"
)

// Format is the version of the files. Keys can be added to it, never changed.
const Format = 1

// MaxFile is the size of the largest file that is written or read.
const MaxFile = 8 << 20

// room is how full a file is made, which leaves it importable after an editor
// has given it CRLF line ends.
const room = MaxFile - MaxFile/16

// heading is the keys before the log. Further files have only these.
type heading struct {
	Format int `json:"format"`
	// Export is the same in all the files of one export.
	Export string `json:"export,omitempty"`
	// Part counts from 2 in the further files.
	Part int `json:"part,omitempty"`
	// LastSeq is where the whole log ends.
	LastSeq int64 `json:"last_seq,omitempty"`
}

func newHeading(channel chat.ChannelID, lastSeq int64) heading {
	return heading{Format: Format, Export: fmt.Sprint(channel, "-", lastSeq), LastSeq: lastSeq}
}

// Export is a table being written out, an entry at a time.
type Export struct {
	heading  heading
	markdown view.Markdown
	json, md [][]byte
	// earlier is how many files of the export went before these.
	earlier int
}

// tableCharacter is a character as a table's file has it.
type tableCharacter struct {
	*sheet.Character
	campaignMarks
}

type campaignMarks struct {
	// Shared is its id in a campaign's cast, if it belongs to one.
	Shared sheet.ID `json:"shared,omitempty"`
	// OwnPools says that its abilities are its seat's. Only the second release wrote it.
	OwnPools bool `json:"own_pools,omitempty"`
}

// NewExport begins the export of what a viewer may see. That is never an order.
func NewExport(l *lang.Language, s table.Seen, now time.Time, portraits portrait.Source) (*Export, error) {
	e := &Export{heading: newHeading(s.Channel, s.Seq), markdown: view.Markdown{Lang: l}}
	saved := s.Saved()
	characters := []tableCharacter{}
	for _, c := range saved.Locals {
		characters = append(characters, tableCharacter{Character: c})
		if slices.Contains(saved.FromCampaign, c.ID) {
			characters[len(characters)-1].Shared = c.ID
		}
	}
	e.md = [][]byte{[]byte(e.markdown.Front(s))}
	return e, e.open(struct {
		heading
		Name       string           `json:"table"`
		At         time.Time        `json:"exported_at"`
		Characters []tableCharacter `json:"characters"`
		table.Saved
		album
	}{e.heading, s.Name, now.UTC().Truncate(time.Second), characters, saved, albumOf(saved.Locals, portraits)})
}

// ContinueExport begins further files of the export whose log ends at lastSeq, after so many earlier ones.
func ContinueExport(l *lang.Language, channel chat.ChannelID, lastSeq int64, earlier int) (*Export, error) {
	h := newHeading(channel, lastSeq)
	h.Part = earlier + 1
	e := &Export{heading: h, markdown: view.Markdown{Lang: l}, md: [][]byte{nil}, earlier: earlier}
	return e, e.open(h)
}

// Parts counts the export's files so far, with the earlier ones.
func (e *Export) Parts() int { return e.earlier + max(len(e.json), len(e.md)) }

// MarkdownSize is how many bytes of Markdown it holds. Escaping can make that more than the log's own.
func (e *Export) MarkdownSize() (size int) {
	for _, file := range e.md {
		size += len(file)
	}
	return size
}

const logOpens, logCloses = ",\n \"log\": [", "\n ]\n}\n"

func (e *Export) open(front any) error {
	text, err := indent(front)
	e.json = append(e.json, append(bytes.TrimSuffix(text, []byte("\n}\n")), logOpens...))
	return err
}

func indent(v any) ([]byte, error) {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", " ")
	err := enc.Encode(v)
	return b.Bytes(), err
}

// Add appends the next entry of the log, as the viewer may read it. A note goes
// out as its text alone, so that the catalogue's keys are no part of the format.
func (e *Export) Add(event journal.Event) error {
	if note, ok := event.(*journal.Note); ok {
		event = &journal.Note{Head: note.Head, Text: view.NoteText(e.markdown.Lang, note), Secrecy: note.Secrecy, PublicText: note.PublicText, Story: story.PartOf(note)}
	}
	entry, err := journal.Encode(event)
	if err != nil {
		return fmt.Errorf("exporting a log entry: %w", err)
	}
	if len(e.json[len(e.json)-1])+len(entry) > room {
		e.heading.Part = e.earlier + len(e.json) + 1
		if err := e.open(e.heading); err != nil {
			return err
		}
	}
	file := &e.json[len(e.json)-1]
	if !bytes.HasSuffix(*file, []byte(logOpens)) {
		*file = append(*file, ',')
	}
	*file = append(append(*file, "\n  "...), entry...)

	text := e.markdown.Entry(event)
	if len(e.md[len(e.md)-1])+len(text) > room {
		e.md = append(e.md, nil)
	}
	e.md[len(e.md)-1] = append(e.md[len(e.md)-1], text...)
	return nil
}

// Files returns table.json and table.md, and then table-2.json and so on if
// the log is too long for one.
func (e *Export) Files() (files []chat.File) {
	for i := range max(len(e.json), len(e.md)) {
		name := "table"
		if e.earlier+i > 0 {
			name += "-" + strconv.Itoa(e.earlier+i+1)
		}
		if i < len(e.json) {
			files = append(files, chat.File{Name: name + ".json", Data: append(e.json[i], logCloses...)})
		}
		if i < len(e.md) && len(e.md[i]) > 0 { // Discord refuses an empty file.
			files = append(files, chat.File{Name: name + ".md", Data: e.md[i]})
		}
	}
	return files
}
