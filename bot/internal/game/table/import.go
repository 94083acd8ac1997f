package table

import (
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Gap is the log entries of an export that an import has yet to be given.
type Gap struct {
	// Export tells that export's files from any other's.
	Export string `json:"export"`
	From   int64  `json:"from"`
	To     int64  `json:"to"`
}

// Blank reports whether the table has nothing that an import would destroy.
func (o *Open) Blank() bool {
	return len(o.Cast.Onstage())+len(o.Tracks)+len(o.Clues)+len(o.Tags)+len(o.Trackers) == 0 && o.Scene == nil && o.Seq <= 1
}

// CheckImporter refuses anyone but a GM, unless the table is blank and has none.
func (v Visitor) CheckImporter() error {
	if v.Blank() && v.unclaimed() {
		return nil
	}
	return v.CheckGM("deed.import_over")
}

// Import replaces the table with a vetted one whose log ends at lastSeq. The
// actor is among its GMs. A running round reopens with no orders.
func (a Records) Import(s Saved, lastSeq int64, gap Gap) error {
	if err := a.CheckImporter(); err != nil {
		return err
	}
	a.Game, a.Setup, a.Host, a.Seq, a.Gap = s.Game, s.Setup, "", lastSeq, gap
	a.Born, a.Challenger, a.away = a.stamp, "", nil
	a.Screened = s.Screened
	if a.table.secrets, a.Clock = (secrets{}), (Clock{}); s.Paused && s.BySilence {
		a.Clock.Paused = PausedBySilence
	} else if s.Paused {
		a.Clock.Paused = PausedByGM
	}
	if !a.IsGM() {
		a.GMs = append(a.GMs[:min(len(a.GMs), maxGMs-1)], a.User.ID)
	}
	for _, c := range a.Cast.Where(func(c *sheet.Character) bool { return c.ID < campaign.FirstID }) {
		a.Serial = max(a.Serial, int(c.ID))
	}
	for _, c := range a.Cast.Where(func(c *sheet.Character) bool { return c.ID == 0 }) {
		c.ID = sheet.ID(a.newID())
	}
	restored := len(a.Cast) - len(a.Cast.Where(a.unknown))
	a.Campaign().rejoin()
	if a.Scene != nil {
		for _, save := range a.Scene.Saves {
			save.ID = a.newID()
		}
	}
	if a.Initiative != nil {
		a.Initiative.ID = a.newID()
	}
	a.newEpoch()
	more := words.Phrase{}
	if a.Scene.Underway() {
		more = words.Say("import.round_reopens", a.Scene.Round, a.Scene.Name)
	}
	a.Log.Announce(journal.TypeTable, words.Sentences(words.Say("import.restores", a.actor(), words.Say("count.characters", restored)), more,
		words.If(s.LacksNotes, "import.lacks_notes")))
	a.Log.Anchor()
	a.warnTheAway()
	a.askAgain()
	a.tellGap()
	return nil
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
	if a.Gap.From = last + 1; a.Gap.From > a.Gap.To {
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
		a.Timer().scheduleAsk(ask)
		a.Requests().announce(ask, "ask.still_asks", words.And(names...))
	}
}
