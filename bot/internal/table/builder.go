package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/rules/hardcity"
)

// maxTrademarksUsed is one for free, and a second for Moxie.
const maxTrademarksUsed = 2

// Builder is a check being put together. Each person has one at a time, and
// only they see it.
type Builder struct {
	ID        chat.Snowflake `json:"id"`
	Character sheet.ID       `json:"character,omitempty"`
	For       string         `json:"for,omitempty"`
	Private   bool           `json:"private,omitempty"`
	Tracker   string         `json:"tracker,omitempty"`
	// Ask or Save is what the check answers, and where Locked comes from.
	Ask    int  `json:"ask,omitempty"`
	Save   int  `json:"save,omitempty"`
	Locked Dice `json:"locked,omitzero"`
	Picks
	// Dropped are the picks that this action found no longer in play.
	Dropped []string `json:"-"`
}

// Dice names the tag behind each die of a pool.
type Dice struct {
	Action []string `json:"action,omitempty"`
	Danger []string `json:"danger,omitempty"`
	// Moxie says that the pool costs one.
	Moxie bool `json:"-"`
}

// Pool counts the dice.
func (d Dice) Pool() hardcity.Pool {
	return hardcity.Pool{Action: len(d.Action), Danger: len(d.Danger)}
}

// The tags of dice that have no name of their own.
const (
	BaseDie   = "base"
	Advantage = "advantage"
	Hindrance = "hindrance"
	gmDie     = "the GM"
	hazardDie = "the hazard"
)

// Dice returns the pool as it stands.
func (b *Builder) Dice() Dice {
	return Dice{
		Action: slices.Concat([]string{BaseDie}, b.Trademarks, b.Edges, b.Helps, b.Advantages, b.Locked.Action),
		Danger: slices.Concat(b.Locked.Danger, b.Hinders, b.Burdens, b.Dangers),
		Moxie:  len(b.Trademarks) > 1,
	}
}

// Build opens the actor's builder, in place of any that they had.
func (a *Action) Build(c Checking, picks TypedPicks, danger int) error {
	t, err := a.prepare(c)
	if err := cmp.Or(err, scene.CheckPool(hardcity.Pool{Action: 1, Danger: danger})); err != nil {
		return err
	}
	b := &Builder{For: t.reason, Private: t.private, Picks: Picks{Dangers: slices.Repeat([]string{Hindrance}, danger)}}
	if t.tracker != nil {
		b.Tracker = t.tracker.Name
	}
	if err := a.openBuilder(b, t.character); err != nil {
		return err
	}
	return a.Pick(b.ID, func(*Picks) error { return a.readPicks(b, picks) })
}

// BuildSave opens the builder for a save, with its Danger dice locked in.
func (a *Action) BuildSave(id int) error {
	save, err := a.SaveFor(Ref{}, id)
	if err != nil {
		return err
	}
	b := &Builder{For: save.Hazard, Save: save.ID, Locked: Dice{Danger: slices.Repeat([]string{hazardDie}, save.Danger)}}
	return a.openBuilder(b, a.Cast.Get(save.Target))
}

func (a *Action) openBuilder(b *Builder, c *sheet.Character) error {
	if c != nil {
		if err := b.checkAble(c); err != nil {
			return err
		}
		b.Character = c.ID
	}
	if a.table.secrets.Builders == nil {
		a.table.secrets.Builders = map[chat.UserID]*Builder{}
	}
	b.ID = a.stamp
	a.table.secrets.Builders[a.User.ID] = b
	return nil
}

// checkAble lets a save through whatever the character's state, since a round waits for it.
func (b *Builder) checkAble(c *sheet.Character) error {
	if b.Save != 0 {
		return nil
	}
	return checkStanding(c)
}

// CheckBuilder refuses a builder that has been rolled or replaced.
func (s Seen) CheckBuilder(id chat.Snowflake) error {
	if s.Builder == nil || s.Builder.ID != id {
		return refusal.Stale.Say("That check has been rolled, or replaced by a newer one. Start again with `/check`.")
	}
	return nil
}

func (a *Action) builder(id chat.Snowflake) (*Builder, error) {
	seen := a.table.SeenBy(a.User)
	return seen.Builder, seen.CheckBuilder(id)
}

// Pick changes what the actor's builder has picked. Edges go with their trademark.
func (a *Action) Pick(id chat.Snowflake, change func(*Picks) error) (err error) {
	b, err := a.builder(id)
	if err != nil {
		return err
	}
	gone := a.dropUnoffered(b)
	edges := slices.Clone(b.Edges)
	if err := change(&b.Picks); err != nil {
		return err
	}
	// The menus may be older than the tags, so what they send can be gone too.
	for _, name := range a.dropUnoffered(b) {
		if !slices.Contains(edges, name) {
			gone = append(gone, name)
		}
	}
	b.Dropped = distinct(gone)
	for _, list := range [][]string{b.Advantages, b.Dangers} {
		for i := range list {
			if list[i], err = sheet.TagName("A tag", a.Unmention(list[i])); err != nil {
				return err
			}
		}
	}
	switch {
	case len(b.Trademarks) > maxTrademarksUsed:
		return refusal.Illegal.Say("A check uses one trademark, or two for 1 Moxie, and never more.")
	case b.Dice().Moxie && a.Cast.Get(b.Character).Moxie == 0:
		return refusal.Illegal.Say("A second trademark costs 1 Moxie, and %s has none left.", a.Cast.Get(b.Character).Name)
	}
	return scene.CheckPool(b.Dice().Pool())
}

// RollBuilder rolls the actor's builder, and closes it. If a tag that it had
// picked has left play it only drops that, since the odds shown were wrong.
func (a *Action) RollBuilder(id chat.Snowflake) error {
	b, err := a.builder(id)
	if err != nil {
		return err
	}
	t := throwing{reason: b.For, private: b.Private}
	if b.Character != 0 {
		if t.character, err = a.Character(Ref{ID: b.Character}); err != nil {
			return err
		}
	}
	if err := b.checkAble(t.character); err != nil {
		return err
	}
	if b.Dropped = distinct(a.dropUnoffered(b)); len(b.Dropped) > 0 {
		return nil
	}
	delete(a.table.secrets.Builders, a.User.ID)
	t.tags, t.pool = b.Dice(), b.Dice().Pool()
	// A tracker that has ended meanwhile is no reason to refuse the roll.
	t.tracker = a.tracker(b.Tracker)
	switch {
	case b.Save != 0:
		t.save, err = a.answering(Ref{}, b.Save)
	case b.Ask != 0:
		err = a.markAnswered(b.Ask, b.Character)
	}
	if err != nil {
		return err
	}
	return a.throw(t)
}
