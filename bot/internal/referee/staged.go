package referee

import (
	"cmp"
	"context"
	secure "crypto/rand"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/store"
)

// staged is one action on its way to a commit.
type staged struct {
	*Referee
	visit Visit
	// lang is the table's language.
	lang   *lang.Language
	table  *table.Table
	action *table.Action
	change store.Change
	// was is the table before the action, encoded. fresh says that it wasn't stored.
	was   []byte
	fresh bool
	// unstacked keeps the action off the undo stack.
	unstacked bool

	// found is the campaign as the action found it, and left as the action changed
	// it. Unlock is set while it is held.
	found, left *campaign.Campaign
	unlock      func()
	// ends removes the campaign, and stories join its journal.
	ends    bool
	stories []store.Entry

	chain     *journal.Chain
	chainErr  error
	habitsErr error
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
	outcome, others, err := r.stage(ctx, v, do)
	for _, other := range others {
		r.react(ctx, tableKey(other), func(a *table.Action) { a.Recheck = true })
	}
	return outcome, err
}

// stage makes one try at an action. It also returns the other tables at which
// someone whom it changed is sitting.
func (r *Referee) stage(ctx context.Context, v Visit, do func(*staged) error) (_ Outcome, others []chat.ChannelID, _ error) {
	key := tableKey(v.Table)
	defer r.locks.lock(key)()
	t, stored, err := r.load(ctx, v)
	if err != nil {
		return Outcome{}, nil, err
	}
	if err := t.CheckShown(v.Shown); err != nil {
		return Outcome{}, nil, err
	}
	staged := &staged{Referee: r, visit: v, table: t, was: stored, fresh: stored == nil, change: store.Change{Action: uint64(v.ID), Key: key}}
	defer staged.release()
	var seated []chat.UserID
	if !staged.fresh {
		seated = t.People()
	} else if staged.was, err = t.Encode(); err != nil {
		return Outcome{}, nil, err
	}
	if err := staged.enterCampaign(ctx); err != nil {
		return Outcome{}, nil, err
	}
	staged.lang = LanguageOf(&t.Open)
	failed := Outcome{Parked: t.Clock.Parked}
	if err := staged.act(ctx, do); err != nil {
		return failed, nil, err
	}
	// An undo step holds sheets, and so their owners must be able to find it.
	people := t.People()
	for _, revision := range staged.action.Campaign().Revisions() {
		if c := revision.Before; c != nil {
			people = append(people, c.Owner)
			others = append(others, staged.left.Seats[c.ID]...)
		}
	}
	for _, user := range people {
		if user != "" && (!slices.Contains(seated, user) || staged.change.Purge) {
			staged.change.Seats = append(staged.change.Seats, string(user))
		}
	}
	outcome, err := staged.commit(ctx)
	if err != nil {
		return failed, nil, err
	}
	slices.Sort(others)
	return outcome, slices.DeleteFunc(slices.Compact(others), func(other chat.ChannelID) bool { return other == v.Table }), nil
}

// enterCampaign gives the table its campaign, which it holds unless the action is routine.
func (t *staged) enterCampaign(ctx context.Context) (err error) {
	home, err := t.homeOf(ctx, t.table)
	if err == nil && home != "" {
		t.found, err = t.holdCampaign(ctx, home)
	}
	if admit(t.table, t.found, t.fresh, table.Everyone); !t.table.InCampaign() {
		t.found = nil
		t.release()
	}
	return err
}

// holdCampaign keeps a campaign, or the lack of one, from changing until the commit is made.
func (t *staged) holdCampaign(ctx context.Context, home chat.ChannelID) (*campaign.Campaign, error) {
	t.unlock = t.locks.hold(campaignKey(home))
	return t.heldCampaign(ctx, home)
}

func (t *staged) release() {
	if t.unlock != nil {
		t.unlock()
		t.unlock = nil
	}
}

func (t *staged) act(ctx context.Context, do func(*staged) error) error {
	arrived := chat.SnowflakeAt(t.cfg.DiscordNow())
	moment := table.Moment{
		User: t.visit.User, Stamp: cmp.Or(t.visit.ID, arrived), Arrived: arrived, Now: t.cfg.Now(),
		Chain: func() *journal.Chain { return t.loadChain(ctx) }, Rand: rand.New(systemRandom{}), Spell: func(p words.Phrase) string { return t.lang.Plain(p) },
		Loaded: t.cfg.Loaded,
		Habits: func(user chat.UserID) table.Habits { return t.habitsOf(ctx, user) },
	}
	t.action = t.table.Begin(moment)
	err := do(t)
	if err == nil {
		t.lang = LanguageOf(&t.table.Open) // which the action may have set
		t.action.Finish()
		t.left, err = t.action.Campaign().Settle()
	}
	return err
}

// habitsOf keeps a failure for the commit, since the game's code can't take one.
func (t *staged) habitsOf(ctx context.Context, user chat.UserID) table.Habits {
	habits, err := t.usersHabits(ctx, user)
	t.habitsErr = cmp.Or(t.habitsErr, err)
	return habits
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
