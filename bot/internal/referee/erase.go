package referee

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/store"
)

// mostNames is how many of one person's display names are looked for, the latest first.
// A name that an entry's own credits give is always erased from that entry.
const mostNames = 100

// erasure gathers what is known of a user, in tables that go together and their campaign.
type erasure struct {
	user chat.UserID
	// names are theirs, the latest last.
	names              []string
	characters, shared map[string]bool
}

// shownName is a display name as entries have it.
func shownName(name string) string { return sheet.Shorten(chat.Clean(name), sheet.MaxName) }

func (e *erasure) noteName(of chat.UserID, name string) {
	switch name := shownName(name); {
	case name == "":
	case of != e.user:
		e.shared[name] = true
	default:
		e.names = append(slices.DeleteFunc(e.names, func(n string) bool { return n == name }), name)
		e.names = e.names[max(0, len(e.names)-mostNames):]
	}
}

// noteCast passes over a former name that another character has now.
func (e *erasure) noteCast(cast sheet.Cast) {
	for _, c := range cast {
		if c.Owner != e.user {
			e.shared[c.Name] = true
			continue
		}
		for _, name := range append([]string{c.Name}, c.Formerly...) {
			if other := cast.Named(name); other == nil || other == c {
				e.characters[name] = true
			}
		}
	}
}

func (e *erasure) in(l *lang.Language) journal.Erasure {
	return journal.Erasure{
		User: e.user, Names: e.names, Characters: slices.Collect(maps.Keys(e.characters)),
		Shared:  slices.DeleteFunc(slices.Clone(e.names), func(name string) bool { return !e.shared[name] }),
		Instead: l.Label("name.a_player"),
	}
}

// ownNames are those of the user's names that nobody else has.
func (e *erasure) ownNames() []string {
	return slices.DeleteFunc(slices.Clone(e.names), func(name string) bool { return e.shared[name] })
}

// erasureOf gathers what some tables know of a user, with their campaign if key is a campaign's.
// It must come before the user's characters go, since those tell which older posts were theirs.
func (r *Referee) erasureOf(ctx context.Context, user chat.User, key string, tables []chat.ChannelID) (*erasure, error) {
	e := &erasure{user: user.ID, characters: map[string]bool{}, shared: map[string]bool{}}
	if home, isCampaign := homeIn(key); isCampaign {
		c, _, err := r.loadCampaign(ctx, home)
		if err != nil {
			return nil, err
		}
		if c != nil {
			e.noteCast(c.Cast)
		}
	}
	for _, channel := range tables {
		if err := r.noteTable(ctx, e, channel); err != nil {
			return nil, err
		}
	}
	e.noteName(user.ID, user.Name)
	return e, nil
}

// eraseFromLogs takes a user's name and words out of the logs of some tables, and out of the
// stories that were imported into their campaign, if key is a campaign's.
func (r *Referee) eraseFromLogs(ctx context.Context, e *erasure, key string, tables []chat.ChannelID) error {
	for _, channel := range tables {
		erase := e.in(r.Language(ctx, tableKey(channel)))
		err := r.rewriteLog(ctx, tableKey(channel), func(body *[]byte, credits *journal.Credits) (changed bool, err error) {
			here := erase
			if credits != nil && credits.By == e.user && shownName(credits.Name) != "" {
				here.Names = append(slices.Clip(here.Names), shownName(credits.Name))
			}
			*body, changed, err = here.FromEntry(*body, credits)
			return changed, err
		})
		if err != nil {
			return err
		}
	}
	home, isCampaign := homeIn(key)
	if !isCampaign {
		return nil
	}
	erase := e.in(r.Language(ctx, tableKey(home)))
	return r.rewriteLog(ctx, key, func(body *[]byte, _ *journal.Credits) (changed bool, err error) {
		*body, changed, err = erase.FromStory(*body)
		return changed, err
	})
}

// noteTable learns the names of a table's own characters, and those that its log credits.
func (r *Referee) noteTable(ctx context.Context, e *erasure, channel chat.ChannelID) error {
	t, _, err := r.load(ctx, Visit{Table: channel})
	if err != nil {
		return err
	}
	e.noteCast(t.Locals)
	return r.forward(ctx, tableKey(channel), 1, math.MaxInt32, func(entry store.Entry) error {
		credits, err := creditsOf(entry)
		if credits != nil {
			e.noteName(credits.By, credits.Name)
		}
		return err
	})
}
