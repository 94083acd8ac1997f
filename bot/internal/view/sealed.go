package view

import (
	"cmp"
	"crypto/sha256"
	"fmt"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// These show someone their own sealed order, and see to it that no message goes on showing an old one.

// sealed shows an order of the given round, with its narration.
func (p *page) sealed(s table.Seen, id sheet.ID, own table.Own, epoch chat.Snowflake) {
	p.orderLines(s, id, own)
	if own.Narration != "" {
		p.put(narrated(own.Narration))
	}
	p.asOf(own.Since)
	p.claimOrder(s, id, own, epoch)
}

func (p *page) orderLines(s table.Seen, id sheet.ID, own table.Own) {
	p.line("panel.sealed", s.Cast.Get(id).Name, s.Field().OrderWords(*own.Order))
	if own.Fits != *own.Order {
		p.line("panel.comes_to", s.Field().OrderWords(own.Fits))
	}
}

// asOf dates an order, for when its message can no longer be edited.
func (p *page) asOf(sealed chat.Snowflake) {
	p.put(words.If(sealed != 0, "panel.as_of", sealed.Time()))
}

// claimOrder marks the page as showing a racer's order, so that it gives way when that changes.
func (p *page) claimOrder(s table.Seen, racer sheet.ID, own table.Own, epoch chat.Snowflake) {
	p.claims = append(p.claims, OrderClaim(p.lang, s, racer, own, epoch))
}

// OrderClaim says what a racer's order and narration are in the given round. It
// names no user, so that one GM's order outdates the panels of another.
func OrderClaim(l *lang.Language, s table.Seen, racer sheet.ID, own table.Own, epoch chat.Snowflake) chat.Claim {
	outdated := page{lang: l}
	if s.Cast.Get(racer).NPC {
		outdated.line("panel.outdated_npc")
	} else {
		outdated.line("panel.outdated")
	}
	reopen := []control{labelled("button.order", chat.Grey, button.ID{Verb: button.Order, Table: s.Channel, Epoch: epoch})}
	if seat := s.Scene.Seat(racer); seat != nil && s.Epoch == epoch && len(s.Scene.SavesOf(seat)) > 0 {
		reopen = append(reopen, labelled("button.save", chat.Green, inRound(s, button.Save)))
	}
	outdated.buttons(reopen...)
	return chat.Claim{
		Topic:    fmt.Sprint(s.Channel, " ", epoch, " ", racer),
		State:    fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, s.User.ID, own.Order != nil, *cmp.Or(own.Order, &scene.Order{}), own.Narration))),
		Since:    own.Since,
		Outdated: outdated.messages()[0],
	}
}

// Receipt acknowledges an order that was sealed in the given round.
func Receipt(l *lang.Language, s table.Seen, id sheet.ID, own table.Own, epoch chat.Snowflake, far bool) []chat.Message {
	p := page{lang: l}
	p.sealed(s, id, own, epoch)
	where := words.Phrase{}
	if far {
		where = words.Say("panel.in_channel", s.Channel)
	}
	if s.Epoch != epoch {
		p.line("panel.last_in", where)
		return p.messages()
	}
	if seat := s.Scene.Seat(id); seat != nil {
		p.reminders(s, seat)
		p.mayhemButtons(s, seat, false)
	}
	p.line("panel.receipt", s.Scene.Round, s.Scene.Name, where)
	return p.messages()
}
