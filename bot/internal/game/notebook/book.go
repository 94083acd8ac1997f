// Package notebook is what a table or a campaign writes down between scenes: its
// entries, the tower that some of them make, and its counters. It keeps each within
// its limits, and leaves who may read or change one to the table.
package notebook

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// These limit what one person can see of a notebook, since a limit on all of it
// would tell a player how much is hidden. Every request decodes its notebook, so
// MaxLetters, which counts the characters of names and texts, keeps that quick.
const (
	MaxEntries  = 500
	MaxLetters  = 200_000
	MaxCounters = 100
)

// A GM can fill a notebook with secrets, and the players can then fill it again.
// These are the most that it comes to, and so the limits of a file.
const (
	MaxStoredEntries  = 2 * MaxEntries
	MaxStoredCounters = 2 * MaxCounters
	maxStoredLetters  = 2 * MaxLetters
)

// ID names an entry or a counter. It goes on buttons, so it is a hash and never a count.
type ID int

// IDFrom makes an id out of whatever sets a new entry or counter apart from all others.
func IDFrom(origin ...any) ID { return ID(sheet.IDFrom(origin...)) }

// Book is a notebook, oldest first. Its JSON is both stored and exported. Its lists
// are replaced and never changed in place, so a copy of a Book costs nothing.
type Book struct {
	Entries  []Entry   `json:"entries,omitempty"`
	Counters []Counter `json:"counters,omitempty"`
}

// item is an Entry or a Counter.
type item interface {
	Entry | Counter
	id() ID
	name() string
}

func indexOf[T item](list []T, id ID) int {
	return slices.IndexFunc(list, func(it T) bool { return it.id() == id })
}

func find[T item](list []T, id ID) (found T, ok bool) {
	if at := indexOf(list, id); at >= 0 {
		return list[at], true
	}
	return found, false
}

func byID[T item](list []T) map[ID]int {
	places := make(map[ID]int, len(list))
	for at, it := range list {
		places[it.id()] = at
	}
	return places
}

// with returns a list in which each item replaces the one with its id, or else comes last.
func with[T item](list []T, items ...T) []T {
	if len(items) == 0 {
		return list
	}
	places := byID(list)
	list = slices.Clone(list)
	for _, it := range items {
		if at, found := places[it.id()]; found {
			list[at] = it
		} else {
			places[it.id()] = len(list)
			list = append(list, it)
		}
	}
	return list
}

// Where returns those of some entries or counters that pass a test.
func Where[T item](list []T, keep func(T) bool) (kept []T) {
	for _, it := range list {
		if keep(it) {
			kept = append(kept, it)
		}
	}
	return kept
}

// Names lists the names of some entries or counters.
func Names[T item](list []T) []string {
	names := make([]string, len(list))
	for i, it := range list {
		names[i] = it.name()
	}
	return names
}

// IsZero reports whether the book is empty.
func (b Book) IsZero() bool { return len(b.Entries)+len(b.Counters) == 0 }

// Entry finds an entry.
func (b Book) Entry(id ID) (Entry, bool) { return find(b.Entries, id) }

// Counter finds a counter.
func (b Book) Counter(id ID) (Counter, bool) { return find(b.Counters, id) }

// Has reports whether an entry or a counter has that id.
func (b Book) Has(id ID) bool { return indexOf(b.Entries, id) >= 0 || indexOf(b.Counters, id) >= 0 }

// Put adds entries, each in place of any that has its id.
func (b *Book) Put(entries ...Entry) { b.Entries = with(b.Entries, entries...) }

// PutCounters is Put for counters.
func (b *Book) PutCounters(counters ...Counter) { b.Counters = with(b.Counters, counters...) }

// Remove takes out the entry or the counter that has an id.
func (b *Book) Remove(id ID) {
	b.Entries = Where(b.Entries, func(e Entry) bool { return e.ID != id })
	b.Counters = Where(b.Counters, func(c Counter) bool { return c.ID != id })
}

// With returns the book with all of another Put in it.
func (b Book) With(other Book) Book {
	b.Put(other.Entries...)
	b.PutCounters(other.Counters...)
	return b
}

// HoldsSecrets reports whether the book has anything that some player may not read.
func (b Book) HoldsSecrets() bool {
	return slices.ContainsFunc(b.Entries, func(e Entry) bool { return e.Secret }) ||
		slices.ContainsFunc(b.Counters, func(c Counter) bool { return c.Secret })
}

// Outline returns a stand-in for the book, which tells only whether it HoldsSecrets.
func (b Book) Outline() Book {
	if !b.HoldsSecrets() {
		return Book{}
	}
	return Book{Entries: []Entry{{Secret: true}}}
}

// CheckRoom refuses what someone can see of a notebook, if that is past its limits.
func (b Book) CheckRoom() error { return b.checkWithin(MaxEntries, MaxLetters) }

// CheckStored refuses a whole notebook that is larger than play can make one.
func (b Book) CheckStored() error {
	return cmp.Or(b.checkWithin(MaxStoredEntries, maxStoredLetters), refusal.Range("what.counters", len(b.Counters), 0, MaxStoredCounters))
}

func (b Book) checkWithin(entries, letters int) error {
	if len(b.Entries) > entries {
		return refusal.Limit.Say("notebook.full", entries)
	}
	total := 0
	for _, e := range b.Entries {
		total += e.Letters()
	}
	if total > letters {
		return refusal.Limit.Say("notebook.too_much_text", letters, total)
	}
	return nil
}

// Concerns reports whether the book has an entry about a character, or a counter of theirs.
func (b Book) Concerns(character sheet.ID) bool {
	return slices.ContainsFunc(b.Entries, func(e Entry) bool { return e.About == character }) || len(b.CountersOf(character)) > 0
}

// People lists every user whose id the book holds.
func (b Book) People() (people []chat.UserID) {
	for _, e := range b.Entries {
		people = append(people, e.Told...)
		if e.Author != "" {
			people = append(people, e.Author)
		}
	}
	slices.Sort(people)
	return slices.Compact(people)
}

// Forget removes a user's id. What they wrote stays, as it does in the log.
func (b *Book) Forget(user chat.UserID) {
	b.Entries = slices.Clone(b.Entries)
	for i := range b.Entries {
		e := &b.Entries[i]
		e.Told = slices.DeleteFunc(slices.Clone(e.Told), func(told chat.UserID) bool { return told == user })
		if e.Author == user {
			e.Author = ""
		}
	}
}

// Renumber follows characters to their new ids.
func (b *Book) Renumber(ids map[sheet.ID]sheet.ID) {
	b.Entries, b.Counters = slices.Clone(b.Entries), slices.Clone(b.Counters)
	for i, e := range b.Entries {
		b.Entries[i].About = cmp.Or(ids[e.About], e.About)
	}
	for i, c := range b.Counters {
		b.Counters[i].Character = cmp.Or(ids[c.Character], c.Character)
	}
}
