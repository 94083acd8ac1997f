package referee

import (
	"cmp"
	"context"
	secure "crypto/rand"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math/rand/v2"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/store"
)

// move is one action at one table, on its way into a transaction.
type move struct {
	tx     *transaction
	visit  Visit
	table  *table.Table
	action *table.Action
	change store.Change
	// stored is the table as it was loaded, or nil if this is its first use.
	stored []byte
	// skipUndo keeps the action off the undo stack.
	skipUndo bool
	// author is credited with the action's entries. It is the visitor, unless they add another's words.
	author chat.User

	// The game's code can't take an error from storage, so these keep the first for the commit.
	readErr error
	chain   *journal.Chain
	habits  map[chat.UserID]table.Habits
}

// errInAnother refuses a table that belongs to a campaign other than the transaction's.
var errInAnother = refusal.Illegal.Say("campaign.in_another")

// errMovedOn refuses a request that was made of something which has changed since.
func errMovedOn() error {
	return refusal.Stale.Say("stale.moved_on")
}

// play runs one action at one table, in a transaction of its own: lock, load, apply, render, commit.
func (r *Referee) play(ctx context.Context, v Visit, do func(*move) error) (outcome Outcome, err error) {
	err = r.transact(ctx, v.ID, []chat.ChannelID{v.Table}, func(tx *transaction) (err error) {
		outcome, err = tx.play(v, do)
		return err
	})
	if err != nil {
		return Outcome{Parked: outcome.Parked}, err
	}
	return outcome, nil
}

// play applies an action at one of the transaction's tables, and adds what came of it to the commit.
func (tx *transaction) play(v Visit, do func(*move) error) (Outcome, error) {
	m, err := tx.begin(v)
	if err != nil {
		return Outcome{}, err
	}
	failed := Outcome{Parked: m.table.Clock.Parked}
	if err := do(m); err != nil {
		return failed, err
	}
	if err := m.action.Finish(); err != nil {
		return failed, err
	}
	if err := m.dropImportedStory(); err != nil {
		return failed, err
	}
	outcome, err := m.record()
	if err != nil {
		return failed, err
	}
	return outcome, nil
}

// begin loads a table with its campaign, and starts an action there.
func (tx *transaction) begin(v Visit) (*move, error) {
	t, stored, err := tx.load(tx.ctx, v)
	if err != nil {
		return nil, err
	}
	if err := t.CheckShown(v.Shown); err != nil {
		return nil, err
	}
	home, err := tx.homeOf(tx.ctx, t)
	switch {
	case err != nil:
	case home != "" && tx.home == "":
		err = tx.holdCampaign(home)
	case home != tx.home && home != "" && home == t.Within.Home:
		// The table is a member of another campaign. One that is only under that campaign's channel may go on.
		err = errInAnother
	}
	if err != nil {
		return nil, err
	}
	tx.portraits = append(tx.portraits, v.Portraits...)
	m := &move{tx: tx, visit: v, author: v.User, table: t, stored: stored, habits: map[chat.UserID]table.Habits{}}
	joined := t.Enter(tx.campaign, stored == nil)
	m.change = store.Change{Key: tableKey(v.Table), ClearUndo: joined}

	arrived := chat.SnowflakeAt(tx.cfg.DiscordNow())
	m.action = t.Begin(table.Moment{
		User: v.User, Stamp: cmp.Or(v.ID, arrived), Arrived: arrived, Now: tx.cfg.Now(),
		Chain: m.loadChain, LoadedDice: tx.cfg.LoadedDice, Rand: rand.New(systemRandom{}), Habits: m.habitsOf,
		Spell: func(p words.Phrase) string { return LanguageOf(&t.Open).Plain(p) },
	})
	return m, nil
}

// habitsOf reads how a user wants to be called on, once for each action.
func (m *move) habitsOf(user chat.UserID) table.Habits {
	if habits, read := m.habits[user]; read {
		return habits
	}
	person, err := m.tx.Person(m.tx.ctx, user)
	m.habits[user], m.readErr = person.Habits, cmp.Or(m.readErr, err)
	return person.Habits
}

// loadChain reads the dice secret the first time that dice are wanted. Without
// one, as after a restore, a new chain begins.
func (m *move) loadChain() *journal.Chain {
	if m.chain != nil {
		return m.chain
	}
	m.chain = new(journal.Chain)
	secret, err := m.tx.cfg.Store.Secret(m.tx.ctx, m.change.Key)
	if secret != nil && json.Unmarshal(secret, m.chain) != nil {
		err = errors.New("the stored dice chain is not valid JSON")
	}
	m.readErr = cmp.Or(m.readErr, err)
	return m.chain
}

// systemRandom draws from the operating system, so that no NPC's order says
// anything of the next.
type systemRandom struct{}

func (systemRandom) Uint64() uint64 {
	var b [8]byte
	secure.Read(b[:])
	return binary.LittleEndian.Uint64(b[:])
}
