package archive

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/portrait"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/story"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// CampaignExport is a campaign being written out, its latest story first.
type CampaignExport struct {
	front   []byte
	stories [][]byte
	size    int
}

// NewCampaignExport begins with all but the stories.
func NewCampaignExport(c *campaign.Campaign, now time.Time, portraits portrait.Source) (*CampaignExport, error) {
	saved := c.Saved
	saved.Cast = append(sheet.Cast{}, saved.Cast...)
	saved.Clues = saved.Book.Clues()
	front, err := indent(struct {
		Format int       `json:"format"`
		At     time.Time `json:"exported_at"`
		campaign.Saved
		album
	}{Format, now.UTC().Truncate(time.Second), saved, albumOf(saved.Cast, portraits)})
	return &CampaignExport{front: bytes.TrimSuffix(front, []byte("\n}\n")), size: len(front)}, err
}

// Add puts a story before those already added, and reports whether there was room.
func (e *CampaignExport) Add(s story.Story) bool {
	text, err := journal.Encode(s)
	e.size += len(text) + len(",\n  ")
	if err != nil || e.size > room || len(e.stories) == campaign.MaxScenes {
		return false
	}
	e.stories = append(e.stories, text)
	return true
}

// File returns campaign.json.
func (e *CampaignExport) File() chat.File {
	stories := slices.Clone(e.stories)
	slices.Reverse(stories)
	return chat.File{Name: "campaign.json", Data: slices.Concat(e.front, []byte(",\n \"stories\": [\n  "), bytes.Join(stories, []byte(",\n  ")), []byte(logCloses))}
}

// Campaign is a campaign's export, read. Its characters and stories are vetted.
type Campaign struct {
	table.CampaignFile
	// Stories has the JSON of each of its Scenes. Like an Entry, a story is kept as text.
	Stories   [][]byte
	Portraits []portrait.Picture
}

// ReadCampaign reads campaign.json.
func ReadCampaign(data []byte) (*Campaign, error) {
	var file struct {
		Format int `json:"format"`
		campaign.Saved
		album
		Name       any               `json:"campaign"`
		Characters []json.RawMessage `json:"characters"`
		Stories    []json.RawMessage `json:"stories"`
	}
	if err := cmp.Or(decode(data, &file), checkFormat(file.Format)); err != nil {
		return nil, err
	}
	name, named := file.Name.(string)
	if file.Format < 1 || !named || file.Characters == nil {
		return nil, refusal.Unreadable.Say("import.not_a_campaign")
	}
	c := new(Campaign)
	c.Saved = file.Saved
	c.Name = name
	for i, text := range file.Characters {
		member, err := readSheet(text)
		if err == nil {
			member, err = sheet.Vet(member)
		}
		if err != nil {
			return nil, refusal.At(words.Say("import.character", i+1), err)
		}
		c.Cast = append(c.Cast, member)
		if !member.ID.Lasting() {
			c.Unnumbered = append(c.Unnumbered, member)
		}
	}
	for i, text := range file.Stories {
		mark, body, err := readStory(text)
		if err != nil {
			return nil, refusal.At(words.Say("import.story", i+1), err)
		}
		c.Scenes, c.Stories = append(c.Scenes, mark), append(c.Stories, body)
	}
	var err error
	c.Portraits, err = file.open(c.Cast)
	return c, err
}

func readStory(text json.RawMessage) (mark campaign.Mark, body []byte, err error) {
	var told story.Story
	if err := explain(text, unmarshal(text, &told)); err != nil {
		return mark, nil, err
	}
	told.Scene, err = sheet.Name("what.scene_name", told.Scene)
	if err != nil {
		return mark, nil, err
	}
	mark = campaign.Mark{Name: told.Scene, Private: told.Private}
	if told.Result == nil {
		mark.Began = told.Began
	} else {
		mark.End = told.Result.Seq
	}
	body, err = journal.Encode(told)
	return mark, body, err
}
