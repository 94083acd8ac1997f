package table

import (
	"cmp"
	"maps"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/driver"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

// Orders seals orders, and keeps standing ones. No other part can read one.
type Orders struct {
	attendance
	envelopes map[sheet.ID]*envelope
	// away is who was away as the action began.
	away *[]absentee
}

// envelope is one character's secrets, all put there by one user. It is
// emptied when that user no longer plays the character.
type envelope struct {
	By chat.UserID `json:"by,omitempty"` // empty for an NPC that drives itself
	// Order is nil until one is sealed. Narration may come first.
	Order     *scene.Order   `json:"order,omitempty"`
	Narration string         `json:"narration,omitempty"`
	Stamp     chat.Snowflake `json:"stamp,omitempty"`
	// Fits is what its owner was last told that the order comes to.
	Fits scene.Order `json:"fits,omitzero"`
	// Standing is what to spend while away. It outlasts the round.
	Standing *int `json:"standing,omitempty"`
}

// envelopeOf returns a seat's envelope, emptied first if another user filled it.
func (a Orders) envelopeOf(seat *scene.Seat, by chat.UserID) *envelope {
	if e := a.envelopes[seat.Character]; e == nil || e.By != by {
		a.envelopes[seat.Character] = &envelope{By: by}
	}
	return a.envelopes[seat.Character]
}

// ownEnvelope is envelopeOf for what is not an order, and so must never
// displace one that another GM has sealed.
func (a Orders) ownEnvelope(seat *scene.Seat) (*envelope, error) {
	if a.sealedByAnother(seat) != nil {
		return nil, refusal.Illegal.Say("order.other_gm")
	}
	return a.envelopeOf(seat, a.User.ID), nil
}

// sealedByAnother returns a seat's envelope if it holds someone else's order, or nil.
func (a Orders) sealedByAnother(seat *scene.Seat) *envelope {
	if e := a.envelopes[seat.Character]; e != nil && e.Order != nil && e.By != a.User.ID {
		return e
	}
	return nil
}

// Sealing is an order as someone gives it.
type Sealing struct {
	Character sheet.Ref
	Order     scene.Order
	// Target is a Ram's target as typed, in place of Order.Target.
	Target string
	// Narration replaces the order's narration, unless it is empty. NoNarration removes it.
	Narration string
}

// NoNarration is what someone types as a narration to remove the one that they gave.
const NoNarration = "-"

// Seal seals an order, or replaces one, and returns whose it is and what it is.
func (a Orders) Seal(s Sealing) (sheet.ID, Own, error) {
	if s.Character == (sheet.Ref{}) {
		s.Character.ID = a.awaitedRacer()
	}
	seat, err := a.acting(s.Character, a.MayOrder)
	if err != nil {
		return 0, Own{}, err
	}
	road := a.Field().Road()
	order, err := a.aim(road, seat, s)
	if err != nil {
		return 0, Own{}, err
	}
	narration, err := a.Narration(s.Narration)
	if err := cmp.Or(road.Check(seat, order), err); err != nil {
		return 0, Own{}, err
	}
	if old := a.sealedByAnother(seat); old != nil {
		a.Warnings = append(a.Warnings, Warning{To: old.By, Says: words.Say("order.replaced", a.Cast.Get(seat.Character).Name, a.Scene.Name)})
	}
	e := a.envelopeOf(seat, a.User.ID)
	if a.when.stamp < e.Stamp {
		return 0, Own{}, refusal.Stale.Say("order.newer_stands")
	}
	e.Narration = cmp.Or(narration, e.Narration)
	if narration == NoNarration {
		e.Narration = ""
	}
	e.Order, e.Fits, e.Stamp = &order, order, a.when.stamp
	return seat.Character, Own{Order: e.Order, Fits: e.Fits, Narration: e.Narration, Since: e.Stamp}, nil
}

// Retick gives the actor's sealed order other ticks, if they have one and its spend allows for them.
func (a Orders) Retick(ref sheet.Ref, ticks func(scene.Road, *scene.Seat) scene.Order) error {
	if err := a.checkRound(); err != nil {
		return err
	}
	seat, err := a.Seat(ref, a.MayOrder)
	if err != nil {
		return err
	}
	e := a.envelopes[seat.Character]
	if e == nil || e.By != a.User.ID || e.Order == nil || e.Order.Move == race.Push {
		return nil
	}
	road := a.Field().Road()
	order := ticks(road, seat)
	order.Spend = e.Order.Spend
	if road.Check(seat, order) == nil {
		_, _, err = a.Seal(Sealing{Character: ref, Order: order})
	}
	return err
}

// awaitedRacer returns the first of the actor's own racers that has yet to seal, or
// 0. Someone with two means that one, and not a change to the other's order.
func (a Orders) awaitedRacer() sheet.ID {
	for _, seat := range a.MySeats() {
		if !a.Cast.Get(seat.Character).NPC && slices.Contains(a.Waits(), scene.Wait{Seat: seat, Need: scene.NeedOrder}) {
			return seat.Character
		}
	}
	return 0
}

// aim settles a Ram's target, which needs no naming if only one is in reach.
func (a Orders) aim(road scene.Road, seat *scene.Seat, s Sealing) (scene.Order, error) {
	order := s.Order
	if order.Move != race.Ram {
		order.Target = 0
		if s.Target != "" {
			return order, refusal.Illegal.Say("order.target_without_ram")
		}
		return order, nil
	}
	if s.Target != "" {
		target, err := a.AnySeat(sheet.Ref{Name: s.Target})
		if err != nil {
			return order, err
		}
		order.Target = target.Character
	}
	if order.Target != 0 {
		order.Target = a.CurrentID(order.Target)
		return order, nil
	}
	switch targets := road.RamTargets(seat); len(targets) {
	case 0:
		return order, refusal.Illegal.Say("order.nobody_to_ram")
	case 1:
		order.Target = targets[0].Character
		return order, nil
	default:
		return order, refusal.Ambiguous.Say("order.which_target", a.Field().Names(targets))
	}
}

// Narrate sets the narration of this round's order, sealed or still to come.
func (a Orders) Narrate(ref sheet.Ref, text string) error {
	if err := a.checkRound(); err != nil {
		return err
	}
	seat, err := a.Seat(ref, a.MayOrder)
	if err != nil {
		return err
	}
	// An NPC that is away may have another GM's standing order. Whether it has is a secret.
	if c := a.Cast.Get(seat.Character); c.NPC && seat.Away {
		return refusal.Illegal.Say("order.narrate_away", c.Name)
	}
	e, err := a.ownEnvelope(seat)
	if err == nil {
		e.Narration, err = a.Narration(text)
	}
	return err
}

// keepOrders discards, unseen, the secrets of those who are out or have changed
// hands, seals for the NPCs that drive themselves, and publishes who has sealed.
func (a Orders) keepOrders() {
	orders, field := a.envelopes, a.Field()
	maps.DeleteFunc(orders, func(id sheet.ID, e *envelope) bool {
		seat := a.Scene.Seat(id)
		if seat == nil || !a.Scene.Live() || !field.GivesOrders(seat) {
			return true
		}
		if seat.Auto() {
			return e.By != ""
		}
		if !seat.Away {
			e.Standing = nil
		}
		if a.runs(e.By, field.Who(seat)) {
			return false
		}
		if e.By != "" && e.By != a.User.ID && e.Order != nil {
			a.Warnings = append(a.Warnings, Warning{To: e.By, Says: words.Say("order.no_longer_yours", field.Who(seat).Name, a.Scene.Name)})
		}
		return true
	})
	a.Sealed = nil
	if !a.Scene.Underway() {
		return
	}
	for _, seat := range a.Scene.Where(field.GivesOrders) {
		if seat.Auto() && !field.Decided() && !a.Scene.Between {
			if e := a.envelopeOf(seat, ""); e.Order == nil {
				e.Order = new(a.play().AutoOrder(seat, seat.Style))
				e.Narration = a.play().AutoNarration(seat, *e.Order)
			}
		}
		if e := a.envelopes[seat.Character]; e != nil && e.Order != nil {
			a.Sealed = append(a.Sealed, seat.Character)
		}
	}
}

// openEnvelopes gives the reveal an order for every running driver.
func (a Orders) openEnvelopes() map[sheet.ID]scene.Revealed {
	orders := map[sheet.ID]scene.Revealed{}
	for _, seat := range a.Scene.Where((*scene.Seat).Racing) {
		var r scene.Revealed
		switch e := a.envelopes[seat.Character]; {
		case e != nil && e.Order != nil:
			r.Order, r.Narration = *e.Order, e.Narration
			a.Log.NoteNarrator(a.Cast.Get(seat.Character).Name, e.By)
			if e.Stamp == a.when.stamp {
				a.Last = LastOrder{a.Epoch, seat.Character, a.Field().Road().Fit(seat, r.Order)}
			}
		case !seat.Absent():
			r.Defaulted = true
		case e != nil && e.Standing != nil:
			r.Spend = min(*e.Standing, a.Cast.Get(seat.Character).Spendable(fury.Driving))
		default:
			r.Order = a.play().AutoOrder(seat, driver.Steady)
			r.Narration = a.play().AutoNarration(seat, r.Order)
		}
		orders[seat.Character] = r
	}
	return orders
}

// warnOfCuts tells each player, and nobody else, when their sealed order can
// no longer be played as they last knew it.
func (a Orders) warnOfCuts() {
	if len(a.Sealed) == 0 || (len(a.Log.Events) == 0 && !a.Recheck) || a.Field().Decided() {
		return
	}
	road := a.Field().Road()
	for _, id := range a.Sealed {
		e := a.envelopes[id]
		fits := road.Fit(a.Scene.Seat(id), *e.Order)
		if e.By == "" || fits == e.Fits {
			continue
		}
		e.Fits = fits
		text := words.Say("order.cut",
			a.Cast.Get(id).Name, a.Scene.Name, a.Field().OrderWords(fits))
		if e.By == a.User.ID {
			a.Told = append(a.Told, text)
		} else {
			a.Warnings = append(a.Warnings, Warning{To: e.By, Says: text})
		}
	}
}

// discard drops, unseen, all that is sealed for a character.
func (a Orders) discard(id sheet.ID) { delete(a.envelopes, id) }

// emptyEnvelopes leaves only the standing orders. It returns when the latest order was sealed.
func (a Orders) emptyEnvelopes() (latest chat.Snowflake) {
	for _, e := range a.envelopes {
		latest = max(latest, e.Stamp)
		*e = envelope{By: e.By, Standing: e.Standing}
	}
	return latest
}
