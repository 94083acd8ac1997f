package noir

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/rules/hardcity"
)

// maxTrademarksUsed is how many one check may use. The second costs a Moxie.
const maxTrademarksUsed = 2

// Builder is a check being put together. Each person has one at a time, and
// only they see it.
type Builder struct {
	ID        chat.Snowflake `json:"id"`
	Character sheet.ID       `json:"character,omitempty"`
	For       string         `json:"for,omitempty"`
	Private   bool           `json:"private,omitempty"`
	ToGM      bool           `json:"to_gm,omitempty"`
	Tracker   string         `json:"tracker,omitempty"`
	Against   sheet.ID       `json:"against,omitempty"`
	// Secret keeps the locked Danger dice even from the builder's own user.
	Secret bool `json:"secret,omitempty"`
	// Ask or Save is the id of what the check answers. Locked are the dice that it sets, which the player can't take out.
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
	// Moxie says that rolling the pool costs a Moxie.
	Moxie bool `json:"-"`
}

// Pool counts the dice.
func (d Dice) Pool() hardcity.Pool {
	return hardcity.Pool{Action: len(d.Action), Danger: len(d.Danger)}
}

// The tags of dice that have no name of their own.
const (
	baseDie   = "base"
	Advantage = "advantage"
	Hindrance = "hindrance"
	gmDie     = "the GM"
	hazardDie = "the hazard"
)

// Dice returns the pool as it stands.
func (b *Builder) Dice() Dice {
	return Dice{
		Action: slices.Concat([]string{baseDie}, b.Trademarks, b.Edges, b.Helps, b.Advantages, b.Locked.Action),
		Danger: slices.Concat(b.Locked.Danger, b.Hinders, b.Burdens, b.Dangers),
		Moxie:  len(b.Trademarks) > 1,
	}
}

// Build opens the actor's builder, in place of any that they had.
func (p Play) Build(c Checking, picks TypedPicks, danger int) error {
	t, err := p.prepare(c)
	if err := cmp.Or(err, scene.CheckPool(hardcity.Pool{Action: 1, Danger: danger})); err != nil {
		return err
	}
	b := &Builder{
		For: t.reason, Private: t.to == journal.ToSelf, ToGM: t.to == journal.ToGM, Tracker: t.tracker, Against: t.against,
		Picks: Picks{Dangers: slices.Repeat([]string{Hindrance}, danger)},
	}
	if err := p.openBuilder(b, t.character); err != nil {
		return err
	}
	return p.Pick(b.ID, func(*Picks) error { return p.readPicks(b, picks) })
}

// BuildSave opens the builder for a save, with its Danger dice locked in.
func (p Play) BuildSave(save *scene.Save) error {
	b := &Builder{For: save.Hazard, Save: save.ID, Locked: Dice{Danger: slices.Repeat([]string{hazardDie}, save.Danger)}}
	return p.openBuilder(b, p.Cast.Get(save.Target))
}

// BuildAsked opens the builder for a GM's request, with the GM's dice locked in.
func (p Play) BuildAsked(b Builder, who sheet.Ref, locked hardcity.Pool) error {
	c, err := p.checkMaker(who)
	if err != nil {
		return err
	}
	gm := []string{gmDie}
	b.Locked = Dice{Action: slices.Repeat(gm, locked.Action), Danger: slices.Repeat(gm, locked.Danger)}
	return p.openBuilder(&b, c)
}

func (p Play) openBuilder(b *Builder, c *sheet.Character) error {
	if c != nil {
		if err := b.checkAble(c); err != nil {
			return err
		}
		b.Character = c.ID
	}
	p.KeepBuilder(b)
	return nil
}

// checkAble refuses a character who is out of action, unless the check is a save, which a round waits for.
func (b *Builder) checkAble(c *sheet.Character) error {
	if b.Save != 0 {
		return nil
	}
	return c.CheckAble()
}

// Check refuses a builder that has been rolled or replaced. It may be nil.
func (b *Builder) Check(id chat.Snowflake) error {
	if b == nil || b.ID != id {
		return refusal.Stale.Say("builder.stale")
	}
	return nil
}

