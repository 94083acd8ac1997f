package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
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
}

// Picks are the tags chosen for a check, by name.
type Picks struct {
	Trademarks []string `json:"trademarks,omitempty"`
	Edges      []string `json:"edges,omitempty"`
	// Helps and Hinders are scene tags.
	Helps   []string `json:"helps,omitempty"`
	Hinders []string `json:"hinders,omitempty"`
	// Burdens are conditions, injuries and flaws.
	Burdens []string `json:"burdens,omitempty"`
	// Advantages and Dangers are anything else, a die each.
	Advantages []string `json:"advantages,omitempty"`
	Dangers    []string `json:"dangers,omitempty"`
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

// Offers returns the tags that a builder may pick from, as things are now.
func (o *Open) Offers(b *Builder) Picks {
	offers := Picks{Helps: o.Tags, Hinders: o.Tags}
	c := o.Cast.Get(b.Character)
	if c == nil {
		return offers
	}
	offers.Trademarks = c.TrademarkNames()
	for _, t := range c.Trademarks {
		if slices.Contains(b.Trademarks, t.Name) {
			offers.Edges = append(offers.Edges, t.Edges...)
		}
	}
	offers.Edges, offers.Burdens = distinct(offers.Edges), distinct(slices.Concat(c.Conditions, c.InjuryNames(), c.Flaws))
	return offers
}

func distinct(names []string) []string {
	var kept []string
	for _, name := range names {
		if !slices.Contains(kept, name) {
			kept = append(kept, name)
		}
	}
	return kept
}

// dropUnoffered removes the picks that are no longer on offer, and returns them.
func (o *Open) dropUnoffered(b *Builder) (dropped []string) {
	offers := o.Offers(b)
	for _, list := range []struct {
		picked  *[]string
		offered []string
	}{{&b.Trademarks, offers.Trademarks}, {&b.Edges, offers.Edges}, {&b.Helps, offers.Helps}, {&b.Hinders, offers.Hinders}, {&b.Burdens, offers.Burdens}} {
		*list.picked = slices.DeleteFunc(distinct(*list.picked), func(name string) bool {
			gone := !slices.Contains(list.offered, name)
			if gone {
				dropped = append(dropped, name)
			}
			return gone
		})
	}
	return dropped
}

// TypedPicks are picks as lists that someone typed. A help or a hindrance that
// is not a tag of the scene or the sheet counts as one of their own naming.
type TypedPicks struct{ Trademarks, Edges, Helps, Hinders string }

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
		if c.TakenOut && b.Save == 0 {
			return refusal.Illegal.Say("%s is taken out, and makes no checks until `/noir heal` brings them back.", c.Name)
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

func (a *Action) readPicks(b *Builder, picks TypedPicks) error {
	for _, text := range typed.List(picks.Trademarks) {
		offered := a.Offers(b).Trademarks
		at, err := typed.Match("trademark", text, offered)
		if err != nil {
			return err
		}
		b.Trademarks = append(b.Trademarks, offered[at])
	}
	for _, text := range typed.List(picks.Edges) {
		edge, err := a.readEdge(b, text)
		if err != nil {
			return err
		}
		b.Edges = append(b.Edges, edge)
	}
	offers := a.Offers(b)
	for _, text := range typed.List(picks.Helps) {
		if !pickNamed(&b.Helps, offers.Helps, text) {
			b.Advantages = append(b.Advantages, text)
		}
	}
	for _, text := range typed.List(picks.Hinders) {
		if !pickNamed(&b.Burdens, offers.Burdens, text) && !pickNamed(&b.Hinders, offers.Hinders, text) {
			b.Dangers = append(b.Dangers, text)
		}
	}
	return nil
}

func pickNamed(picked *[]string, offered []string, text string) bool {
	at, err := typed.Match("tag", text, offered)
	if err == nil {
		*picked = append(*picked, offered[at])
	}
	return err == nil
}

func (a *Action) readEdge(b *Builder, text string) (string, error) {
	offered := a.Offers(b).Edges
	at, err := typed.Match("edge", text, offered)
	if err == nil {
		return offered[at], nil
	}
	if c := a.Cast.Get(b.Character); c != nil && refusal.As(err).Code == refusal.Unknown {
		for _, t := range c.Trademarks {
			if at, err := typed.Match("edge", text, t.Edges); err == nil {
				return "", refusal.Illegal.Say("%s is an edge of %s, and counts only when that trademark is used.", t.Edges[at], t.Name)
			}
		}
	}
	return "", err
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
	edges := slices.Clone(b.Edges)
	if err := change(&b.Picks); err != nil {
		return err
	}
	for _, edge := range b.Edges {
		if _, err := a.readEdge(b, edge); err != nil && !slices.Contains(edges, edge) {
			return err
		}
	}
	a.dropUnoffered(b)
	for _, list := range [][]string{b.Advantages, b.Dangers} {
		for i := range list {
			if list[i], err = sheet.Name("A tag", a.Unmention(list[i])); err != nil {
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

// RollBuilder rolls the actor's builder, and closes it.
func (a *Action) RollBuilder(id chat.Snowflake) error {
	b, err := a.builder(id)
	if err != nil {
		return err
	}
	delete(a.table.secrets.Builders, a.User.ID)
	t := throwing{reason: b.For, private: b.Private}
	if b.Character != 0 {
		if t.character, err = a.Character(Ref{ID: b.Character}); err != nil {
			return err
		}
	}
	if gone := a.dropUnoffered(b); len(gone) > 0 {
		return refusal.Stale.Say("No longer in play: %s. Press `Reset`, and choose again.", gone)
	}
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
