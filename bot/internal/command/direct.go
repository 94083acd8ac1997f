package command

import (
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/typed"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/rules/race"
)

// meaning is what a message could be.
type meaning int

const (
	anOrder meaning = 1 << iota
	aSave
)

// directText reads a plain DM.
func directText(c *call) (chat.Reply, error) {
	if typed.Fold(c.Text) == "help" {
		c.Options = map[string]string{"topic": "orders"}
		return help(c)
	}
	dm, err := typed.Order(c.Text)
	if err != nil {
		return chat.Reply{}, err
	}
	means := anOrder
	switch {
	case dm.Save:
		means = aSave
	case dm.Bare:
		means |= aSave
	}
	return c.direct(referee.HeldOrder{
		Order: scene.Order{Spend: dm.Points, Raise: dm.Raise, Move: dm.Move, Push: dm.Push},
		Aim:   dm.Target, Narration: dm.Narration,
	}, means)
}

// direct takes an order or a save to the table that it is for. From a DM, it
// asks if that could be more than one, or is one where its sender has never acted.
func (c *call) direct(order referee.HeldOrder, means meaning) (chat.Reply, error) {
	if !c.Place.DM() && !c.has("table") {
		return c.deliver(order, false)
	}
	tables, err := c.namedTables()
	if err != nil {
		return chat.Reply{}, err
	}
	found := c.destinations(tables, order, means)
	switch {
	case len(found) == 1 && (found[0].Seen.Familiar || found[0].Seen.Channel == c.Place.Channel):
		c.table, c.id.Who = found[0].Seen.Channel, found[0].Seat.Character
		return c.deliver(order, found[0].Save)
	case len(found) > 0:
		var held int
		err := c.Referee.UpdatePerson(c.ctx, c.visit(), func(p *referee.Person) {
			p.Held, p.Order, p.File = p.Held+1, &order, nil
			held = p.Held
		})
		offered := c.offered(found)
		return private(view.WhichOne(offered, len(found)-len(offered), held)), err
	case len(tables) > 0 && tables[0].Familiar && (len(tables) == 1 || !tables[1].Familiar):
		// The table's own refusal says why it has nothing to take.
		c.table = tables[0].Channel
		return c.deliver(order, means == aSave)
	case means == aSave:
		return chat.Reply{}, refusal.Illegal.Say("You have no open save to answer, at any table.")
	}
	return chat.Reply{}, refusal.Illegal.Say("No race or chase is waiting for an order from you. Join one in a channel first. `/table list` shows your tables.")
}

// mostUnfamiliar is how many choices strangers can add to the question.
const mostUnfamiliar = 5

// offered cuts a list of destinations to what is asked, and names the server
// of each that is not familiar.
func (c *call) offered(found []view.Destination) []view.Destination {
	familiar := len(found)
	if at := slices.IndexFunc(found, func(d view.Destination) bool { return !d.Seen.Familiar }); at >= 0 {
		familiar = at
	}
	found = found[:min(len(found), familiar+mostUnfamiliar, view.MaxDestinations)]
	for i := familiar; i < len(found); i++ {
		found[i].Server = c.ServerName(c.ctx, found[i].Seen.Guild)
	}
	return found
}

// familiarFirst orders tables so that no stranger can push someone's own down a list.
func familiarFirst(a, b table.Seen) int {
	switch {
	case a.Familiar == b.Familiar:
		return 0
	case a.Familiar:
		return -1
	}
	return 1
}

// playing returns the caller's tables at which they have a seat in an open
// scene, the familiar ones first.
func (c *call) playing() ([]table.Seen, error) {
	tables, err := c.Referee.TablesOf(c.ctx, c.User)
	slices.SortStableFunc(tables, familiarFirst)
	return slices.DeleteFunc(tables, func(s table.Seen) bool { return len(s.MySeats()) == 0 }), err
}

// namedTables returns the one that the table option names, or else all that are playing.
func (c *call) namedTables() ([]table.Seen, error) {
	tables, err := c.playing()
	if err != nil || !c.has("table") {
		return tables, err
	}
	seen, err := matchTable(c.text("table"), tables)
	return []table.Seen{seen}, err
}

// guessTable points suggestions at the table that an order would go to.
func (c *call) guessTable() {
	if c.Place.DM() || c.has("table") {
		if tables, err := c.namedTables(); err == nil && len(tables) == 1 {
			c.table = tables[0].Channel
		}
	}
}

func tableLabel(s table.Seen) string {
	if s.Scene.Live() {
		return chat.Cut("#"+s.Name+" · "+s.Scene.Name, chat.MaxChoiceText)
	}
	return chat.Cut("#"+s.Name, chat.MaxChoiceText)
}

