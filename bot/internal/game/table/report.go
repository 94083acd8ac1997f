package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// recordCast ends an action. Those who are seated have been met, and those of the
// campaign's cast who are seated, asked or changed have played here.
func (a Campaign) recordCast() error {
	if a.Scene != nil {
		for _, seat := range a.Scene.Seats {
			a.meet(a.everyone().Get(seat.Character))
			a.markPlayed(seat.Character)
		}
	}
	for _, ask := range a.Asks {
		a.markPlayed(ask.Against)
		for _, asked := range ask.Players {
			a.markPlayed(asked.Character)
		}
	}
	for _, revision := range a.Revisions() {
		// A player who takes an unmet NPC's name has it renamed, which brings it to no table.
		if a.Cast.Get(revision.ID()) != nil {
			a.markPlayed(revision.ID())
		}
	}
	a.dropAbsent()
	if len(a.Locals)+len(a.Played) > sheet.MaxCharacters {
		return refusal.Limit.Say("cast.full", sheet.MaxCharacters)
	}
	return nil
}

// report ends an action by telling the campaign what it lists of this table.
func (a Campaign) report() error {
	if a.campaign == nil {
		return nil
	}
	for _, revision := range a.everyone().Revisions(a.before.everyone()) {
		if revision.After != nil {
			a.campaign.Credit(revision.ID(), revision.After)
		}
	}
	for _, c := range a.Cast {
		if a.running(c) && !a.before.running(c) {
			if err := a.checkFree(c); err != nil {
				return err
			}
		}
	}
	return a.table.list()
}

// list records the table in its campaign: who sits here, who has acted here, and
// whether anything is open.
func (t *Table) list() error {
	c, gone := t.campaign, t.Clock.Parked == ChannelGone
	seated := map[sheet.ID]campaign.SeatState{}
	if t.Scene.Live() && !gone {
		for _, seat := range t.Scene.Seats {
			switch {
			case !t.Scene.Underway():
				seated[seat.Character] = campaign.InLobby
			case seat.Running():
				seated[seat.Character] = campaign.Running
			case t.needs(seat):
				seated[seat.Character] = campaign.Out
			}
		}
	}
	c.SetSeats(t.Channel, seated)
	if t.Private {
		c.SetInsiders(t.Channel, t.Acted)
	}
	c.TableSecrets = c.TableSecrets || t.Screened || t.Game.hasGMSecrets() || t.Book.HoldsSecrets()
	busy := !gone && (t.Scene.Live() || len(t.Waiting()) > 0)
	return c.List(campaign.Table{
		Channel: t.Channel, Parent: t.Parent, Name: t.Name, Private: t.Private, Gone: gone, Busy: busy,
		Follows: t.followed(), Revealed: slices.Sorted(slices.Values(t.RevealedHere)),
	})
}

// followed lists those of the campaign's cast whom story play at this table depends on.
func (t *Table) followed() (ids []sheet.ID) {
	for _, duty := range t.Waiting() {
		if !duty.Need.OfRound() {
			ids = append(ids, duty.Character)
		}
	}
	for _, id := range t.Initiative.References() {
		ids = append(ids, *id)
	}
	ids = slices.DeleteFunc(ids, func(id sheet.ID) bool { return t.members().Get(id) == nil })
	return slices.Compact(slices.Sorted(slices.Values(ids)))
}

// countResults lists a scene that has ended, and counts it if it was a race that was run to its end.
func (a Campaign) countResults() (scored *campaign.Score) {
	if a.campaign == nil {
		return nil
	}
	for _, event := range a.Log.Events {
		result, ok := event.(*journal.Result)
		if !ok {
			continue
		}
		a.campaign.Mark(campaign.Mark{Name: result.Scene, Table: a.Channel, End: result.Seq, Private: a.Private})
		score := a.score(result)
		if len(score.Finishes) == 0 || result.Ending == journal.Stopped {
			continue
		}
		scored = &score
		left := a.campaign.Count(score, 1)
		if len(left) > 0 {
			a.Log.Note(journal.TypeTable, "season.no_room", campaign.MaxRecords, left)
		}
	}
	return scored
}

func (a Campaign) score(result *journal.Result) campaign.Score {
	score := campaign.Score{Season: a.campaign.Season()}
	for _, s := range result.Standings {
		c := a.Cast.Named(s.Name)
		if s.Place == 0 || c == nil {
			continue
		}
		f := campaign.Finish{Racer: campaign.Racer{Character: c.ID, Name: c.Name, Owner: c.Owner, Extra: c.Extra}, Crashed: s.Out == string(scene.Crashed)}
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

// Revisions lists what the action did to the campaign's cast.
func (a Campaign) Revisions() []sheet.Revision { return a.revisionsSince(a.before) }

// revisionsSince is empty unless the table was in a campaign both then and now.
func (a scope) revisionsSince(before *Open) []sheet.Revision {
	if a.campaign == nil || before.campaign == nil {
		return nil
	}
	return a.members().Revisions(before.members())
}

// Affected lists the campaign's other tables that must look again at what they have
// open: those with a revised character and, once a GM has gone, every busy one.
func (a Campaign) Affected() (tables []chat.ChannelID) {
	if a.campaign == nil || a.before.campaign == nil {
		return nil
	}
	for _, revision := range a.Revisions() {
		tables = withEach(tables, a.before.campaign.TablesWith(revision.ID())...)
	}
	for _, gm := range a.before.ActingGMs() {
		if !slices.Contains(a.ActingGMs(), gm) {
			tables = withEach(tables, a.before.campaign.TablesOf(gm)...)
		}
	}
	return without(tables, a.Channel)
}
