package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// KeptHere is what an action made in a private thread, and so did not put in the campaign.
type KeptHere struct {
	Characters []sheet.ID
	// Track is the new one's name, and Noted a new entry or counter.
	Track string
	Noted notebook.ID
}

// Bringable returns the table's own lasting characters that the visitor could
// bring into the cast.
func (v Visitor) Bringable() sheet.Cast {
	return v.lastingLocals().Where(func(c *sheet.Character) bool { return v.InCampaign() && v.Controls(c) })
}

// Clashes reports whether the visitor knows of a namesake, in the cast, of one of the table's own.
func (v Visitor) Clashes(c *sheet.Character) bool {
	member := v.members().Named(c.Name)
	return member != nil && (!member.Unmet() || v.IsGM())
}

// Bring puts some of the visitor's Bringable characters in the cast: all of them,
// or those from one id to another in the order in which they were made. One that
// Clashes stays where it is.
func (a Campaign) Bring(first, last sheet.ID) error {
	if err := a.CheckCampaign(); err != nil {
		return err
	}
	wanted := a.Bringable().Between(first, last)
	if len(wanted) == 0 {
		return refusal.Illegal.Say("bring.nobody")
	}
	var brought sheet.Cast
	for _, c := range wanted {
		if a.Clashes(c) {
			continue
		}
		if err := a.bring(c); err != nil {
			return err
		}
		brought = append(brought, c)
	}
	if len(brought) > 0 {
		a.tell("bring.done", brought.Names())
	}
	return nil
}

// bring shares one of the table's own characters.
func (a Campaign) bring(c *sheet.Character) error {
	if err := a.roster.vet(c); err != nil {
		return refusal.At(words.Text(c.Name), err)
	}
	a.Irreversible = true
	a.Log.NoteSilently(journal.TypeCharacter, "bring.logged", a.actor())
	return a.roster.share(c)
}

// clashing returns a character of the table's own whose clash of names the actor may settle.
func (a Campaign) clashing(ref sheet.Ref) (*sheet.Character, error) {
	c, err := a.Character(ref)
	if err == nil && (!slices.Contains(a.Bringable(), c) || !a.Clashes(c)) {
		err = refusal.Stale.Say("bring.settled")
	}
	return c, err
}

// BringRenamed settles a clash of names: the table's own character joins the cast under another.
func (a Campaign) BringRenamed(ref sheet.Ref, name string) error {
	c, err := a.clashing(ref)
	if err != nil {
		return err
	}
	if err := cmp.Or(a.roster.rename(c, name), a.bring(c)); err != nil {
		return err
	}
	a.tell("bring.done", []string{c.Name})
	return nil
}

// UseCasts settles a clash of names: the table's own character is deleted in favour
// of the cast's. If both have one player they are one racer, and so one row of the standings.
func (a Campaign) UseCasts(ref sheet.Ref) error {
	c, err := a.clashing(ref)
	if err != nil {
		return err
	}
	if same := a.members().Namesake(c); same != nil && a.campaign.Races(c.ID) > 0 {
		a.campaign.Credit(c.ID, same)
		a.Irreversible = true
	}
	return a.roster.Delete(ref)
}

// BringTrack moves one of the table's own tracks into the campaign.
func (a Campaign) BringTrack(name string) error {
	if err := cmp.Or(a.CheckCampaign(), a.CheckGMIfAny("deed.keep_tracks")); err != nil {
		return err
	}
	track, err := a.Tracks.Find(name)
	if err != nil {
		return err
	}
	a.campaign.Tracks, err = a.campaign.Tracks.With(track)
	a.Tracks, a.Irreversible = a.Tracks.Without(track.Name), true
	a.tell("bring.shared", track.Name)
	return err
}
