package scenario

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

var errNoReply = errors.New("there is no last action, or its reply showed nothing")

// recent is what was shown since the last action began.
func (s *stage) recent() []standin.Entry { return s.discord.Record()[s.mark:] }

func (s *stage) reply(l line) error {
	if s.last == nil {
		return errNoReply
	}
	return s.match(l, "the reply", subject{text: s.reader.replyText(s.last.Reply())})
}

func (s *stage) private(l line) error {
	if s.last == nil {
		return errNoReply
	}
	reply := s.last.Reply()
	if reply.Arrived.IsZero() {
		return errNoReply
	}
	if slices.ContainsFunc(reply.Messages, isPublic) {
		return errors.New("the reply was public")
	}
	return s.reply(l)
}

func isPublic(m standin.Message) bool { return m.VisibleTo(nil) }

func (s *stage) refused(l line) error {
	for _, entry := range s.recent() {
		if isPublic(entry.Message) {
			return fmt.Errorf("the action changed a public message: %q", s.reader.plain(entry.Message.Content))
		}
	}
	return s.private(l)
}

func (s *stage) publicContent(e standin.Entry) string {
	if e.Message.ChannelID != s.channel.ID || !isPublic(e.Message) {
		return ""
	}
	return s.reader.plain(e.Message.Content)
}

func (s *stage) public(l line) error {
	return s.match(l, "the public messages of #"+s.channel.Name, gather(s.discord.Record(), s.publicContent)...)
}

func (s *stage) said(l line) error {
	posted := map[string]bool{}
	return s.match(l, "the new public messages of #"+s.channel.Name, gather(s.recent(), func(e standin.Entry) string {
		posted[e.Message.ID] = posted[e.Message.ID] || e.Kind == standin.Posted
		if !posted[e.Message.ID] {
			return ""
		}
		return s.publicContent(e)
	})...)
}

func (s *stage) newestCard() (standin.Message, bool) {
	for _, m := range slices.Backward(s.channel.Messages()) {
		if len(m.Rows) > 0 {
			return m, true
		}
	}
	return standin.Message{}, false
}

func (s *stage) card(l line) error {
	card, ok := s.newestCard()
	if !ok {
		return s.match(l, "a channel without a card")
	}
	text := s.reader.messageText(card)
	return s.match(l, "the card:\n"+text+"\n", subject{text: text})
}

func (s *stage) dms(l line) error {
	user := s.person(l.args[0])
	dm := user.DM()
	return s.match(line{l.args[1:], l.not}, "the DMs to "+user.Name, gather(user.Shown(), func(e standin.Entry) string {
		if e.Message.ChannelID != dm.ID || e.Message.AuthorID != standin.BotID {
			return ""
		}
		return s.reader.messageText(e.Message)
	})...)
}

func (s *stage) sees(l line) error {
	user := s.person(l.args[0])
	return s.match(line{l.args[1:], l.not}, "the things shown to "+user.Name, gather(user.Shown(), func(e standin.Entry) string {
		if m := e.Message; m.Invocation != "" && m.InvokerID != user.ID {
			return s.reader.entryText(e) + "\n" + s.reader.name(m.InvokerID) + " used " + m.Invocation
		}
		return s.reader.entryText(e)
	})...)
}

// shows is like sees, but reads only the latest version of each message that is still there.
func (s *stage) shows(l line) error {
	user := s.person(l.args[0])
	latest := map[string]standin.Entry{}
	for _, entry := range user.Shown() {
		if entry.Message.ID != "" {
			latest[entry.Message.ID] = entry
		}
	}
	return s.match(line{l.args[1:], l.not}, "the messages that "+user.Name+" can read now", gather(slices.Collect(maps.Values(latest)), s.reader.entryText)...)
}

func (s *stage) pinged(l line) error {
	var got, want []string
	for _, entry := range s.recent() {
		if entry.Kind == standin.Posted {
			got = append(got, s.reader.names(entry.Message.Pinged)...)
		}
	}
	for _, name := range l.args {
		want = append(want, s.person(name).Name)
	}
	slices.Sort(got)
	slices.Sort(want)
	got = slices.Compact(got)
	if !slices.Equal(got, want) {
		return fmt.Errorf("pinged %v, not %v", got, want)
	}
	return nil
}

var pictureFormats = map[string]func(io.Reader) (image.Config, error){".png": png.DecodeConfig, ".gif": gif.DecodeConfig, ".jpg": jpeg.DecodeConfig}

func (s *stage) picture(l line) error {
	var pictures []subject
	for _, entry := range s.recent() {
		for _, file := range entry.Message.Files {
			decode := pictureFormats[path.Ext(file.Name)]
			if entry.Kind != standin.Posted || decode == nil {
				continue
			}
			if _, err := decode(bytes.NewReader(file.Data)); err != nil {
				return fmt.Errorf("%s: %w", file.Name, err)
			}
			pictures = append(pictures, subject{file.ID, file.Alt})
		}
	}
	return s.match(l, "the new pictures", pictures...)
}

func (s *stage) database(l line) error {
	main, err := os.ReadFile(s.dbPath())
	if err != nil {
		return err
	}
	wal, err := os.ReadFile(s.dbPath() + "-wal")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return s.match(l, "the database", subject{text: string(main)}, subject{text: string(wal)})
}

func (s *stage) logged(l line) error { return s.search(l, "the log", subject{text: s.props.logged()}) }