// Clone returns a copy that shares nothing with b, which may be nil.
func (b *Builder) Clone() *Builder {
	if b == nil {
		return nil
	}
	b = new(*b)
	for _, list := range []*[]string{&b.Locked.Action, &b.Locked.Danger, &b.Trademarks, &b.Edges, &b.Helps, &b.Hinders, &b.Burdens, &b.Advantages, &b.Dangers, &b.Dropped} {
		*list = slices.Clone(*list)
	}
	return b
}

// Pick changes what the actor's builder has picked. Dropping a trademark drops its edges.
func (p Play) Pick(id chat.Snowflake, change func(*Picks) error) (err error) {
	b := p.Builder()
	if err := b.Check(id); err != nil {
		return err
	}
	gone := p.dropUnoffered(b)
	edges := slices.Clone(b.Edges)
	if err := change(&b.Picks); err != nil {
		return err
	}
	// The menus may be older than the tags, so what they send can be gone too.
	for _, name := range p.dropUnoffered(b) {
		if !slices.Contains(edges, name) {
			gone = append(gone, name)
		}
	}
	b.Dropped = distinct(gone)
	if err := p.sortNamed(b); err != nil {
		return err
	}
	for _, list := range [][]string{b.Advantages, b.Dangers} {
		for i := range list {
			list[i], err = sheet.TagName("what.tag", p.MentionsToNames(list[i]))
			if err != nil {
				return err
			}
		}
	}
	switch {
	case len(b.Trademarks) > maxTrademarksUsed:
		return refusal.Illegal.Say("builder.two_trademarks")
	case b.Dice().Moxie && p.Cast.Get(b.Character).Moxie == 0:
		return refusal.Illegal.Say("builder.no_moxie", p.Cast.Get(b.Character).Name)
	}
	if at := slices.IndexFunc(b.Helps, func(tag string) bool { return slices.Contains(b.Hinders, tag) }); at >= 0 {
		return refusal.Illegal.Say("builder.both_ways", b.Helps[at])
	}
	if err := p.checkNamed(b); err != nil {
		return err
	}
	pool := b.Dice().Pool()
	if b.Secret {
		pool.Danger -= len(b.Locked.Danger) // or a refusal for too many dice would give their number away
	}
	return scene.CheckPool(pool)
}

// checkNamed refuses a tag of the sheet that is passed off as some other advantage,
// and one of the player's own naming that counts both ways.
func (p Play) checkNamed(b *Builder) error {
	for _, name := range b.Advantages {
		if unnamed(name) {
			continue
		}
		if sheet.Index(slices.Concat(b.Dangers, b.Burdens, b.Hinders), name) >= 0 {
			return refusal.Illegal.Say("builder.both_ways", name)
		}
		if c := p.Cast.Get(b.Character); c != nil {
			if err := checkNotOnSheet(c, name); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkNotOnSheet refuses an advantage that is a trademark, or an edge. It follows
// sortNamed, which has taken out the edges of the trademarks in use.
func checkNotOnSheet(c *sheet.Character, name string) error {
	if sheet.Index(c.TrademarkNames(), name) >= 0 {
		return refusal.Illegal.Say("builder.trademark_as_help", name)
	}
	for _, t := range c.Trademarks {
		if at, err := typed.MatchWords("noun.edge", name, t.Edges); err == nil {
			return refusal.Illegal.Say("builder.edge_without_trademark", t.Edges[at], t.Name)
		}
	}
	return nil
}

// RollBuilder rolls the actor's builder, and closes it. If a tag that it had
// picked has left play it only drops that, since the odds shown were wrong.
func (p Play) RollBuilder(id chat.Snowflake) (err error) {
	b := p.Builder()
	if err := b.Check(id); err != nil {
		return err
	}
	t := readyCheck{reason: b.For, against: b.Against, secret: b.Secret, tracker: b.Tracker}
	if b.Private {
		t.to = journal.ToSelf
	} else if b.ToGM {
		t.to = journal.ToGM
	}
	if b.Character != 0 {
		t.character, err = p.Character(sheet.Ref{ID: b.Character})
		if err != nil {
			return err
		}
	}
	if err := b.checkAble(t.character); err != nil {
		return err
	}
	b.Dropped = distinct(p.dropUnoffered(b))
	if len(b.Dropped) > 0 {
		return nil
	}
	p.KeepBuilder(nil)
	t.tags, t.pool = b.Dice(), b.Dice().Pool()
	t.answerSave, err = p.Answer(b)
	if err != nil {
		return err
	}
	return p.roll(t)
}
