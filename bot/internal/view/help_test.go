package view

import (
	"testing"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
)

func TestEveryHelpTopicIsOneMessage(t *testing.T) {
	blank := table.New("1", table.Setup{}).SeenBy(chat.User{})
	for _, tag := range lang.Tags() {
		for _, topic := range append(Topics(lang.For(tag), blank), chat.Choice{}) {
			if messages, err := Help(lang.For(tag), blank, topic.Value, true); err != nil || len(messages) != 1 {
				t.Errorf("%q in %s came to %d messages: %v", topic.Value, tag, len(messages), err)
			}
		}
	}
}
