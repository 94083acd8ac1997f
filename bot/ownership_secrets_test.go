package bot

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// Each secret is a coined word, so that it can be found in whatever anyone is shown.
// To test a new kind, add a move that types a coined word and keeps a secret for it,
// and add any command that reads it to clubReaders.

// secret is a word, and who may be shown it.
type secret struct {
	word string
	kind string // for a failure's message
	// about is the character or track that it goes into the campaign with.
	about string
	// thread, unless nil, is the private thread to whose members it is confined.
	thread *room
	// guarded keeps it from all but its keepers, while they are GMs, and its witnesses.
	guarded   bool
	keepers   map[string]bool
	witnesses map[string]bool
	// heldAt are the tables that may hold it.
	heldAt map[*room]bool
	// unposted is for an NPC that anyone may look up, and that no post has named.
	unposted bool
}

type secretBook struct {
	all    []*secret
	byWord map[string]*secret // by the end of the word, which is unique
	// trusting is who has just opened a table to its GMs, by an act of their own.
	trusting string
	// restored are those in the file that the last move imported.
	restored []*secret
	// lastGMs has each campaign's GMs, by its home, or those who stepped down and may claim it again.
	lastGMs map[string][]string
	checked int // entries of Discord's record
}

func newSecretBook() secretBook {
	return secretBook{byWord: map[string]*secret{}, lastGMs: map[string][]string{}}
}

const (
	coinedMark   = "zq"
	coinedEnding = len("000" + coinedMark)
)

func (c *club) coin(prefix string) string {
	c.words++
	return fmt.Sprintf("%s%03d%s", prefix, c.words, coinedMark)
}

func (c *club) keep(s *secret) *secret {
	s.keepers, s.witnesses, s.heldAt = map[string]bool{}, map[string]bool{}, map[*room]bool{}
	c.secrets.all = append(c.secrets.all, s)
	c.secrets.byWord[s.word[len(s.word)-coinedEnding:]] = s
	return s
}

// keepInThread records a word that is open to whoever can open the room where it was typed.
func (c *club) keepInThread(r *room, word, kind string) *secret {
	s := c.keep(&secret{word: word, kind: kind, about: word})
	s.heldAt[r] = true
	if r.private {
		s.thread = r
	}
	return s
}

// keepForGMs records a word that is for its author and the room's GMs.
func (c *club) keepForGMs(author string, r *room, word, kind string) *secret {
	s := c.keepInThread(r, word, kind)
	s.guarded, s.keepers[author] = true, true
	for _, gm := range r.gms {
		s.keepers[gm] = true
	}
	return s
}

// tell opens a secret to those who can read a room's posts.
func (s *secret) tell(r *room) {
	s.unposted = false
	for _, member := range r.members {
		s.witnesses[member] = true
	}
}

// allows reports whether someone may be shown the secret.
func (s *secret) allows(person string) bool {
	if s.thread != nil && !slices.Contains(s.thread.members, person) {
		return false
	}
	for r := range s.heldAt {
		if s.keepers[person] && slices.Contains(r.gms, person) {
			return true
		}
	}
	return !s.guarded || s.witnesses[person]
}

// in lists the secrets whose words are in a text.
func (b *secretBook) in(text string) (found []*secret) {
	for end := 0; ; {
		at := strings.Index(text[end:], coinedMark)
		if at < 0 {
			return found
		}
		end += at + len(coinedMark)
		if s := b.byWord[text[max(0, end-coinedEnding):end]]; s != nil {
			found = append(found, s)
		}
	}
}

// followSecrets spreads secrets over the campaigns that hold them. Only a keeper's
// own act, or Manage Server, makes further keepers, at the table of
// the move and at those that it has brought into a campaign.
func (c *club) followSecrets(moved *room, joined []*room) {
	trusting := c.secrets.trusting
	for _, s := range c.secrets.all {
		for _, r := range c.rooms {
			if !s.heldAt[r] {
				continue
			}
			for _, other := range c.together(r) {
				s.heldAt[other] = true
			}
		}
		for _, r := range append(joined, moved) {
			claimed := r == moved || r.id == r.home // to start a campaign from a thread claims its parent
			if s.heldAt[r] && (s.keepers[trusting] || (trusting == clubManager && claimed)) {
				for _, gm := range slices.Concat(r.gms, c.secrets.lastGMs[r.home]) {
					s.keepers[gm] = true
				}
			}
		}
	}
	c.secrets.trusting = ""
}

// checkShown looks through all that Discord has shown to anyone since it was last called.
func (c *club) checkShown() {
	record := c.driver.Discord().Record()
	for _, entry := range record[c.secrets.checked:] {
		if entry.Kind != standin.Deleted {
			c.checkEntry(entry)
		}
	}
	c.secrets.checked = len(record)
}

func (c *club) checkEntry(entry standin.Entry) {
	m, text := entry.Message, shownText(entry)
	r, audience := c.audienceOf(m)
	found := c.secrets.in(text)
	for _, thread := range c.rooms {
		if thread.private && thread.id != "" && strings.Contains(text, thread.id) {
			found = append(found, c.secrets.in(thread.name)...)
		}
	}
	for _, s := range found {
		for _, person := range audience {
			// Whoever typed a command knows what was in it.
			typed := m.OnlyFor != "" && strings.Contains(m.Invocation, s.word)
			if !typed && !s.allows(person) {
				c.fail("%s is shown %s (%s) in #%s:\n%s", person, s.kind, s.word, c.driver.Discord().ChannelByID(m.ChannelID).Name, excerpt(text, s.word))
			}
		}
		if s.unposted && m.OnlyFor == "" {
			c.fail("a post names an NPC that had never been posted (%s):\n%s", s.word, text)
		}
	}
	if r == nil || m.OnlyFor != "" {
		return
	}
	for _, person := range c.mentioned(m.Content) {
		if !slices.Contains(r.members, person) {
			c.fail("a mention adds %s to a private thread:\n%s", person, text)
		}
	}
}

// audienceOf returns a message's room, which is nil for a DM, and who can see it.
func (c *club) audienceOf(m standin.Message) (r *room, audience []string) {
	if at := slices.IndexFunc(c.rooms, func(r *room) bool { return r.id == m.ChannelID }); at >= 0 {
		r, audience = c.rooms[at], c.rooms[at].members
	}
	if m.OnlyFor != "" {
		audience = c.namesOf([]string{m.OnlyFor})
	}
	return r, audience
}

// shownText is all that an app learns from an entry, but for a picture's pixels.
func shownText(entry standin.Entry) string {
	m := entry.Message
	parts := []string{m.Content, m.Invocation, fmt.Sprint(m.Embeds, entry.Suggestions)}
	for _, control := range slices.Concat(m.Controls(), entry.Form.Fields()) {
		parts = append(parts, control.Label, control.Placeholder, control.Value, fmt.Sprint(control.Options))
	}
	for _, file := range m.Files {
		parts = append(parts, file.Name, file.Alt)
		if kind := path.Ext(file.Name); kind == ".json" || kind == ".md" {
			parts = append(parts, string(file.Data))
		}
	}
	return strings.Join(parts, "\n")
}

// excerpt is the start of a text, and what is around a word in it.
func excerpt(text, word string) string {
	const margin = 200
	at := strings.Index(text, word)
	if at < 2*margin {
		return text[:min(len(text), 4*margin)]
	}
	return text[:margin] + "\n…\n" + text[at-margin:min(len(text), at+margin)]
}
