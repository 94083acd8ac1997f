//go:build linux

package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

const (
	// minuteTables of each kind play one round, with a turn for each racer.
	minuteTables = 20
	minuteTurn   = time.Minute / racers
	// stagger keeps the tables' requests from reaching the rate limit together.
	stagger = minuteTurn / (3 * minuteTables)
)

// minute is what a round that takes a minute costs, at one kind of table.
type minute struct {
	name               string
	adrenaline, braced bool
	// most is its bound, in requests.
	most  float64
	races []*program.Race

	// These are for each table.
	calls    [minuteTables]int
	requests [minuteTables][]standin.Request
}

// rounds shows what a round costs in Discord's requests, which is what limits
// the number of tables that one bot can carry.
func (b *bench) rounds() error {
	const perMinute = 44 * 60 // the outbox's pace
	kinds, err := b.minutes()
	if err != nil {
		return err
	}
	heading("A five-racer round of a minute", "Calls", "Requests", "Of which posts", "Tables for one bot")
	for _, m := range kinds {
		calls, posts, requests := m.each()
		cost := b.bound(requests <= m.most, fmt.Sprintf("%.1f (at most %.0f)", requests, m.most))
		row(m.name, fmt.Sprintf("%.1f", calls), cost, fmt.Sprintf("%.1f", posts), fmt.Sprintf("%.0f", perMinute/requests))
	}
	return nil
}

// minutes plays a round of each kind, all at once.
func (b *bench) minutes() ([]*minute, error) {
	kinds := []*minute{{name: "Plain", most: 5}, {name: "With adrenaline", adrenaline: true, most: 15}, {name: "With adrenaline, and everyone braced", adrenaline: true, braced: true, most: 8}}
	bot, err := b.launch("minute", b.binary, len(kinds)*minuteTables, standin.Config{RateLimit: true})
	if err != nil {
		return nil, err
	}
	defer bot.close()
	for i, m := range kinds {
		m.races = bot.races[i*minuteTables:][:minuteTables]
		if err := m.open(bot); err != nil {
			return nil, err
		}
	}
	if err := bot.Drain(b.ctx); err != nil {
		return nil, err
	}
	before, began := len(bot.Discord.Requests()), time.Now()
	var tables errgroup.Group
	for i, m := range kinds {
		for table := range m.races {
			tables.Go(func() error { return m.play(bot, table, began.Add(time.Duration(table*len(kinds)+i)*stagger)) })
		}
	}
	if err := errors.Join(tables.Wait(), bot.Drain(b.ctx)); err != nil {
		return nil, err
	}
	for _, m := range kinds {
		for table, race := range m.races {
			if len(race.Reveals(1)) != 1 {
				return nil, errors.New("a round was not revealed: " + m.name)
			}
			m.requests[table] = slices.DeleteFunc(slices.Clone(bot.Discord.Requests()[before:]), func(r standin.Request) bool {
				return !strings.HasPrefix(r.Path, "/channels/"+race.Channel.ID)
			})
		}
	}
	return kinds, nil
}

func (m *minute) open(bot *subject) error {
	switch {
	case m.braced:
		return program.OpenWith(bot.ctx, "adrenaline:setback", []string{"/scene brace"}, m.races...)
	case m.adrenaline:
		return program.OpenWith(bot.ctx, "adrenaline:setback", nil, m.races...)
	}
	return program.Open(bot.ctx, m.races...)
}

// play has each racer in turn spend a double on the next, if they have one, and seal.
func (m *minute) play(bot *subject, table int, from time.Time) error {
	race := m.races[table]
	for seat, racer := range race.Racers {
		turn := from.Add(time.Duration(seat) * minuteTurn)
		time.Sleep(time.Until(turn))
		if m.adrenaline {
			if err := m.call(bot, table, racer, race.Racers[(seat+1)%racers]); err != nil {
				return err
			}
		}
		time.Sleep(time.Until(turn.Add(minuteTurn / 2)))
		if _, err := bot.order(racer); err != nil {
			return err
		}
	}
	return nil
}

// call is by taps, since a typed call's post is a reply, and so costs no request.
func (m *minute) call(bot *subject, table int, caller, target standin.Client) (err error) {
	var reply standin.Reply
	do := func(action *standin.Action, refused error) {
		err = errors.Join(err, refused)
		if err == nil {
			reply, err = action.Wait(bot.ctx)
		}
	}
	if _, _, shown := standin.FindButton(caller.Channel.Messages(), "Call"); !shown {
		return nil
	}
	do(caller.Press("Call"))
	if err != nil || len(reply.Messages[0].Rows) == 0 {
		return err // They have no double.
	}
	panel := reply.Messages[0]
	menu := panel.Controls()[0]
	at := slices.IndexFunc(menu.Options, func(o standin.MenuOption) bool { return strings.EqualFold(o.Label, target.User.Name) })
	if at < 0 {
		return errors.New("the next racer is no target in: " + panel.Content)
	}
	do(caller.Use(panel, menu.CustomID, menu.Options[at].Value))
	do(caller.Press("Just call it"))
	m.calls[table]++
	if !m.braced {
		time.Sleep(minuteTurn / 4)
		do(target.Slash("/adrenaline save spend:0"))
	}
	return err
}

// each is the mean for a round.
func (m *minute) each() (calls, posts, requests float64) {
	for table, made := range m.requests {
		calls, requests = calls+float64(m.calls[table]), requests+float64(len(made))
		for _, r := range made {
			if r.Route == standin.Send {
				posts++
			}
		}
	}
	return calls / minuteTables, posts / minuteTables, requests / minuteTables
}
