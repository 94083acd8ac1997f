package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
)

// Handing is a turn as someone types it.
type Handing struct {
	// To lists mentions or characters, or is "gm". Left empty, it means the table's
	// players when a GM hands the turn, and the GM when a player does.
	To, For string
	// Deadline, left empty, is the table's usual one.
	Deadline string
}

// CheckHanding refuses to hand the turn during a scene. It also refuses a stranger, and
// a player while the turn is with other players only.
func (v Visitor) CheckHanding() error {
	holders := holderDuties(v.Open)
	switch {
	case v.Scene.Live():
		return refusal.Illegal.Say("turn.in_scene", v.Scene.Name)
	case v.IsGM() || len(holders.On(v.User.ID)) > 0:
		return nil
	case !v.PlaysHere():
		return refusal.Forbidden.Say("turn.stranger")
	case len(holders) > 0 && !v.claimable():
		return refusal.Forbidden.Say("turn.not_yours_to_hand", v.peopleOf(holders))
	}
	return nil
}

// Hand hands the turn over, and pings whoever gets it. A GM's turn replaces the last.
// A player passes on only their own part, so the others who hold it still do.
func (a Turns) Hand(h Handing) error {
	if err := a.CheckHanding(); err != nil {
		return err
	}
	holders, err := a.readHolders(h.To)
	if err != nil {
		return err
	}
	reason, err := a.Prose("what.reason", h.For)
	if err != nil {
		return err
	}
	deadline := a.Deadline
	if h.Deadline != "" {
		deadline, err = scene.ReadDeadline(h.Deadline)
		if err != nil {
			return err
		}
	}
	if len(holders) == 0 {
		if err := a.checkGMTakesTurn(h.Deadline != "" && deadline != 0); err != nil {
			return err
		}
	}
	if holding := holderDuties(a.Open); !a.IsGM() && len(holding.On(a.User.ID)) > 0 && len(holding.Users()) > 1 {
		return a.passOn(holders, reason, h.Deadline != "")
	}
	a.Turn = &Turn{ID: a.newID(), For: reason, Holders: holders}
	if len(holders) > 0 {
		a.Turn.Deadline = deadline
	}
	a.startClock()
	a.announce(turnDuties(a.Open), reason)
	return nil
}

func (a Turns) checkGMTakesTurn(withDeadline bool) error {
	switch {
	case len(a.ActingGMs()) == 0:
		return refusal.NoGM.Say("turn.no_gm")
	case withDeadline:
		return refusal.Illegal.Say("turn.gm_deadline")
	case len(turnDuties(a.Open).For(NeedGMTurn)) > 0 && !a.IsGM():
		return refusal.Illegal.Say("turn.gm_already")
	}
	return nil
}

// passOn answers the actor's part of a turn that others hold too, and adds holders to it.
func (a Turns) passOn(holders []Holder, reason string, withDeadline bool) error {
	if withDeadline {
		return refusal.Illegal.Say("turn.shared_deadline")
	}
	if err := a.Done(a.Turn.ID); err != nil {
		return err
	}
	held := holderDuties(a.Open)
	for _, h := range holders {
		a.Turn.Holders = append(slices.DeleteFunc(a.Turn.Holders, h.is), h)
	}
	if added := holderDuties(a.Open).Where(func(d Duty) bool { return !slices.Contains(held, d) }); len(added) > 0 {
		a.announce(added, reason)
	}
	return refusal.Range("what.turn_holders", len(a.Turn.Holders), 0, scene.MaxSeats)
}

// readHolders reads whom the turn is for. It returns none for the GM.
func (a Turns) readHolders(to string) (holders []Holder, err error) {
	if typed.Fold(to) == "" && !mention.MatchString(to) && a.Cast.Named(to) == nil {
		return a.unnamedHolders()
	}
	add := func(h Holder) {
		holders = withEach(holders, h)
		a.markPlayed(h.Character)
		a.allowMention(a.playerOf(h))
	}
	for _, m := range mention.FindAllStringSubmatch(to, -1) {
		user := chat.UserID(m[1])
		if c := a.CharacterOf(user); c != nil {
			add(Holder{Character: c.ID})
		} else {
			add(Holder{User: user})
		}
	}
	toGM := false
	for _, item := range typed.ListAmong(mention.ReplaceAllString(to, ","), a.Cast.Names()) {
		for _, name := range a.several(item) {
			if typed.KeywordOf(name) == typed.KeywordGM && a.Cast.Named(name) == nil {
				toGM = true
				continue
			}
			cast, err := a.meant(name, (*sheet.Character).CheckNotTakenOut)
			if err != nil {
				return nil, err
			}
			for _, c := range cast {
				if c.NPC {
					return nil, refusal.Illegal.Say("turn.npc", c.Name)
				}
				add(Holder{Character: c.ID})
			}
		}
	}
	switch {
	case toGM && len(holders) > 0:
		return nil, refusal.Illegal.Say("turn.gm_and_players")
	case !toGM && len(holders) == 0:
		return nil, refusal.Unknown.Say("turn.nobody")
	}
	return holders, refusal.Range("what.turn_holders", len(holders), 0, scene.MaxSeats)
}

// unnamedHolders is whom the turn goes to when nobody is named: from a GM to those who
// play here, and from a player to the GM.
func (a Turns) unnamedHolders() ([]Holder, error) {
	if !a.IsGM() && len(a.ActingGMs()) > 0 {
		return nil, nil
	}
	holders := a.UsualHolders()
	if len(holders) == 0 {
		return nil, refusal.Unknown.Say("turn.nobody")
	}
	return holders, refusal.Range("what.turn_holders", len(holders), 0, scene.MaxSeats)
}

// UsualHolders lists those who play at this table and can take a turn, besides the visitor.
func (v Visitor) UsualHolders() (holders []Holder) {
	for _, c := range v.Regulars() {
		if !c.NPC && !c.TakenOut && c.Owner != v.User.ID && v.CharacterOf(c.Owner) == c && v.MayMention(c.Owner) {
			holders = append(holders, Holder{Character: c.ID})
		}
	}
	return holders
}
