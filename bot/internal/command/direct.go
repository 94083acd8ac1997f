package command

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/rules/race"
)

// meaning is what a DM could stand for. A bare number could be both.
type meaning int

const (
	anOrder meaning = 1 << iota
	aSave
)

// languageOfSender finds one for plain text, which comes with no locale: that of the sender's
// app, if it is known and is not English, or else that of the table where they play.
func languageOfSender(r *request) *lang.Language {
	if person, err := r.Referee.Person(r.ctx, r.User.ID); err == nil && person.Language != "" {
		return lang.For(person.Language)
	}
	tables, _ := r.Referee.TablesOf(r.ctx, r.User) // English will do, and the answer reports the fault.
	tables = slices.DeleteFunc(tables, func(s table.Seen) bool { return !s.Familiar })
	if len(tables) == 0 {
		return lang.English
	}
	if at := slices.IndexFunc(tables, func(s table.Seen) bool { return len(s.MySeats()) > 0 }); at >= 0 {
		return referee.LanguageOf(tables[at].Open)
	}
	latest := slices.MaxFunc(tables, func(a, b table.Seen) int { return a.LastPlayed.Compare(b.LastPlayed) })
	return referee.LanguageOf(latest.Open)
}

// directText reads a plain DM.
func directText(r *request) (chat.Reply, error) {
	r.lang = languageOfSender(r)
	if typed.KeywordOf(r.Text) == typed.KeywordHelp {
		return helpOn(r, "orders")
	}
	if r.Edited {
		return chat.Reply{}, refusal.Illegal.Say("dm.edited")
	}
	if typed.KeywordOf(r.Text) == typed.KeywordStatus {
		return directStatus(r)
	}
	dm, err := typed.Order(r.Text)
	if err != nil {
		return chat.Reply{}, cmp.Or(checkSeatedSomewhere(r), err)
	}
	means := anOrder
	switch {
	case dm.Save:
		means = aSave
	case dm.Bare:
		means |= aSave
	}
	return r.direct(referee.HeldOrder{
		Order: scene.Order{Spend: dm.Points, Raise: dm.Raise, Move: dm.Move, Push: dm.Push},
		Aim:   dm.Target, Narration: dm.Narration,
	}, means)
}

// checkSeatedSomewhere refuses the DM of someone who is in no scene, and so meant no order by it.
func checkSeatedSomewhere(r *request) error {
	tables, err := r.Referee.TablesOf(r.ctx, r.User)
	if err != nil || slices.ContainsFunc(tables, func(s table.Seen) bool { return s.Scene.Live() && len(s.MySeats()) > 0 }) {
		return err
	}
	return refusal.Illegal.Say("dm.between_scenes")
}

// mostPanels is how many order panels answer a DM that asks how things stand.
const mostPanels = 3

// directStatus lists the sender's tables, with the panels of the first few at which they race.
func directStatus(r *request) (chat.Reply, error) {
	tables, err := r.Referee.TablesOf(r.ctx, r.User)
	messages := view.Tables(r.lang, tables, 0, r.Now())
	tables = slices.DeleteFunc(tables, func(s table.Seen) bool { return !s.Familiar || !s.Scene.Underway() || len(s.MySeats()) == 0 })
	for _, s := range tables[:min(len(tables), mostPanels)] {
		if _, none := s.AbleNow(s.MayOrder); none == nil || slices.Contains(s.Awaited(), r.User.ID) {
			messages = append(messages, view.RoundPrompt(r.lang, s, nil)...)
		}
	}
	return private(messages), err
}

