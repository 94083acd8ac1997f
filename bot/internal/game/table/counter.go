package table

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Counting is a change to a counter, as typed. What it leaves nil stays as it is.
type Counting struct {
	Name string
	// Character is empty for a counter of the whole table's.
	Character        string
	Change, Set, Max *int
	Secret           *bool
	Remove           bool
}

// Changes reports whether it asks for anything but to be shown the counter.
func (c Counting) Changes() bool {
	return c.Change != nil || c.Set != nil || c.Max != nil || c.Secret != nil || c.Remove
}

// FindCounter returns the counter that the visitor means. If they know of none, it
// is a new one at 0, which has no id yet.
func (p Pages) FindCounter(typedAs Counting) (notebook.Counter, error) {
	name, err := sheet.Name("what.counter_name", p.MentionsToNames(typedAs.Name))
	if err != nil {
		return notebook.Counter{}, err
	}
	fresh := notebook.Counter{Name: name}
	if typedAs.Character != "" {
		owner, err := p.Find(sheet.Ref{Name: typedAs.Character})
		if err != nil {
			return fresh, err
		}
		fresh.Character, fresh.Secret = owner.ID, owner.Hidden
	}
	namesakes := notebook.Book{Counters: notebook.Where(p.Known().Counters, func(c notebook.Counter) bool { return typed.Fold(c.Name) == typed.Fold(name) })}
	found := namesakes.CountersOf(fresh.Character)
	if own := p.CharacterOf(p.User.ID); len(found) == 0 && fresh.Character == 0 && own != nil {
		found = namesakes.CountersOf(own.ID)
	}
	// A player may have taken a secret counter's name.
	secret := notebook.Where(found, isSecret)
	if len(secret) > 0 && len(secret) < len(found) {
		if typedAs.Secret == nil {
			return fresh, refusal.Ambiguous.Say("counter.namesakes", name)
		}
		found = notebook.Where(found, func(c notebook.Counter) bool { return c.Secret == *typedAs.Secret })
	}
	if len(found) > 0 {
		return found[len(found)-1], nil // The table's own come last.
	}
	if typedAs.Character == "" && typedAs.Secret == nil {
		return fresh, p.checkNoneMeant(name, namesakes.Counters)
	}
	return fresh, nil
}

func isSecret(c notebook.Counter) bool { return c.Secret }

// checkNoneMeant refuses a new counter's name that more likely means another, which
// is a character's or a secret. A new counter is posted, and so would the secret's name be.
func (p Pages) checkNoneMeant(name string, namesakes []notebook.Counter) error {
	if len(namesakes) > 0 {
		var owners []string
		for _, c := range namesakes {
			owners = withEach(owners, p.nameOf(c.Character))
		}
		return refusal.Ambiguous.Say("counter.someones", namesakes[0].Name, owners)
	}
	for _, c := range p.Known().Counters {
		if c.Secret && typed.Names(c.Name, name) {
			return refusal.Ambiguous.Say("counter.like_secret", name, p.CounterName(c))
		}
	}
	return nil
}

// Count makes a counter, changes it or removes it.
func (a Notebook) Count(change Counting) error {
	if change.Secret != nil && *change.Secret {
		a.gm.keepSecret()
		if err := a.CheckGM("deed.keep_secret"); err != nil {
			return err
		}
	}
	was, err := a.Pages().FindCounter(change)
	if err != nil {
		return err
	}
	if err := a.checkCounting(was, change); err != nil {
		return err
	}
	if change.Remove {
		a.Pages().bookWith(was.ID).Remove(was.ID)
		a.noteCounter(was, words.Say("counter.removed", a.actor(), a.Pages().CounterName(was)))
		return nil
	}
	c, err := a.counted(was, change)
	switch {
	case err != nil:
		return err
	case was.ID == 0:
		return a.addCounter(c)
	case c == was:
		return refusal.Illegal.Say("counter.unchanged", a.Pages().CounterName(c), c.Reading())
	case c.Secret && !was.Secret && len(notebook.Where(a.Known().Counters, isSecret)) >= notebook.MaxCounters:
		// The players could fill the room that this leaves them, without end.
		return refusal.Limit.Say("counter.full", notebook.MaxCounters)
	}
	a.Pages().bookWith(c.ID).PutCounters(c)
	// Of a counter that was secret until now, the old value stays so.
	moved := words.If(c.Value != was.Value && c.Secret == was.Secret, "line.plain", words.Signed(c.Value-was.Value))
	a.noteCounter(c, words.Say("counter.changed", a.actor(), a.Pages().CounterName(c), c.Reading(), words.Aside(moved)))
	return nil
}

