package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// draft returns the campaign, for changing.
func (a Campaign) draft() *campaign.Campaign {
	if a.campaign == a.entered {
		a.campaign = a.entered.Draft()
	}
	return a.campaign
}

// share puts one of the table's own characters in the cast, if there is one.
func (a Campaign) share(c *sheet.Character) error {
	if a.campaign == nil || c.Extra || c.Shared != 0 {
		return nil
	}
	member := c.Clone()
	member.ID, member.OwnPools, member.Met = 0, false, c.Met && !a.Private
	a.GM().makeWay(c.Name)
	err := a.draft().Add(member)
	if c.Shared = member.ID; err == nil && a.running(c) {
		a.campaign.Seat(c.Shared, a.Channel, true)
	}
	return err
}

// running reports whether a character is still in a scene under way.
func (o *Open) running(c *sheet.Character) bool {
	seat := o.Scene.Seat(c.ID)
	return o.Scene.Underway() && seat != nil && seat.Running() && o.Clock.Parked != ChannelGone
}

// lendPools gives full pools of their own to those who have just sat down, and
// whose own must stay out of this scene.
func (a Campaign) lendPools() {
	if a.campaign == nil || !a.Scene.Live() {
		return
	}
	for _, seat := range a.Scene.Where((*scene.Seat).Running) {
		c := a.Cast.Get(seat.Character)
		if c.Shared == 0 || c.OwnPools || slices.Contains(a.campaign.Seats[c.Shared], a.Channel) {
			continue
		}
		if c.OwnPools = a.campaign.Pools == campaign.Fresh || (c.NPC && a.elsewhere(c) != ""); c.OwnPools {
			c.RefreshAll()
		}
	}
}

// Settle follows Finish. It hands the campaign what the action did, or refuses the
// action, and returns the campaign if that has changed.
func (a Campaign) Settle() (*campaign.Campaign, error) {
	if a.campaign == nil {
		return a.parted, nil
	}
	if !slices.Equal(a.GMs, a.campaign.GMs) {
		a.draft().GMs = slices.Clone(a.GMs)
	}
	for _, c := range a.Cast {
		if err := a.handBack(c); err != nil {
			return nil, err
		}
	}
	if len(a.Cast.Onstage()) > sheet.MaxCharacters {
		return nil, refusal.Limit.Say("cast.full", sheet.MaxCharacters)
	}
	a.record()
	gone := a.Clock.Parked == ChannelGone
	here := campaign.Table{Channel: a.Channel, Parent: a.Parent, Name: a.Name, Private: a.Private, Gone: gone, Busy: !gone && (a.Scene.Live() || len(a.YetToRoll()) > 0)}
	if a.campaign.Table(a.Channel) != here {
		if err := a.draft().List(here); err != nil {
			return nil, err
		}
	}
	if a.campaign == a.entered {
		return nil, nil
	}
	return a.campaign, nil
}

// handBack gives the campaign a table's copy of one of the cast, and where it sits.
func (a Campaign) handBack(c *sheet.Character) error {
	if c.Shared == 0 {
		return nil
	}
	old, member := a.campaign.Cast.Get(c.Shared), *c
	if member.ID, member.Shared, member.OwnPools, member.Offstage = old.ID, 0, false, false; c.OwnPools {
		member.Abilities = old.Abilities
		member.Rate(c.Build())
	}
	if a.Private {
		member.Met = old.Met && c.Hidden // Who is met here is the thread's own secret.
	}
	changed := !sheet.Alike(old, &member)
	if changed || old.Active != member.Active {
		if err := a.campaign.Cast.CheckFree(c.Name, old); old.Name != c.Name && err != nil {
			return err
		}
		a.draft().Replace(member.Clone())
	}
	if c.Offstage && (changed || c.Met != member.Met || a.refersTo(c)) {
		c.Offstage = false
	}
	if c.OwnPools && (!a.Scene.Live() || a.Scene.Seat(c.ID) == nil) {
		c.OwnPools = false
		a.update(c, &member)
	}
	running := a.running(c)
	if running == slices.Contains(a.campaign.Seats[c.Shared], a.Channel) {
		return nil
	}
	if a.draft().Seat(c.Shared, a.Channel, running); running {
		return a.checkFree(c)
	}
	return nil
}

