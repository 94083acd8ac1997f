package referee

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"

	"github.com/jehu/jehu/bot/internal/announce"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/store"
)

// record puts a finished action in its transaction: the table, its log, its undo
// step and its letters. An action that did nothing adds nothing.
func (m *move) record() (Outcome, error) {
	a := m.action
	outcome := Outcome{Told: a.Told, Rolls: a.Log.Private, KeptHere: a.KeptHere, Parked: m.table.Clock.Parked}
	// The log and the undo step are for GMs too, so they are written before the events are concealed.
	summary := journal.Summarise(a.Log.Events)
	if err := m.recordEvents(&outcome); err != nil {
		return outcome, err
	}
	if err := m.recordUndo(summary); err != nil {
		return outcome, err
	}
	mail, err := announce.Compose(m.toAnnounce())
	if err != nil {
		return outcome, err
	}
	outcome.Seen, outcome.Gathered = m.table.SeenBy(m.visit.User), mail.Gathered
	body, err := m.table.Encode()
	if err := cmp.Or(err, m.readErr); err != nil {
		return outcome, err
	}
	if len(mail.Letters) == 0 && m.unchanged(body) {
		return outcome, nil
	}
	m.send(mail, &outcome)
	m.change.Body, m.change.Version, m.change.Wake = body, table.Version, m.table.Wake()
	m.change.ClearUndo = m.change.ClearUndo || a.Irreversible
	m.change.Users = append(userKeys(m.people()), placeKeys(&m.table.Open)...)
	m.tx.affected = append(m.tx.affected, a.Campaign().Affected()...)
	return outcome, m.tx.add(m.change)
}

// unchanged reports whether there is nothing to store. A table that was only
// looked at leaves no record.
func (m *move) unchanged(body []byte) bool {
	// A secret change to the campaign's notebook leaves the table nothing but its step.
	if m.change.PushUndo != nil {
		return false
	}
	if m.stored != nil || m.table.InCampaign() {
		return bytes.Equal(body, m.stored)
	}
	return m.table.Seq == 0 && len(m.table.People()) == 0
}

// people lists those who must be able to find the table, to list it or to be
// forgotten there. An undo step holds sheets, so their players are among them.
func (m *move) people() []chat.UserID {
	people := slices.Concat(m.table.People(), m.action.Undoer().Noted().People())
	if m.author.ID != "" && len(m.change.Entries) > 0 {
		people = append(people, m.author.ID)
	}
	for _, revision := range m.action.Campaign().Revisions() {
		if c := revision.Before; c != nil && !c.NPC {
			people = append(people, c.Owner)
		}
	}
	return append(people, m.playersNamed()...)
}

// playersNamed lists those whose characters the action's entries name, though they have
// never played at this table. A character's name may be its player's display name.
func (m *move) playersNamed() (players []chat.UserID) {
	if len(m.change.Entries) == 0 {
		return nil
	}
	for _, c := range m.table.Cast {
		if c.NPC || slices.Contains(m.table.Played, c.ID) {
			continue
		}
		name, _ := journal.Encode(c.Name) // A string always encodes.
		if slices.ContainsFunc(m.change.Entries, func(e store.Entry) bool { return bytes.Contains(e.Body, name) }) {
			players = append(players, c.Owner)
		}
	}
	return players
}

// recordEvents stores the action's events whole, and then conceals them for posting.
func (m *move) recordEvents(outcome *Outcome) (err error) {
	events, l := m.action.Log.Events, LanguageOf(&m.table.Open)
	for _, e := range events {
		if note, ok := e.(*journal.Note); ok {
			note.Text, note.PublicText = l.Plain(note.Says), l.Plain(note.Public)
		}
		body, bodyErr := journal.Encode(e)
		credits, creditsErr := json.Marshal(m.action.Log.CreditsOf(e, m.author))
		if err := cmp.Or(bodyErr, creditsErr); err != nil {
			return err
		}
		m.change.Entries = append(m.change.Entries, store.Entry{Seq: e.Header().Seq, Body: body, Credits: credits})
		if err := m.conceal(e, body, outcome); err != nil {
			return err
		}
	}
	if m.chain != nil {
		m.change.Secret, err = json.Marshal(m.chain)
	} else if len(events) > 0 && events[0].Header().Seq == 1 {
		m.change.Secret = noChain
	}
	return err
}

