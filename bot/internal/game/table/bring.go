package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// Locals returns the table's own lasting characters that the visitor could
// bring into the cast.
func (v Visitor) Locals() sheet.Cast {
	return v.Cast.Where(func(c *sheet.Character) bool { return v.InCampaign() && c.Shared == 0 && !c.Extra && v.Controls(c) })
}

// Clashes reports whether the cast has a namesake of one of the table's own.
func (v Visitor) Clashes(c *sheet.Character) bool {
	member := v.campaign.Cast.Named(c.Name)
	return member != nil && (!member.Unmet() || v.IsGM())
}

// offerToBring speaks, as a table first acts in a campaign, of the characters that it already had.
func (a Campaign) offerToBring() {
	if a.campaign == nil || a.campaign.Table(a.Channel).Channel != "" {
		return
	}
	if own := a.Cast.Where(func(c *sheet.Character) bool { return c.Shared == 0 && !c.Extra && !c.Unmet() }); len(own) > 0 {
		a.Log.Note(journal.TypeClock, "bring.offer", a.campaign.Name).Bring = true
	}
}

// Bring puts those of the visitor's Locals in the cast that have no namesake there.
func (a Campaign) Bring() error {
	if err := a.CheckCampaign(); err != nil {
		return err
	}
	locals := a.Locals()
	if len(locals) == 0 {
		return refusal.Illegal.Say("bring.nobody")
	}
	var brought sheet.Cast
	for _, c := range locals {
		if a.Clashes(c) {
			continue
		}
		if err := a.admit(c); err != nil {
			return err
		}
		brought = append(brought, c)
	}
	if len(brought) > 0 {
		a.tell("bring.done", brought.Names())
	}
	return nil
}

// admit shares a character who was made where the campaign's GMs had no say.
func (a Campaign) admit(c *sheet.Character) error {
	if !a.IsGM() && c.CheckBuild() != nil {
		return refusal.Forbidden.Say("bring.illegal", c.Name)
	}
	if !a.IsGM() {
		a.Sheets().cutToTheRules(c)
	}
	a.Irreversible = true
	a.Log.Jot(journal.TypeCharacter, "bring.logged", a.actor())
	return a.share(c)
}

// Unclash settles a clash of names: the table's own character joins the cast
// under a new name or, if there is none, is deleted in favour of the cast's.
func (a Campaign) Unclash(ref sheet.Ref, name string) error {
	c, err := a.Character(ref)
	if err != nil {
		return err
	}
	if !slices.Contains(a.Locals(), c) || !a.Clashes(c) {
		return refusal.Stale.Say("bring.settled")
	}
	if name == "" {
		return a.Sheets().Delete(ref)
	}
	if err := cmp.Or(a.Sheets().rename(c, name), a.admit(c)); err != nil {
		return err
	}
	a.tell("bring.done", []string{c.Name})
	return nil
}

// rejoin finds in the cast those of an imported table's characters who came from
// a campaign. The cast's sheets are the newer, so they stand.
func (a Campaign) rejoin() {
	var found []string
	for _, c := range a.Cast {
		shared := c.Shared != 0 && a.campaign != nil && a.Clashes(c)
		if c.Shared, c.OwnPools = 0, c.OwnPools && shared; shared {
			c.Shared, found = a.campaign.Cast.Named(c.Name).ID, append(found, c.Name)
		}
	}
	if a.campaign == nil {
		return
	}
	a.draft().Drop(a.Channel)
	if a.Enter(a.campaign, Everyone); len(found) > 0 {
		a.tell("import.from_the_cast", found)
	}
}