// refersTo reports whether the table knows a character by its id.
func (a Campaign) refersTo(c *sheet.Character) bool {
	for _, b := range a.table.secrets.Builders {
		if b.Character == c.ID {
			return true
		}
	}
	return a.Scene.Seat(c.ID) != nil || slices.ContainsFunc(a.Asks, func(ask *Ask) bool {
		return slices.ContainsFunc(ask.Players, func(p Asked) bool { return p.Character == c.ID })
	})
}

// record lists a scene that has ended, and counts it if it was a race that was run to its end.
func (a Campaign) record() {
	for _, event := range a.Log.Events {
		result, ok := event.(*journal.Result)
		if !ok {
			continue
		}
		a.draft().Mark(campaign.Mark{Name: result.Scene, Table: a.Channel, End: result.Seq, Private: a.Private})
		if score := a.score(result); len(score.Finishes) > 0 && result.Ending != journal.Stopped {
			a.scored = &score
			if left := a.campaign.Count(score, 1); len(left) > 0 {
				a.Log.Note(journal.TypeTable, "season.no_room", campaign.MaxRecords, left)
			}
		}
	}
}

func (a Campaign) score(result *journal.Result) campaign.Score {
	score := campaign.Score{Season: a.campaign.Season()}
	for _, s := range result.Standings {
		c := a.Cast.Named(s.Name)
		if s.Place == 0 || c == nil {
			continue
		}
		f := campaign.Finish{Racer: campaign.Racer{Character: c.Shared, Name: c.Name}, Crashed: s.Out == string(scene.Crashed)}
		if s.Out == "" {
			f.Place = s.Place
		}
		if a.Private {
			f.Within = a.Channel
		}
		score.Finishes = append(score.Finishes, f)
	}
	return score
}

// Revisions lists what a settled action did to the cast.
func (a Campaign) Revisions() []campaign.Revision {
	if a.campaign == nil {
		return nil
	}
	return a.campaign.Revisions(a.entered)
}

// takeBack undoes the campaign's side of a step whose game is restored, and says
// whose doings at other tables stand.
func (a Campaign) takeBack(step *Step) (words.Phrase, error) {
	if a.campaign == nil {
		return words.Phrase{}, nil
	}
	c := a.draft()
	var movedOn []string
	for _, r := range step.Revised {
		name, err := c.TakeBack(r, a.Channel)
		if err != nil {
			return words.Phrase{}, err
		}
		if name != "" {
			movedOn = append(movedOn, name)
		}
	}
	if c.Unmark(a.Channel, step.Seqs[0]); step.Scored != nil {
		c.Count(*step.Scored, -1)
	}
	for id := range c.Seats {
		if !slices.ContainsFunc(a.Cast, func(o *sheet.Character) bool { return o.Shared == id }) {
			c.Seat(id, a.Channel, false)
		}
	}
	restored := cloneEach(a.Cast, (*sheet.Character).Clone)
	a.Enter(c, Everyone)
	for _, was := range restored {
		if now := a.Cast.Get(was.ID); now != nil && a.Scene.Seat(now.ID) != nil && !sheet.Alike(now, was) && !slices.Contains(movedOn, now.Name) {
			movedOn = append(movedOn, now.Name)
		}
	}
	// That a hidden sheet has changed is a secret too.
	movedOn = slices.DeleteFunc(movedOn, func(name string) bool {
		member := c.Cast.Named(name)
		if member == nil || member.Hidden {
			a.tell("undo.elsewhere", []string{name})
		}
		return member == nil || member.Hidden
	})
	return words.Sentences(words.If(step.Scored != nil, "undo.unscored"),
		words.If(len(movedOn) > 0, "undo.elsewhere", movedOn)), nil
}
