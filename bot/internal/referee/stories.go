package referee

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"math"
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/story"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/store"
)

// allowance is how much more of the logs may be read for one telling.
type allowance struct{ entries, bytes int }

var (
	forOneStory  = allowance{entries: longestStory, bytes: 12 << 20}
	forACampaign = allowance{entries: 20_000, bytes: 12 << 20}
)

// take reports whether there was enough left for an entry.
func (a *allowance) take(e store.Entry) bool {
	a.entries, a.bytes = a.entries-1, a.bytes-len(e.Body)
	return !a.spent()
}

func (a *allowance) spent() bool { return a.entries < 0 || a.bytes < 0 }

// Story tells a scene that the viewer may recap, and says how many entries that
// took. A mark with no End is for whatever its table has played last, finished or not.
func (r History) Story(ctx context.Context, s table.Seen, m campaign.Mark) (told story.Story, read int, err error) {
	if m.Table == "" {
		left := allowance{entries: 1, bytes: math.MaxInt}
		told, err = r.imported(ctx, s, m, &left)
		return told, 1, err
	}
	left, search := forOneStory, storyStart{viewer: s.ForLogOf(m.Table)}
	stories, err := r.tell(ctx, s, m.Table, cmp.Or(m.End, math.MaxInt32), &left, search.isBefore)
	if len(stories) > 0 {
		told = stories[len(stories)-1]
	}
	told.Private = m.Private
	return told, forOneStory.entries - left.entries, err
}

// storyStart looks for where the latest story begins, in entries that it is given newest first.
type storyStart struct {
	viewer table.Seen
	// played says that a round or a result has been passed, and told that anything worth telling has.
	played, told bool
}

// isBefore reports whether an entry belongs to an earlier story. It decodes only what may settle that.
func (s *storyStart) isBefore(stored store.Entry) (bool, error) {
	mayOpen := bytes.Contains(stored.Body, []byte(story.NewSceneKey)) || bytes.Contains(stored.Body, []byte(`"story":`))
	mayMatter := !s.told || mayOpen || isOfType(stored, journal.TypeResult) || !s.played && isOfType(stored, journal.TypeRound)
	if !mayMatter {
		return false, nil
	}
	e, err := s.viewer.Entry(stored.Body, stored.Undone)
	if err != nil || e.Header().Undone {
		return false, err
	}
	kind := e.Header().Type
	if s.told && story.Opens(e) || s.played && kind == journal.TypeResult {
		return true, nil
	}
	s.played = s.played || kind == journal.TypeResult || kind == journal.TypeRound
	s.told = s.told || story.Tells(e)
	return false, nil
}

// tell makes the stories of a table's log, up to an entry. It first goes back as far
// as it may, or until stop, and then reads forward, so that no event need be kept.
func (r History) tell(ctx context.Context, s table.Seen, channel chat.ChannelID, last int64, left *allowance, stop func(store.Entry) (bool, error)) ([]story.Story, error) {
	first := last + 1
	err := r.back(ctx, channel, last, math.MaxInt, func(e store.Entry) (bool, error) {
		before, err := stop(e)
		if before || err != nil || !left.take(e) {
			return false, err
		}
		first = e.Seq
		return true, nil
	})
	if err != nil {
		return nil, err
	}
	var teller story.Teller
	viewer := s.ForLogOf(channel)
	err = r.forward(ctx, tableKey(channel), first, last, func(stored store.Entry) error {
		e, err := viewer.Entry(stored.Body, stored.Undone)
		if err == nil {
			teller.Follow(e)
		}
		return err
	})
	stories := teller.Stories()
	for i := range stories {
		stories[i].Table = channel
		stories[i].Cut = stories[i].Cut || i == 0 && left.spent()
		stories[i].UseNamesOf(s.Cast)
	}
	return stories, err
}

// imported reads a story that came in a campaign's file.
func (r History) imported(ctx context.Context, s table.Seen, m campaign.Mark, left *allowance) (told story.Story, _ error) {
	entry, err := r.entryAt(ctx, campaignKey(s.Within.Home), int64(m.ID))
	if entry != nil && left.take(*entry) {
		err = json.Unmarshal(entry.Body, &told)
	}
	told.UseNamesOf(s.Cast)
	return told, err
}

// Campaign tells all of a campaign that the viewer may recap, in the order in which its
// stories ended. If that is too much it tells the latest, and whole is false.
func (r History) Campaign(ctx context.Context, s table.Seen) (stories []story.Story, whole bool, _ error) {
	c, err := s.Campaign()
	if err != nil {
		return nil, false, err
	}
	channels, err := r.latestFirst(ctx, c)
	if err != nil {
		return nil, false, err
	}
	left, never := forACampaign, func(store.Entry) (bool, error) { return false, nil }
	whole = true
	keep := func(all []story.Story) {
		stories = story.Latest(all)
		whole = whole && len(stories) == len(all) && !left.spent()
	}
	played := map[story.Beginning]bool{}
	for _, channel := range channels {
		if left.spent() {
			break
		}
		more, err := r.tell(ctx, s, channel, math.MaxInt32, &left, never)
		if err != nil {
			return nil, false, err
		}
		for _, told := range more {
			played[told.Began] = true
		}
		keep(inOrder(c, append(more, stories...)))
	}
	for _, m := range slices.Backward(c.Scenes) {
		if m.Table != "" || !whole {
			continue
		}
		told, err := r.imported(ctx, s, m, &left)
		if err != nil {
			return nil, false, err
		}
		whole = !left.spent()
		// An imported story may be in a table's own log too, which tells it at least as far.
		if whole && !played[told.Began] {
			keep(append([]story.Story{told}, stories...))
		}
	}
	return stories, whole, nil
}

// latestFirst lists a campaign's tables by when each last logged anything.
func (r History) latestFirst(ctx context.Context, c *campaign.Campaign) (channels []chat.ChannelID, _ error) {
	lastAt := map[chat.ChannelID]time.Time{}
	for _, t := range slices.Backward(c.Tables) {
		entries, err := r.cfg.Store.EntriesBefore(ctx, tableKey(t.Channel), math.MaxInt32, 1)
		if err != nil {
			return nil, err
		}
		var head journal.Head
		if len(entries) > 0 && json.Unmarshal(entries[0].Body, &head) == nil {
			channels, lastAt[t.Channel] = append(channels, t.Channel), head.At
		}
	}
	slices.SortStableFunc(channels, func(a, b chat.ChannelID) int { return lastAt[b].Compare(lastAt[a]) })
	return channels, nil
}

// inOrder sorts stories by when they ended. The log keeps whole seconds, so the
// campaign's own list of scenes settles a tie.
func inOrder(c *campaign.Campaign, stories []story.Story) []story.Story {
	listed := map[campaign.Mark]int{}
	for _, m := range c.Scenes {
		listed[campaign.Mark{Table: m.Table, End: m.End}] = m.ID
	}
	place := func(s story.Story) int {
		if s.Result == nil {
			return math.MaxInt
		}
		return listed[campaign.Mark{Table: s.Table, End: s.Result.Seq}]
	}
	slices.SortStableFunc(stories, func(a, b story.Story) int { return cmp.Or(a.Ended.Compare(b.Ended), cmp.Compare(place(a), place(b))) })
	return stories
}
