package view

import (
	"testing"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/view/lang"
)

func TestEveryHelpTopicIsOneMessage(t *testing.T) {
	blank := table.New("1", table.Setup{}).SeenBy(chat.User{})
	for _, topic := range append(Topics(lang.English, blank), chat.Choice{}) {
		if messages, err := Help(lang.English, blank, topic.Value); err != nil || len(messages) != 1 {
			t.Errorf("%q came to %d messages: %v", topic.Value, len(messages), err)
		}
	}
}
