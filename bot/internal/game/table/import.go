package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Records imports, restores and forgets.
type Records struct {
	scope
	table    *Table
	roster   Roster
	gm       GM
	round    Round
	lobby    Lobby
	requests Requests
	turns    Turns
	owing    Owing
}

// Gap is the log entries of an export that an import has yet to be given.
type Gap struct {
	// Export tells that export's files from any other's.
	Export string `json:"export"`
	From   int64  `json:"from"`
	To     int64  `json:"to"`
}

// Blank reports whether the table has nothing that an import would destroy.
func (o *Open) Blank() bool {
	return len(o.Locals)+len(o.Played)+len(o.Tracks)+len(o.Tags)+len(o.Trackers) == 0 && o.Book.IsZero() && o.Scene == nil && o.Seq <= 1
}

// CheckImporter refuses anyone but a GM, unless the table is blank and has none.
func (v Visitor) CheckImporter() error {
	if v.Blank() && v.claimable() {
		return v.checkSuccessor()
	}
	return v.CheckGM("deed.import_over")
}

// Import replaces the table with a vetted one whose log ends at lastSeq. The GMs
// stay as they are, with the actor among them. A running round reopens with no orders.
func (a Records) Import(s Saved, lastSeq int64, gap Gap) error {
	if err := a.CheckImporter(); err != nil {
		return err
	}
	gms := withEach(*a.lastingGMs(), a.User.ID)
	a.Game, a.Setup, a.Seq, a.Gap, a.Screened = s.Game, s.Setup, lastSeq, gap, s.Screened
	a.Book = s.Book
	a.Born, a.Host, a.Challenger, a.GMs = a.roster.stamp, "", "", nil
	a.Played, a.LastUsed, a.MetHere, a.Spoke = nil, nil, nil, nil
	a.round.orders.forgetAbsences()
	a.Clock = Clock{}
	a.table.secrets.clear()
	if s.Paused && s.BySilence {
		a.Clock.Paused = PausedBySilence
	} else if s.Paused {
		a.Clock.Paused = PausedByGM
	}
	for _, c := range a.Locals.Where(func(c *sheet.Character) bool { return c.ID == 0 }) {
		c.ID = a.roster.unusedID()
	}
	restored := len(a.Locals.Where(func(c *sheet.Character) bool { return !c.Unmet() || a.hasMet(c.ID) }))
	a.rejoinCast(s.FromCampaign)
	a.Renumbered = nil // Buttons from before an import are refused.
	a.gm.setGMs(gms)
	a.nameOtherGMs(s.GMs)
	if a.Scene != nil {
		for _, save := range a.Scene.Saves {
			save.ID = a.newID()
		}
	}
	if a.Initiative != nil {
		a.Initiative.ID = a.newID()
	}
	a.round.newEpoch()
	more := words.Phrase{}
	if a.Scene.Underway() {
		more = words.Say("import.round_reopens", a.Scene.Round, a.Scene.Name)
	}
	a.Log.Announce(journal.TypeTable, words.Sentences(words.Say("import.restores", a.actor(), words.Say("count.characters", restored)), more,
		words.If(s.LacksNotes, "import.lacks_notes")))
	a.Log.Anchor()
	a.warnTheAway()
	a.askAgain()
	a.turns.handAgain()
	a.tellGap()
	return nil
}

// rejoinCast finds in the cast those of an imported table's characters who came from
// a campaign, by id or else by name. The cast's sheets are the newer, so they stand.
func (a Records) rejoinCast(fromCampaign []sheet.ID) {
	if a.campaign == nil {
		return
	}
	ids := map[sheet.ID]sheet.ID{}
	var found []string
	for _, c := range slices.Clone(a.Locals) {
		member := a.members().Get(c.ID)
		if member == nil && slices.Contains(fromCampaign, c.ID) {
			member = a.members().Named(c.Name)
		}
		if member == nil || slices.Contains(a.Played, member.ID) {
			continue
		}
		a.rename(c, member.Name)
		a.Locals, a.Played = a.Locals.Without(c.ID), append(a.Played, member.ID)
		ids[c.ID], found = member.ID, append(found, member.Name)
	}
	a.table.renumber(ids)
	a.table.recognise(false, nil)
	a.table.recogniseNoted(true) // The importer is to be one of the campaign's GMs.
	a.campaign.Drop(a.Channel)
	if len(found) > 0 {
		a.tell("import.from_the_cast", found)
	}
}

// nameOtherGMs tells the importer whom a file lists as GMs, since it makes nobody one.
func (a scope) nameOtherGMs(listed []chat.UserID) {
	others := slices.DeleteFunc(slices.Clone(listed), func(gm chat.UserID) bool { return slices.Contains(a.ActingGMs(), gm) })
	if len(others) > 0 {
		a.tell("import.other_gms", others)
	}
}

// warnTheAway tells everyone who could have left a standing order that it is
// gone. No export says who did.
func (a Records) warnTheAway() {
	var users []chat.UserID
	for _, who := range a.absentees() {
		users = withEach(users, a.playersOf(a.Cast.Get(who.character))...)
	}
	if len(users) > 0 {
		a.Log.Note(journal.TypeTable, "import.standing_gone", a.persons(users)).Pings = users
	}
}

// FillGap accounts for a further file of an imported log.
func (a Records) FillGap(export string, first, last int64) error {
	switch err := a.CheckGM("deed.import"); {
	case err != nil:
		return err
	case a.Gap.Export != export || a.Gap == (Gap{}):
		return refusal.Illegal.Say("import.unexpected_part")
	case first != a.Gap.From || last > a.Gap.To:
		return refusal.Illegal.Say("import.out_of_order", first, a.Gap.From)
	}
	a.Gap.From = last + 1
	if a.Gap.From > a.Gap.To {
		a.Gap = Gap{}
	}
	a.tell("import.part_restored", first, last)
	a.tellGap()
	return nil
}

func (a Records) tellGap() {
	if a.Gap != (Gap{}) {
		a.tell("import.next_part", a.Gap.From)
	}
}

// askAgain posts each restored request with a button that works in this
// channel. It pings nobody: they were pinged when it was made.
func (a Records) askAgain() {
	for _, ask := range a.Asks {
		ask.ID = a.newID()
		var names []words.Phrase
		for _, p := range ask.Players {
			if c := a.Cast.Get(p.Character); c != nil && !p.Rolled {
				names = append(names, words.Text(c.Name))
			} else if !p.Rolled {
				names = append(names, words.Say("name.player"))
			}
		}
		if ask.Anyone {
			names = []words.Phrase{words.Say("ask.anyone")}
		}
		a.requests.reminders.scheduleAsk(ask)
		a.requests.announce(ask, "ask.still_asks", words.And(names...))
	}
}
