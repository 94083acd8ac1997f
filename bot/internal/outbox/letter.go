package outbox

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/store"
)

const (
	letterVersion = 1
	nonceLength   = 25
)

// kind is what a letter asks for. The words are stored.
type kind string

const (
	kindPost    kind = "post"
	kindRepost  kind = "repost" // of a card that can't be edited
	kindRefresh kind = "refresh"
	kindClose   kind = "close"
	kindStrip   kind = "strip" // the buttons off a card's earlier message
	kindWhisper kind = "whisper"
	kindRewrite kind = "rewrite"
	kindRemove  kind = "remove"

	// Calls to Tables are letters too, so that they outlast a crash.
	kindParked   kind = "parked"
	kindMended   kind = "mended"
	kindLate     kind = "late"
	kindDMClosed kind = "dm-closed"
)

// A key's letters wait in lanes. Each lane keeps its order, and they run side by
// side, except that the cards wait while there is anything to post.
const (
	postLane   = "post"
	noticeLane = "notice"
	cardLane   = "card:" // and the card's name
	dmLane     = "dm:"   // and the user
)

// letter is a chat.Letter as it is stored, or a call to Tables. Only Scrub ever rewrites it.
type letter struct {
	Version int            `json:"v"`
	Kind    kind           `json:"kind"`
	Nonce   string         `json:"nonce,omitempty"`
	Channel chat.ChannelID `json:"channel,omitempty"`
	At      time.Time      `json:"at,omitzero"`     // by the injected clock
	Packed  time.Time      `json:"packed,omitzero"` // by the real one, for waits

	Message chat.Message   `json:"message,omitzero"`
	Card    string         `json:"card,omitempty"`
	Paced   bool           `json:"paced,omitempty"`
	Name    string         `json:"name,omitempty"`
	Picture []byte         `json:"picture,omitempty"`
	Reply   chat.Snowflake `json:"reply,omitempty"`
	User    chat.UserID    `json:"user,omitempty"`
	Quiet   bool           `json:"quiet,omitempty"`

	Old   chat.MessageID `json:"old,omitempty"` // what a repost replaces or a strip edits
	Cause chat.Cause     `json:"cause,omitempty"`
	By    time.Duration  `json:"by,omitempty"`
}

// state is how far a letter has come.
type state struct {
	Doubt  doubt          `json:"doubt,omitzero"`
	Form   form           `json:"form,omitempty"`
	Parked chat.Cause     `json:"parked,omitempty"` // never Passing, which is zero
	Target chat.MessageID `json:"target,omitempty"` // what a close, a rewrite or a removal is for
	Wide   bool           `json:"wide,omitempty"`   // whether that is or becomes wide
}

// Pack turns letters into the messages of a [store.Change]. A card's name is
// stored in the clear, so it must hold no user's id.
func (*Outbox) Pack(key string, channel chat.ChannelID, now time.Time, letters []chat.Letter) []store.Message {
	kinds := [...]kind{chat.Post: kindPost, chat.Refresh: kindRefresh, chat.Close: kindClose, chat.Whisper: kindWhisper, chat.Rewrite: kindRewrite, chat.Remove: kindRemove}
	messages := make([]store.Message, len(letters))
	for i, l := range letters {
		messages[i] = letter{
			Kind: kinds[l.Errand], Channel: channel, At: now,
			Message: l.Message, Card: l.Card, Paced: l.Paced, Name: l.Name, Picture: l.Picture, Reply: l.Reply, User: l.User, Quiet: l.Quiet,
		}.pack(key)
	}
	return messages
}

func (p letter) pack(key string) store.Message {
	p.Version, p.Packed = letterVersion, time.Now()
	lane := noticeLane
	switch p.Kind {
	case kindPost, kindRepost, kindRewrite:
		lane, p.Nonce = postLane, rand.Text()[:nonceLength]
	case kindWhisper:
		lane, p.Nonce = dmLane+string(p.User), rand.Text()[:nonceLength]
	case kindClose, kindRemove:
		lane = postLane // until the posts before it have settled which message it means
	case kindRefresh, kindStrip:
		lane = cardLane + p.Card
	}
	return store.Message{Key: key, Lane: lane, Merge: p.Kind == kindRefresh, Body: encode(p)}
}

// encode takes this package's own types, which always marshal.
func encode(v any) []byte {
	body, _ := json.Marshal(v)
	return body
}

// pendingLetter is a letter, and how far it has come. One that can't be read has no Kind.
type pendingLetter struct {
	letter
	state state
	id    int64
	lane  string
	tried bool
}

func unpack(pending store.Pending) pendingLetter {
	r := pendingLetter{id: pending.ID, lane: pending.Lane, tried: pending.State != nil}
	err := json.Unmarshal(pending.Body, &r.letter)
	if r.tried {
		err = errors.Join(err, json.Unmarshal(pending.State, &r.state))
	}
	if err != nil || r.Version != letterVersion {
		r.letter = letter{}
	}
	return r
}

// Scrub is the Scrub of a [store.Change]. It drops what is addressed to the
// user, and takes their id out of anything else.
func (*Outbox) Scrub(body []byte, user string) []byte {
	p := unpack(store.Pending{Message: store.Message{Body: body}}).letter
	if p.Kind == "" || p.User == chat.UserID(user) {
		return nil
	}
	numbers := regexp.MustCompile(`\d*` + regexp.QuoteMeta(user) + `\d*`)
	scrub := func(texts ...*string) {
		for _, text := range texts {
			*text = strings.ReplaceAll(*text, string(chat.Mention(chat.UserID(user))), "someone")
			*text = numbers.ReplaceAllStringFunc(*text, func(number string) string {
				if number == user {
					return "0"
				}
				return number
			})
		}
	}
	picture := string(p.Picture)
	scrub(&p.Message.Content, &p.Message.Plain, &picture)
	p.Picture = []byte(picture)
	p.Message.Pings = slices.DeleteFunc(p.Message.Pings, func(u chat.UserID) bool { return string(u) == user })
	for _, r := range p.Message.Rows {
		for i := range r.Buttons {
			scrub(&r.Buttons[i].ID, &r.Buttons[i].Label)
		}
		if menu := r.Menu; menu != nil {
			scrub(&menu.ID, &menu.Placeholder)
			for i := range menu.Choices {
				scrub(&menu.Choices[i].Label, &menu.Choices[i].Value, &menu.Choices[i].Note)
			}
		}
	}
	return encode(p)
}
