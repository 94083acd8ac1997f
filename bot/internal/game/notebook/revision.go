package notebook

import (
	"reflect"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

// Revision is what one action did to an entry or a counter. Before is nil for one
// that it added, and After for one that it removed.
type Revision[T item] struct {
	Before *T `json:"before,omitempty"`
	After  *T `json:"after,omitempty"`
	// At is where a removed one stood in its list.
	At int `json:"at,omitempty"`
}

// Revisions are what one action did to a book. An undo step holds these in place
// of the book, which is large, and which other tables may change meanwhile.
type Revisions struct {
	Entries  []Revision[Entry]   `json:"entries,omitempty"`
	Counters []Revision[Counter] `json:"counters,omitempty"`
}

// IsZero reports whether nothing was revised.
func (r Revisions) IsZero() bool { return len(r.Entries)+len(r.Counters) == 0 }

// People lists every user whose id an undo would put back.
func (r Revisions) People() []chat.UserID {
	var before Book
	for _, revision := range r.Entries {
		if revision.Before != nil {
			before.Entries = append(before.Entries, *revision.Before)
		}
	}
	return before.People()
}

// Since lists how the book differs from an earlier copy of it.
func (b Book) Since(earlier Book) Revisions {
	return Revisions{Entries: revisions(earlier.Entries, b.Entries), Counters: revisions(earlier.Counters, b.Counters)}
}

func revisions[T item](earlier, now []T) (all []Revision[T]) {
	// No list is changed in place, so one that has not moved is as it was.
	if len(earlier) == len(now) && (len(now) == 0 || &earlier[0] == &now[0]) {
		return nil
	}
	was, is := byID(earlier), byID(now)
	for at, before := range earlier {
		if kept, found := is[before.id()]; !found {
			all = append(all, Revision[T]{Before: &before, At: at})
		} else if !alike(before, now[kept]) {
			all = append(all, Revision[T]{Before: &before, After: &now[kept]})
		}
	}
	for _, after := range now {
		if _, found := was[after.id()]; !found {
			all = append(all, Revision[T]{After: &after})
		}
	}
	return all
}

// TakeBack undoes some revisions, as far as it can without touching what has been done
// since. A counter moves back by as much as it was moved, and any other field goes back
// only if it is still as they left it. A secret that has gained readers since stays as
// they read it, and one that has changed since gains none. It names whatever has been changed since.
func (b *Book) TakeBack(r Revisions) (changedSince []string) {
	entries, changedEntries := takeBack(b.Entries, r.Entries, takeBackEntry)
	counters, changedCounters := takeBack(b.Counters, r.Counters, takeBackCounter)
	b.Entries, b.Counters = entries, counters
	return append(changedEntries, changedCounters...)
}

func takeBack[T item](list []T, revisions []Revision[T], revert func(now, before, after T) T) (_ []T, changedSince []string) {
	list = slices.Clone(list)
	for _, r := range revisions {
		if r.After == nil {
			if indexOf(list, (*r.Before).id()) < 0 {
				list = slices.Insert(list, min(r.At, len(list)), *r.Before)
			}
			continue
		}
		at := indexOf(list, (*r.After).id())
		changed := at < 0 || !alike(list[at], *r.After)
		if changed {
			changedSince = append(changedSince, (*r.After).name())
		}
		switch {
		case at < 0:
		case r.Before != nil:
			list[at] = revert(list[at], *r.Before, *r.After)
		case !changed:
			list = slices.Delete(list, at, at+1)
		}
	}
	return list, changedSince
}

func takeBackEntry(now, before, after Entry) Entry {
	if after.Secret && now.hasReadersBeyond(after) {
		return now
	}
	if before.hasReadersBeyond(after) && !now.readsAs(after) {
		return now
	}
	e := takeBackFields(now, before, after)
	// Only a person has a floor, so the two go back together or not at all.
	if e.Floor != 0 && e.Kind != Person {
		e.Floor, e.Kind = now.Floor, now.Kind
	}
	return e
}

// hasReadersBeyond reports whether some player may read the entry who may not read another.
func (e Entry) hasReadersBeyond(other Entry) bool {
	toldMore := slices.ContainsFunc(e.Told, func(user chat.UserID) bool { return !slices.Contains(other.Told, user) })
	return other.Secret && (!e.Secret || toldMore)
}

// readsAs reports whether two entries differ in nothing but who may read them.
func (e Entry) readsAs(other Entry) bool {
	e.Secret, e.Told = other.Secret, other.Told
	return alike(e, other)
}

func takeBackCounter(now, before, after Counter) Counter {
	revealedSince := after.Secret && !now.Secret
	movedInSecret := !before.Secret && after.Secret && now != after
	if revealedSince || movedInSecret {
		return now
	}
	value := now.Value + before.Value - after.Value
	now = takeBackFields(now, before, after)
	now.Value = min(max(value, 0), now.ceiling())
	return now
}

func takeBackFields[T item](now, before, after T) T {
	is, was, left := reflect.ValueOf(&now).Elem(), reflect.ValueOf(before), reflect.ValueOf(after)
	for i := range is.NumField() {
		if sameField(is.Field(i), left.Field(i)) {
			is.Field(i).Set(was.Field(i))
		}
	}
	return now
}

func alike[T item](a, b T) bool {
	x, y := reflect.ValueOf(a), reflect.ValueOf(b)
	for i := range x.NumField() {
		if !sameField(x.Field(i), y.Field(i)) {
			return false
		}
	}
	return true
}

// sameField takes an empty list for a missing one, as storing them does.
func sameField(a, b reflect.Value) bool {
	bothEmpty := a.Kind() == reflect.Slice && a.Len()+b.Len() == 0
	return bothEmpty || reflect.DeepEqual(a.Interface(), b.Interface())
}
