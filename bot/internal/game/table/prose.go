package table

import (
	"regexp"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/words"
)

var mention = regexp.MustCompile(`<@!?(\d+)>`)

// MentionsToNames puts each mentioned player's character in place of the mention, so
// that no user's id is stored in text.
func (o *Open) MentionsToNames(text string) string {
	if !strings.Contains(text, "<@") {
		return text
	}
	return mention.ReplaceAllStringFunc(text, func(m string) string {
		if c := o.CharacterOf(chat.UserID(mention.FindStringSubmatch(m)[1])); c != nil {
			return c.Name
		}
		return "@someone"
	})
}

// Prose checks a short typed text, such as a reason or a hazard.
func (o *Open) Prose(what words.Key, text string) (string, error) {
	text, err := sheet.Text(what, text)
	return sheet.Shorten(o.MentionsToNames(text), sheet.MaxText), err
}

// Narration checks what someone tells of how an order looks.
func (o *Open) Narration(text string) (string, error) {
	return o.narrationWithin(text, sheet.MaxNarration)
}

func (o *Open) narrationWithin(text string, limit int) (string, error) {
	text, err := sheet.Narration(text, limit)
	return sheet.Shorten(o.MentionsToNames(text), 2*limit), err
}