// direct takes an order or a save to the table that it is for. From a DM, it
// asks if that could be more than one, or is one where its sender has never acted.
func (r *request) direct(order referee.HeldOrder, means meaning) (chat.Reply, error) {
	if !r.Place.DM() && !r.has("table") {
		return deliver(r, order, r.who(), false)
	}
	tables, err := namedTables(r)
	if err != nil {
		return chat.Reply{}, err
	}
	found := destinations(r, tables, order, means)
	switch {
	case len(found) == 1 && (found[0].Seen.Familiar || found[0].Seen.Channel == r.Place.Channel):
		r.table = found[0].Seen.Channel
		return deliver(r, order, sheet.Ref{ID: found[0].Seat.Character}, found[0].Save)
	case len(found) > 0:
		var held int
		err := r.Referee.UpdatePerson(r.ctx, r.visit(), func(p *referee.Person) {
			p.Held, p.Order, p.File = p.Held+1, &order, nil
			held = p.Held
		})
		offered := offeredOf(r, found)
		return private(view.WhichOne(r.lang, offered, len(found)-len(offered), held)), err
	case len(tables) > 0 && tables[0].Familiar && (len(tables) == 1 || !tables[1].Familiar):
		// The table's own refusal says why it has nothing to take.
		r.table = tables[0].Channel
		return deliver(r, order, r.who(), means == aSave)
	case means == aSave:
		return chat.Reply{}, refusal.Illegal.Say("dm.no_save")
	}
	return chat.Reply{}, refusal.Illegal.Say("dm.no_race")
}

// mostUnfamiliar is how many tables at which the sender has never acted are offered.
const mostUnfamiliar = 5

// offeredOf cuts a list of destinations to what is asked, and names the server
// of each that is not familiar.
func offeredOf(r *request, found []view.Destination) []view.Destination {
	familiar := len(found)
	if at := slices.IndexFunc(found, func(d view.Destination) bool { return !d.Seen.Familiar }); at >= 0 {
		familiar = at
	}
	found = found[:min(len(found), familiar+mostUnfamiliar, view.MaxDestinations)]
	for i := familiar; i < len(found); i++ {
		found[i].Server = r.ServerName(r.ctx, found[i].Seen.Guild)
	}
	return found
}

// destinations lists what an order or a save could be for, familiar tables
// first, and then the rounds that still wait. An order that is sealed counts too:
// a change to it that went to another table could be revealed there.
func destinations(r *request, tables []table.Seen, order referee.HeldOrder, means meaning) []view.Destination {
	var waiting, changeable, saves []view.Destination
	for _, s := range tables {
		if !s.Scene.Underway() {
			continue
		}
		seats := s.MySeats()
		if r.has("character") {
			named, _ := s.AnySeat(r.who())
			seats = slices.DeleteFunc(seats, func(seat *scene.Seat) bool { return seat != named })
		}
		for _, seat := range seats {
			if _, err := s.SaveFor(sheet.Ref{ID: seat.Character}, 0); err == nil && means&aSave != 0 {
				saves = append(saves, view.Destination{Seen: s, Seat: seat, Save: true})
			}
			switch d := (view.Destination{Seen: s, Seat: seat}); {
			case means&anOrder == 0:
			case !s.Scene.HasOrders():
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

// deliver gives an order or a save to the request's table.
func deliver(r *request, order referee.HeldOrder, who sheet.Ref, save bool) (chat.Reply, error) {
	if save {
		return r.act(r.inRound(func(a *table.Action) error { return a.Saves().SaveWith(who, order.Spend) }))
	}
	if order.Move == race.Push {
		seen, err := r.look()
		if err != nil {
			return chat.Reply{}, err
		}
		if seen.Scene.Live() && !seen.Scene.HasOrders() {
			return r.announce(r.inRound(func(a *table.Action) error { return a.Mayhem().PushOpenly(who, order.Push) }))
		}
	}
	return seal(r, table.Sealing{Character: who, Order: order.Order, Target: order.Aim, Narration: order.Narration})
}

// pick answers "Which is that for?". It takes the held DM and delivers it, and puts
// it back if the table refuses.
func pick(r *request) (chat.Reply, error) {
	// This visit carries no request id. An id commits only once, and the table's commit needs it.
	swap := func(order *referee.HeldOrder) (was *referee.HeldOrder, err error) {
		err = r.Referee.UpdatePerson(r.ctx, referee.Visit{User: r.User}, func(p *referee.Person) {
			if p.Held == r.id.Item {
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
		return chat.Reply{}, refusal.Stale.Say("dm.used")
	}
	reply, err := deliver(r, *order, r.who(), r.id.Flag)
	if err != nil {
		if _, lost := swap(order); lost != nil {
			return reply, lost
		}
	}
	return reply, err
}
