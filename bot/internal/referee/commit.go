package referee

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/store"
)

// commit saves what the action did, with its log, undo step and letters, unless it did nothing.
func (t *staged) commit(ctx context.Context) (Outcome, error) {
	a, c := t.action, &t.change
	outcome := Outcome{Seen: t.table.SeenBy(t.visit.User), Told: a.Told, Rolls: a.Log.Private, Parked: t.table.Clock.Parked}
	before, err := t.before()
	var letters []chat.Letter
	if err == nil && before != nil {
		letters, err = t.record(ctx, before, &outcome)
	}
	body, encodeErr := t.table.Encode()
	if err := cmp.Or(err, encodeErr, t.chainErr, t.habitsErr); err != nil {
		return outcome, err
	}
	if bytes.Equal(body, t.was) && len(letters) == 0 && !a.Recheck && t.left == nil {
		return outcome, nil
	}
	c.Body, c.Version, c.Wake, c.ClearUndo = body, table.Version, t.table.Wake(), a.Irreversible
	if before == nil {
		letters = t.routineLetters()
	}
	c.Messages = append(c.Messages, t.outbox.Pack(c.Key, t.visit.Table, a.Log.Now, letters)...)
	if err := t.save(ctx); err != nil {
		return outcome, err
	}
	switch {
	case len(letters) == 0:
	case slices.ContainsFunc(letters, func(l chat.Letter) bool { return l.Errand != chat.Refresh }):
		t.outbox.Kick(c.Key)
	case before == nil && t.onlyTallies():
		t.outbox.Tally(c.Key)
	default:
		t.outbox.Hint(c.Key)
	}
	return outcome, nil
}

// save commits the table together with its campaign.
func (t *staged) save(ctx context.Context) error {
	if t.left == nil {
		return t.cfg.Store.Commit(ctx, t.change)
	}
	home, is := t.left.Home, t.left
	if t.ends {
		is = nil
	}
	changes, err := campaignChanges(t.found, is)
	if changes[0].Entries = t.stories; err == nil {
		err = t.cfg.Store.CommitAll(ctx, append(changes, t.change)...)
	}
	if err == nil {
		t.campaigns.keep(home, is, len(changes[0].Body))
	}
	return err
}

// before returns the table as it was, or nil for an action with no news.
func (t *staged) before() (*table.Table, error) {
	switch {
	case len(t.action.Log.Events) == 0 && !t.action.Repost && len(t.action.Warnings)+len(t.action.Woken) == 0:
		return nil, nil
	case t.change.Purge:
		return table.New(t.visit.Table, table.Setup{}), nil
	}
	before, err := table.Decode(t.was)
	if err == nil {
		admit(before, t.found, t.fresh, nil)
	}
	return before, err
}

// record puts the action's events, dice and undo step in the change, and
// returns its letters.
func (t *staged) record(ctx context.Context, before *table.Table, outcome *Outcome) (_ []chat.Letter, err error) {
	a, c := t.action, &t.change
	behind := journal.Summarise(a.Log.Events)
	for _, e := range a.Log.Events {
		if note, ok := e.(*journal.Note); ok {
			note.Text, note.PublicText = t.lang.Plain(note.Says), t.lang.Plain(note.Public)
		}
		body, err := json.Marshal(e)
		if err != nil {
			return nil, err
		}
		c.Entries = append(c.Entries, store.Entry{Seq: e.Header().Seq, Body: body})
		if err := t.conceal(e, body, outcome); err != nil {
			return nil, err
		}
	}
	if t.chain != nil {
		if c.Secret, err = json.Marshal(t.chain); err != nil {
			return nil, err
		}
	} else if before.Seq == 0 && len(a.Log.Events) > 0 {
		c.Secret = noChain
	}
	if err := t.stack(before, behind); err != nil {
		return nil, err
	}
	return t.letters(ctx, before, outcome)
}

// conceal leaves of a stored event what the public may read, and keeps for the
// actor what is theirs of the rest.
func (t *staged) conceal(e journal.Event, stored []byte, outcome *Outcome) error {
	a := t.action
	if note, ok := e.(*journal.Note); ok && note.Secrecy != "" && a.IsGM() {
		outcome.Jotted, outcome.Secretly = append(outcome.Jotted, note.Says), true
	} else if ok && note.Secrecy == "" && note.Silent {
		outcome.Jotted = append(outcome.Jotted, note.Says)
	}
	if !journal.Conceal(e) {
		return nil
	}
	if a.Discreet = true; e.Header().Type != journal.TypeScreened {
		return nil
	}
	whole, err := journal.DecodeBounded(stored)
	outcome.Rolls = append(outcome.Rolls, whole)
	return err
}

func (t *staged) stack(before *table.Table, behind words.Phrase) error {
	if t.unstacked || t.action.Irreversible {
		return nil
	}
	step, err := t.action.GM().Step(&before.Open)
	if err == nil && step != nil {
		if t.action.Discreet {
			step.Behind = behind
		}
		t.change.PushUndo, err = json.Marshal(step)
	}
	return err
}
