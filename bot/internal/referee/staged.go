package referee

import (
	"bytes"
	"cmp"
	"context"
	secure "crypto/rand"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/view/lang"
	"github.com/jehu/jehu/store"
)

// staged is one action on its way to a commit.
type staged struct {
	*Referee
	visit  Visit
	table  *table.Table
	action *table.Action
	change store.Change
	// was is the table before the action, encoded. fresh says that it wasn't stored.
	was   []byte
	fresh bool
	// unstacked keeps the action off the undo stack.
	unstacked bool

	chain    *journal.Chain
	chainErr error
}

// systemRandom draws from the operating system, so that no NPC's order says
// anything of the next.
type systemRandom struct{}

func (systemRandom) Uint64() uint64 {
	var b [8]byte
	secure.Read(b[:])
	return binary.LittleEndian.Uint64(b[:])
}

func (r *Referee) play(ctx context.Context, v Visit, do func(*staged) error) (Outcome, error) {
	key := tableKey(v.Table)
	defer r.locks.lock(key)()
	t, stored, err := r.load(ctx, v)
	if err != nil {
		return Outcome{}, err
	}
	if err := t.CheckShown(v.Shown); err != nil {
		return Outcome{}, err
	}
	staged := &staged{Referee: r, visit: v, table: t, was: stored, fresh: stored == nil, change: store.Change{Action: uint64(v.ID), Key: key}}
	var seated []chat.UserID
	if !staged.fresh {
		seated = t.People()
	} else if staged.was, err = t.Encode(); err != nil {
		return Outcome{}, err
	}
	arrived := chat.SnowflakeAt(r.cfg.DiscordNow())
	staged.action = t.Begin(table.Moment{
		User: v.User, Stamp: cmp.Or(v.ID, arrived), Arrived: arrived, Now: r.cfg.Now(),
		Chain: func() *journal.Chain { return staged.loadChain(ctx) }, Loaded: r.cfg.Loaded, Rand: rand.New(systemRandom{}), Spell: lang.English.Plain,
	})
	failed := Outcome{Parked: t.Clock.Parked}
	if err := do(staged); err != nil {
		return failed, err
	}
	staged.action.Finish()
	for _, user := range t.People() {
		if !slices.Contains(seated, user) || staged.change.Purge {
			staged.change.Seats = append(staged.change.Seats, string(user))
		}
	}
	outcome, err := staged.commit(ctx)
	if err != nil {
		return failed, err
	}
	return outcome, nil
}

// loadChain reads the dice secret the first time that dice are wanted. Without
// one, as after a restore, a new chain begins.
func (t *staged) loadChain(ctx context.Context) *journal.Chain {
	if t.chain == nil {
		t.chain = new(journal.Chain)
		var secret []byte
		if secret, t.chainErr = t.cfg.Store.Secret(ctx, t.change.Key); secret != nil && json.Unmarshal(secret, t.chain) != nil {
			t.chainErr = errors.New("the stored dice chain is not valid JSON")
		}
	}
	return t.chain
}

func (t *staged) commit(ctx context.Context) (Outcome, error) {
	a, c := t.action, &t.change
	outcome := Outcome{Seen: t.table.SeenBy(t.visit.User), Told: a.Told, Rolls: a.Log.Private, Parked: t.table.Clock.Parked}
	before, beforeErr := t.before()
	body, err := t.tables.Encode(t.table)
	if err := cmp.Or(beforeErr, err, t.chainErr); err != nil {
		return outcome, err
	}
	if bytes.Equal(body, t.was) && !a.Repost && !a.Recheck {
		return outcome, nil
	}
	c.Body, c.Version, c.Wake = body, table.Version, t.table.Clock.Wake()
	letters, err := t.record(ctx, before, &outcome)
	if err != nil {
		return outcome, err
	}
	c.Messages = append(c.Messages, t.outbox.Pack(c.Key, t.visit.Table, a.Log.Now, letters)...)
	if err := t.cfg.Store.Commit(ctx, *c); err != nil {
		return outcome, err
	}
	if slices.ContainsFunc(letters, func(l chat.Letter) bool { return l.Errand != chat.Refresh }) {
		t.outbox.Kick(c.Key)
	} else if len(letters) > 0 {
		t.outbox.Hint(c.Key)
	}
	return outcome, nil
}

// before returns the table as it was, or nil for an action with no news.
func (t *staged) before() (*table.Table, error) {
	switch {
	case len(t.action.Log.Events) == 0 && !t.action.Repost:
		return nil, nil
	case t.change.Purge:
		return table.New(t.visit.Table, table.Setup{}), nil
	}
	return t.tables.Decode(t.visit.Table, t.was)
}

// record puts the action's events, dice and undo step in the change, and
// returns its letters.
func (t *staged) record(ctx context.Context, before *table.Table, outcome *Outcome) (_ []chat.Letter, err error) {
	a, c := t.action, &t.change
	if before == nil {
		return t.routineLetters(), nil
	}
	for _, e := range a.Log.Events {
		if note, ok := e.(*journal.Note); ok {
			if note.Text = lang.English.Plain(note.Says); note.Silent {
				outcome.Jotted = append(outcome.Jotted, note.Says)
			}
		}
		body, err := json.Marshal(e)
		if err != nil {
			return nil, err
		}
		c.Entries = append(c.Entries, store.Entry{Seq: e.Header().Seq, Body: body})
	}
	if t.chain != nil {
		if c.Secret, err = json.Marshal(t.chain); err != nil {
			return nil, err
		}
	} else if before.Seq == 0 {
		c.Secret = noChain
	}
	if err := t.stack(before); err != nil {
		return nil, err
	}
	return t.letters(ctx, before, outcome)
}

func (t *staged) stack(before *table.Table) error {
	if t.unstacked {
		return nil
	}
	step, err := t.action.GM().Step(&before.Open)
	if err == nil && step != nil {
		t.change.PushUndo, err = json.Marshal(step)
	}
	return err
}
