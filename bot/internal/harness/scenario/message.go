package scenario

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// chatter plays what goes on in a channel without the bot.
type chatter struct{ *stage }

// prose joins a script's words, and breaks a line at each \n.
func prose(words []string) string { return strings.ReplaceAll(strings.Join(words, " "), `\n`, "\n") }

func (s chatter) write(l line) error {
	user := s.person(l.args[0])
	s.transcript.add(user.Name + " writes " + strings.Join(l.args[1:], " "))
	_, err := user.In(s.channel).Write(prose(l.args[1:]))
	return err
}

func (s chatter) webhook(l line) error {
	s.transcript.add("A webhook posts as " + l.args[0] + ": " + strings.Join(l.args[1:], " "))
	_, err := s.channel.PostByWebhook(l.args[0], prose(l.args[1:]))
	return err
}

func (s chatter) emoji(l line) error {
	if s.channel.Guild == nil {
		return fmt.Errorf("%s is in no server", s.channel.Name)
	}
	s.channel.Guild.AddEmoji(l.args[0])
	return nil
}

// useOn runs a message command on the newest lasting message whose text matches.
func (s chatter) useOn(c standin.Client, command string, text *regexp.Regexp) (*standin.Action, error) {
	for _, m := range slices.Backward(c.Channel.SeenBy(c.User)) {
		if !m.Ephemeral && text.MatchString(s.reader.plain(m.Content)) {
			return c.UseOn(m.ID, command)
		}
	}
	return nil, fmt.Errorf("%s sees no message like %q", c.User.Name, text)
}