// checkCounting lets anyone start or move a counter of the whole table's, and leaves the rest to a GM.
// A character's is for whoever controls that character.
func (a Notebook) checkCounting(c notebook.Counter, change Counting) error {
	switch {
	case c.ID == 0 && (change.Remove || (change.Set == nil && change.Change != nil && *change.Change < 0)):
		return refusal.Unknown.Say("counter.unknown", c.Name)
	case change.Change != nil && change.Set != nil:
		return refusal.Ambiguous.Say("counter.change_or_set")
	case c.Character != 0:
		_, err := a.Character(sheet.Ref{ID: c.Character})
		return err
	case c.ID != 0 && (change.Remove || change.Max != nil):
		return a.CheckGMIfAny("deed.reshape_counter")
	}
	return nil
}

// counted returns a counter with a change made to it. One that would pass its maximum stops there.
func (a Notebook) counted(c notebook.Counter, change Counting) (notebook.Counter, error) {
	c.Max, c.Secret = *cmp.Or(change.Max, &c.Max), *cmp.Or(change.Secret, &c.Secret)
	if owner := a.Cast.Get(c.Character); owner != nil && owner.Unmet() && !c.Secret {
		return c, refusal.Illegal.Say("counter.unmet", owner.Name)
	}
	c.Value = *cmp.Or(change.Set, &c.Value)
	if change.Change != nil {
		if c.Value+*change.Change < 0 {
			return c, refusal.Illegal.Say("counter.too_low", a.Pages().CounterName(c), c.Value, -*change.Change)
		}
		c.Value += *change.Change
	}
	if change.Set == nil && c.Max > 0 && c.Value > c.Max {
		c.Value = c.Max
		a.tell("counter.stops", a.Pages().CounterName(c), c.Max)
	}
	return c, c.Vet()
}

func (a Notebook) addCounter(c notebook.Counter) error {
	if err := a.checkRoomForCounter(); err != nil {
		return err
	}
	c.ID = a.unusedID()
	book := &a.Book
	if a.Locals.Get(c.Character) == nil {
		book = a.bookForNew(c.ID)
	}
	// Those of a deleted character wait for an undo, until their room is needed.
	if everyone := a.everyone(); len(book.Counters) >= notebook.MaxCounters {
		book.Counters = notebook.Where(book.Counters, func(o notebook.Counter) bool { return o.Character == 0 || everyone.Get(o.Character) != nil })
	}
	book.PutCounters(c)
	a.noteCounter(c, words.Say("counter.started", a.actor(), a.Pages().CounterName(c), c.Reading()))
	return nil
}

func (a Notebook) checkRoomForCounter() error {
	if len(a.Known().Counters) >= notebook.MaxCounters {
		return refusal.Limit.Say("counter.full", notebook.MaxCounters)
	}
	return nil
}

func (a Notebook) noteCounter(c notebook.Counter, says words.Phrase) {
	if c.Secret {
		says = words.Sentences(says, words.Say("counter.is_secret"))
	}
	a.record(c.Secret, says)
}

// CounterName names a counter, and the character whose it is.
func (p Pages) CounterName(c notebook.Counter) words.Phrase {
	if c.Character == 0 {
		return words.Text(c.Name)
	}
	return words.Say("counter.of", p.nameOf(c.Character), c.Name)
}
