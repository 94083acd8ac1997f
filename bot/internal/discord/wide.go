package discord

import (
	"encoding/json"
	"strings"

	"github.com/bwmarrin/discordgo"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// A wide message is sent as Discord's Components V2, which discordgo predates.
// Such a message has no content: its text is in components.
const (
	wideFlag discordgo.MessageFlags = 1 << 15

	sectionComponent   discordgo.ComponentType = 9
	textComponent      discordgo.ComponentType = 10
	thumbnailComponent discordgo.ComponentType = 11
)

type media struct {
	URL string `json:"url"`
}

// widen turns the content of a message into a component, with its file beside it.
func (out *message) widen(m chat.Message) {
	body := component{Type: textComponent, Content: m.Content}
	if len(out.Attachments) > 0 {
		file := out.Attachments[0]
		body = component{Type: sectionComponent, Components: []component{body}, Accessory: &component{
			Type: thumbnailComponent, Media: &media{URL: "attachment://" + file.Filename}, Description: file.Description,
		}}
	}
	out.Content, out.Flags = nil, out.Flags|wideFlag
	out.Components = append([]component{body}, out.Components...)
}

// newEdit is the body of an edit that makes a message m. A wide one must also
// clear what the message had before, if that was content or a file.
func newEdit(m chat.Message) any {
	body := newMessage(m, 0)
	if !m.Wide {
		return body
	}
	if body.Attachments == nil {
		body.Attachments = []upload{}
	}
	return struct {
		message
		Content json.RawMessage `json:"content"` // null
		Embeds  [0]struct{}     `json:"embeds"`
	}{message: body}
}

// shownComponent is a component of a message that Discord gives, as far as it holds text.
type shownComponent struct {
	Content    string           `json:"content"`
	Components []shownComponent `json:"components"`
}

// text is what a message says, whether it is wide or not.
func (m *incomingMessage) text() string {
	var parts []string
	var read func(shownComponent)
	read = func(c shownComponent) {
		if c.Content != "" {
			parts = append(parts, c.Content)
		}
		for _, inner := range c.Components {
			read(inner)
		}
	}
	read(shownComponent{Content: m.Content, Components: m.Components})
	return strings.Join(parts, "\n")
}
