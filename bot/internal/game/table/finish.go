package table

import (
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
)

// Finish does all that follows from the action: saves that roll themselves,
// the reveal once nobody is awaited, the next round, the ending and the clock.
// It refuses an action whose outcome breaks a limit, or a rule of the campaign.
func (a *Action) Finish() error {
	a.Lobby().lendStats()
	for a.Scene.Underway() && a.Round().advance() {
	}
	a.Noir().FollowTurn(a.before.Initiative, a.everyone())
	a.Requests().dropLapsed()
	a.Notebook().awardPrize()
	a.Orders().keepOrders()
	a.Orders().warnOfCuts()
	a.Saves().remindOfSaves()
	a.Orders().reportStandingOrders()
	if err := a.Campaign().recordCast(); err != nil {
		return err
	}
	a.recordSecrets()
	a.GM().promoteSecretKeeper()
	a.Owing().follow()
	a.Turns().syncClock()
	a.Turns().follow()
	a.Campaign().greet()
	a.Saves().keepBraces()
	a.Timer().allowForSaves()
	a.Reminders().holdPrompts()
	a.Timer().syncClock()
	a.Reminders().followUp()
	a.notePlay()
	a.table.countActor(a.User.ID)
	if len(a.Log.Events) > 0 && a.Log.Events[0].Header().Seq == 1 {
		a.Born = a.when.stamp
	}
	a.scored = a.Campaign().countResults()
	return a.Campaign().report()
}

// notePlay ends the table's idle time, if a person has done what its players can see.
func (a *Action) notePlay() {
	seen := slices.ContainsFunc(a.Log.Events, func(e journal.Event) bool {
		note, isNote := e.(*journal.Note)
		return !isNote || note.Secrecy == "" || !note.Public.IsZero()
	})
	if a.User.ID != "" && (seen || len(a.Sealed) > len(a.before.Sealed)) {
		a.LastPlayed = a.Log.Now.UTC().Truncate(time.Second)
	}
}

// recordSecrets ends an action. It notes whether the log now holds something for
// GMs only, and lets whoever rolled to the GM see that roll again.
func (a *Action) recordSecrets() {
	// The entries of what a hidden NPC does here hold its pools, and outlast it.
	if slices.ContainsFunc(a.everyone(), func(c *sheet.Character) bool { return c.Hidden && a.isRegular(c) }) {
		a.Screened = true
	}
	for _, event := range a.Log.Events {
		switch e := event.(type) {
		case *journal.Note:
			// That an NPC was made or edited is no secret to guard, unless the NPC is.
			a.Screened = a.Screened || (e.Secrecy != "" && e.Type != journal.TypeCharacter)
		case *journal.Screened:
			a.Screened = true
			a.table.secrets.addRoller(e.Seq, a.User.ID)
		}
	}
}
