package referee

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/portrait"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/store"
)

// mostCommitted is about the most bytes of tables in one commit, all of which are in memory at once.
const mostCommitted = 32 << 20

// transaction is one commit in the making: the actions at one table or several,
// and what they do to the campaign that those tables share.
type transaction struct {
	*Referee
	ctx context.Context
	// request is the id that makes a repeat of this commit change nothing, if any.
	request   chat.Snowflake
	changes   []store.Change
	portraits []portrait.Picture
	unlocks   []func()

	// home is the channel whose campaign is locked, if any. That campaign is nil if
	// there is none, or none any more. Loaded is a copy of it from the start, and stored its JSON.
	home             chat.ChannelID
	campaign, loaded *campaign.Campaign
	stored           []byte
	// campaignChange may be given journal entries, or a user to erase.
	campaignChange store.Change

	// afterwards runs once the commit is durable, and affected tables are then looked at again.
	afterwards []func()
	affected   []chat.ChannelID
}

// transact locks some tables, runs do, and commits all that it did or none of it.
func (r *Referee) transact(ctx context.Context, request chat.Snowflake, tables []chat.ChannelID, do func(*transaction) error) error {
	tx := &transaction{Referee: r, ctx: ctx, request: request}
	if err := tx.run(tables, do); err != nil {
		return err
	}
	slices.Sort(tx.affected)
	for _, other := range slices.Compact(tx.affected) {
		if !slices.Contains(tables, other) {
			r.react(ctx, tableKey(other), func(a *table.Action) { a.Recheck = true })
		}
	}
	return nil
}

func (tx *transaction) run(tables []chat.ChannelID, do func(*transaction) error) error {
	defer func() {
		for _, unlock := range tx.unlocks {
			unlock()
		}
	}()
	for _, channel := range slices.Compact(slices.Sorted(slices.Values(tables))) {
		tx.lock(tableKey(channel))
	}
	if err := do(tx); err != nil {
		return err
	}
	return tx.commit()
}

func (tx *transaction) lock(key string) {
	tx.unlocks = append(tx.unlocks, tx.locks.lock(key))
	tx.outlines.Remove(key)
}

// holdCampaign locks and loads the campaign of a home, or the lack of one. A
// transaction holds one campaign at most, and takes it after its tables.
func (tx *transaction) holdCampaign(home chat.ChannelID) (err error) {
	tx.home = home
	tx.lock(campaignKey(home))
	tx.campaign, tx.stored, err = tx.loadCampaign(tx.ctx, home)
	tx.loaded = tx.campaign.Clone()
	return err
}

// add puts a table's change in the commit.
func (tx *transaction) add(change store.Change) error {
	tx.changes = append(tx.changes, change)
	size := 0
	for _, c := range tx.changes {
		size += len(c.Body)
	}
	if size > mostCommitted {
		return refusal.Limit.Say("campaign.too_large", mostCommitted>>20)
	}
	return nil
}

func (tx *transaction) commit() error {
	shared, err := tx.campaignChanges()
	if err != nil {
		return err
	}
	changes := append(tx.changes, shared...)
	if len(changes) == 0 {
		return nil
	}
	changes[0].Action = uint64(tx.request)
	keepPortraits(changes, tx.portraits)
	if err := tx.cfg.Store.CommitAll(tx.ctx, changes...); err != nil {
		return err
	}
	for _, then := range tx.afterwards {
		then()
	}
	return nil
}

// campaignChanges stores the campaign if it has changed, and the way to it from
// each channel that has joined or left it.
func (tx *transaction) campaignChanges() (changes []store.Change, err error) {
	was, is := tx.loaded, tx.campaign
	if was == nil && is == nil {
		return nil, nil
	}
	own := tx.campaignChange
	own.Key, own.Version = campaignKey(tx.home), table.Version
	own.Purge, own.Wipe = is == nil, store.WipeSoon
	if is != nil {
		own.Body, err = json.Marshal(is)
		if err != nil || (bytes.Equal(own.Body, tx.stored) && own.Erase == "") {
			return nil, err
		}
		own.Users = userKeys(is.People())
	}
	changes = append(changes, own)

	for _, channel := range was.Channels() {
		if !slices.Contains(is.Channels(), channel) {
			changes = append(changes, store.Change{Key: branchKey(channel), Purge: true, Wipe: store.WipeNever})
		}
	}
	for _, channel := range is.Channels() {
		if !slices.Contains(was.Channels(), channel) {
			way, err := json.Marshal(is.ID)
			if err != nil {
				return nil, err
			}
			changes = append(changes, store.Change{Key: branchKey(channel), Version: table.Version, Body: way})
		}
	}
	return changes, nil
}

func userKeys(users []chat.UserID) []string {
	keys := make([]string, len(users))
	for i, user := range users {
		keys[i] = string(user)
	}
	return keys
}
