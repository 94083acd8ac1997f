package table

import (
	"cmp"
	"maps"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// mostRollers is how many rolls to the GM their makers can still see.
const mostRollers = 50

// hasGMSecrets reports whether the game has anything that only GMs may read.
func (g *Game) hasGMSecrets() bool {
	return g.Locals.HoldsSecrets() || slices.ContainsFunc(g.Asks, func(ask *Ask) bool { return ask.Secret })
}

// hasGMSecrets counts the log and the notebook too, and all of the campaign.
func (o *Open) hasGMSecrets() bool {
	return o.Screened || o.Game.hasGMSecrets() || o.Book.HoldsSecrets() || (o.campaign != nil && o.campaign.HoldsSecrets())
}

// keepSecret makes the actor the GM of a table that has none, as they are about
// to keep its first secret.
func (a GM) keepSecret() {
	if a.claimable() && !a.hasGMSecrets() {
		a.appointKeeper(a.User.ID)
	}
}

// promoteSecretKeeper makes a host who keeps a secret the lasting GM, since the
// next scene's host could otherwise read it.
func (a GM) promoteSecretKeeper() {
	if len(*a.lastingGMs()) == 0 && len(a.ActingGMs()) > 0 && a.hasGMSecrets() {
		a.appointKeeper(a.Host)
	}
}

func (a GM) appointKeeper(user chat.UserID) {
	a.setGMs([]chat.UserID{user})
	keeper := a.persons(a.ActingGMs())[0]
	if user == a.User.ID {
		keeper.Name = words.Text(a.actor())
		a.tell("gm.secret_keeper")
	}
	a.Log.Note(journal.TypeGM, "gm.appointed", keeper)
}

func (s *secrets) addRoller(seq int64, user chat.UserID) {
	s.Rollers[seq] = user
	if len(s.Rollers) > mostRollers {
		delete(s.Rollers, slices.Min(slices.Collect(maps.Keys(s.Rollers))))
	}
}

// Marks are what a GM may say of an NPC besides its sheet. Those left nil stay as they are.
type Marks struct{ Hidden, Mook *bool }

func (m Marks) any() bool { return (m.Hidden != nil && *m.Hidden) || (m.Mook != nil && *m.Mook) }

func (a Roster) mark(c *sheet.Character, m Marks) error {
	if m.any() && !c.NPC {
		return refusal.Illegal.Say("hidden.player", c.Name)
	}
	c.Hidden, c.Mook = *cmp.Or(m.Hidden, &c.Hidden), *cmp.Or(m.Mook, &c.Mook)
	c.Met = c.Met && c.Hidden
	a.Discreet = a.Discreet || c.Hidden
	return nil
}

// forGMs keeps from players a note about the making or editing of a character, if
// that is an NPC. It may be hidden later, and then the log must not tell of it.
func forGMs(note *journal.Note, c *sheet.Character) {
	note.Secrecy = journal.SecretIf(c.NPC)
}