func tableChoices(tables []table.Seen) (choices []chat.Choice) {
	for _, s := range tables {
		choices = append(choices, chat.Choice{Label: tableLabel(s), Value: string(s.Channel)})
	}
	return choices
}

func playingTables(c *call, _ table.Seen) []chat.Choice {
	tables, _ := c.playing() // a suggestion can do without, and the command will report it
	return tableChoices(tables)
}

// matchTable finds a table by its id or link, its channel's name or its scene's.
func matchTable(text string, tables []table.Seen) (table.Seen, error) {
	var labels []string
	var exact []table.Seen
	for _, s := range tables {
		if strings.Trim(text, "<#>") == string(s.Channel) {
			return s, nil
		}
		if name := typed.Fold(text); name == typed.Fold(s.Name) || name == typed.Fold(tableLabel(s)) || (s.Scene.Live() && name == typed.Fold(s.Scene.Name)) {
			exact = append(exact, s)
		}
		labels = append(labels, tableLabel(s))
	}
	switch {
	case len(exact) == 1:
		return exact[0], nil
	case len(exact) > 1:
		return table.Seen{}, refusal.Ambiguous.Say("Several of your tables go by %s. Choose one from the suggestions.", text)
	}
	at, err := typed.Match("table", text, labels)
	if err != nil {
		return table.Seen{}, err
	}
	return tables[at], nil
}

// destinations lists what an order or a save could be for, familiar tables
// first, and then the rounds that still wait. An order that is sealed counts too: a change to it that went to
// another table could be revealed there.
func (c *call) destinations(tables []table.Seen, order referee.HeldOrder, means meaning) []view.Destination {
	var waiting, changeable, saves []view.Destination
	for _, s := range tables {
		if !s.Scene.Underway() {
			continue
		}
		seats := s.MySeats()
		if c.has("character") {
			named, _ := s.AnySeat(c.who())
			seats = slices.DeleteFunc(seats, func(seat *scene.Seat) bool { return seat != named })
		}
		for _, seat := range seats {
			if _, err := s.SaveFor(table.Ref{ID: seat.Character}, 0); err == nil && means&aSave != 0 {
				saves = append(saves, view.Destination{Seen: s, Seat: seat, Save: true})
			}
			switch d := (view.Destination{Seen: s, Seat: seat}); {
			case means&anOrder == 0:
			case s.Scene.Kind == scene.Combat:
				if order.Move == race.Push && s.Field().CheckPusher(seat) == nil {
					waiting = append(waiting, d)
				}
			case slices.Contains(s.Waits(), scene.Wait{Seat: seat, Need: scene.NeedOrder}):
				waiting = append(waiting, d)
			case s.MayOrder(seat) == nil:
				changeable = append(changeable, d)
			}
		}
	}
	found := slices.Concat(waiting, saves, changeable)
	slices.SortStableFunc(found, func(a, b view.Destination) int { return familiarFirst(a.Seen, b.Seen) })
	return found
}

// deliver gives an order or a save to the call's table.
func (c *call) deliver(order referee.HeldOrder, save bool) (chat.Reply, error) {
	who := c.who()
	if who.ID != 0 {
		who.Name = ""
	}
	if save {
		return c.act(c.inRound(func(a *table.Action) error { return a.SaveWith(who, order.Spend) }))
	}
	if order.Move == race.Push {
		seen, err := c.look()
		if err != nil {
			return chat.Reply{}, err
		}
		if seen.Scene.Live() && seen.Scene.Kind == scene.Combat {
			return c.announce(c.inRound(func(a *table.Action) error { return a.PushOpenly(who, order.Push) }))
		}
	}
	return c.seal(table.Sealing{Character: who, Order: order.Order, Target: order.Aim, Narration: order.Narration})
}

// pick delivers a held DM, once, to what its sender has now chosen.
func pick(c *call) (chat.Reply, error) {
	// swap is not the request's own commit, which is the table's.
	swap := func(order *referee.HeldOrder) (was *referee.HeldOrder, err error) {
		err = c.Referee.UpdatePerson(c.ctx, referee.Visit{User: c.User}, func(p *referee.Person) {
			if p.Held == c.id.Item {
				was, p.Order = p.Order, order
			}
		})
		return was, err
	}
	order, err := swap(nil)
	if err != nil {
		return chat.Reply{}, err
	}
	if order == nil {
		return chat.Reply{}, refusal.Stale.Say("That message is already used, or you have sent another since. Send it again, if you still mean it.")
	}
	reply, err := c.deliver(*order, c.id.Flag)
	if err != nil {
		if _, lost := swap(order); lost != nil {
			return reply, lost
		}
	}
	return reply, err
}
