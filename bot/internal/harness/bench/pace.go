//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

const (
	paceTables = 100
	// overtakers is how many tables reach a reveal behind everyone's card edits.
	overtakers = 20
)

// pace shows what happens when Discord's 50 requests a second are the limit.
func (b *bench) pace() error {
	bot, err := b.jehu("pace", paceTables, standin.Config{RateLimit: true})
	if err != nil {
		return err
	}
	defer bot.close()
	all := bot.races
	// after plays a script at some tables, and returns the posts and edits from
	// then until the outbox is empty.
	after := func(races []*program.Race, seats script) (posts, edits []time.Duration, err error) {
		began := time.Now()
		bot.races = races
		err = bot.play(seats, inFlight, new(tally))
		if err == nil {
			err = bot.Drain(b.ctx)
		}
		for _, r := range bot.Discord.Requests() {
			switch at := r.At.Sub(began); {
			case at < 0:
			case r.Route == standin.Send:
				posts = append(posts, at)
			case r.Route == standin.Edit:
				edits = append(edits, at)
			}
		}
		if err == nil && len(edits) == 0 {
			err = fmt.Errorf("no card was edited:\n%s", bot.Output())
		}
		return posts, edits, err
	}

	queued := len(bot.Discord.Requests())
	bot.races = all
	if err := bot.play(allButLast(), inFlight, new(tally)); err != nil {
		return err
	}
	editing := func() bool {
		return slices.ContainsFunc(bot.Discord.Requests()[queued:], func(r standin.Request) bool { return r.Route == standin.Edit })
	}
	if err := program.Until(b.ctx, editing); err != nil {
		return err
	}
	posts, edits, err := after(all[:overtakers], theLast())
	if err != nil {
		return err
	}
	lastPost, lastEdit := slices.Max(posts), slices.Max(edits)
	ahead := len(slices.DeleteFunc(slices.Clone(edits), func(at time.Duration) bool { return at > lastPost }))

	flood, floodEdits, err := after(all[overtakers:], theLast())
	if err != nil {
		return err
	}
	requests := float64(len(flood)+len(floodEdits)) / max(slices.Max(flood), slices.Max(floodEdits)).Seconds()
	reveals := float64(paceTables-overtakers) / slices.Max(flood).Seconds()
	broken := bot.Discord.Violations()

	heading("At 50 requests a second", "Result", "Bound")
	row(fmt.Sprintf("%d rounds end while %d cards wait to be edited: the last post, and the last edit", overtakers, paceTables),
		seconds(lastPost)+", "+seconds(lastEdit), "")
	row("Edits that went before the last of those posts", fmt.Sprintf("%d of %d", ahead, len(edits)), b.bound(ahead <= len(edits)/10, "a tenth"))
	row("Requests refused", fmt.Sprint(len(broken)), b.bound(len(broken) == 0, "0"))
	row("Rounds a minute with reveals on time, and cards lagging", fmt.Sprintf("%.0f", 60*reveals), "")
	fmt.Print(strings.Join(broken, "\n"))
	return b.capacity(requests)
}

// capacity shows how many live tables so many requests a second can carry.
func (b *bench) capacity(perSecond float64) error {
	kinds, err := b.minutes()
	if err != nil {
		return err
	}
	heading("A five-racer round of a minute", "Calls", "Requests", "Of which posts", "A card lags a seal by at most", "With one player left", "Tables for one bot")
	for _, m := range kinds {
		calls, posts, requests := m.each()
		cost := fmt.Sprintf("%.1f", requests)
		if !m.adrenaline {
			cost = b.bound(requests <= 5, cost+" (at most 5)")
		}
		row(m.name, fmt.Sprintf("%.1f", calls), cost, fmt.Sprintf("%.1f", posts), seconds(m.lag(allButLast())), seconds(m.lag(script{racers - 2})), fmt.Sprintf("%.0f", 60*perSecond/requests))
	}
	return nil
}