// conceal leaves of a stored event what the public may read, and keeps for the
// actor what is theirs of the rest.
func (m *move) conceal(e journal.Event, stored []byte, outcome *Outcome) error {
	if note, ok := e.(*journal.Note); ok {
		secret := note.Secrecy != ""
		if (secret && m.action.IsGM()) || (!secret && note.Silent) {
			outcome.Unposted, outcome.Secretly = append(outcome.Unposted, note.Says), outcome.Secretly || secret
		}
	}
	if !journal.Conceal(e) {
		return nil
	}
	m.action.Discreet = true
	if e.Header().Type != journal.TypeScreened {
		return nil
	}
	whole, err := journal.DecodeBounded(stored)
	outcome.Rolls = append(outcome.Rolls, whole)
	return err
}

// recordUndo stores the step that would take the action back. The summary names it for GMs.
func (m *move) recordUndo(summary words.Phrase) error {
	if m.skipUndo || m.action.Irreversible || (len(m.action.Log.Events) == 0 && m.action.Unlogged.IsZero()) {
		return nil
	}
	step, err := m.action.Undoer().Step()
	if err != nil || step == nil {
		return err
	}
	if m.action.Discreet && step.Behind.IsZero() {
		step.Behind = summary
	}
	m.change.PushUndo, err = json.Marshal(step)
	return err
}

func (m *move) toAnnounce() announce.Action {
	before := m.action.Before()
	if m.change.Purge {
		before = table.New(m.visit.Table, table.Setup{}).SeenBy(chat.User{})
	}
	return announce.Action{Action: m.action, Table: m.table, Before: before, Lang: LanguageOf(&m.table.Open), Habits: m.habitsOf, LastReveal: m.lastReveal}
}

// lastReveal returns the stored reveal of the round before this one, or nil. A prompt can do without.
func (m *move) lastReveal() (reveal journal.Event) {
	if s := m.table.Scene; !s.HasOrders() || s.Round < 2 || m.change.Purge || m.change.PopUndo {
		return nil
	}
	public := m.table.SeenBy(chat.User{})
	_ = m.tx.back(m.tx.ctx, m.visit.Table, m.table.Seq, logBatch, func(stored store.Entry) (bool, error) {
		e, err := public.Entry(stored.Body, stored.Undone)
		if found, ok := e.(*journal.Reveal); ok && !found.Undone {
			reveal = found
		}
		return reveal == nil, err
	})
	return reveal
}

// send puts an action's letters in the commit, and has the outbox told once that
// is durable. The first may be the reply to the actor's own command.
func (m *move) send(mail announce.Mail, outcome *Outcome) {
	if len(mail.Letters) == 0 {
		return
	}
	key, outbox := m.change.Key, m.tx.outbox
	if mail.Direct && m.visit.Aloud && !m.action.Discreet && m.table.Clock.Parked == "" {
		mail.Letters[0].Reply, outcome.Aloud = m.visit.ID, &mail.Letters[0].Message
		outcome.OnSent = func(posted bool) { outbox.EndHold(key, m.visit.ID, posted) }
	}
	m.change.Messages = append(m.change.Messages, outbox.Pack(key, m.visit.Table, m.action.Log.Now, mail.Letters)...)

	notify := outbox.Hint
	if slices.ContainsFunc(mail.Letters, func(l chat.Letter) bool { return l.Errand != chat.Refresh }) {
		notify = outbox.Kick
	}
	m.tx.afterwards = append(m.tx.afterwards, func() { notify(key) })
}
