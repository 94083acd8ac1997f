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

// holdsSecrets reports whether the game has anything that only GMs may read.
func (g *Game) holdsSecrets() bool {
	return slices.ContainsFunc(g.Asks, func(ask *Ask) bool { return ask.Secret }) ||
		slices.ContainsFunc(g.Cast, func(c *sheet.Character) bool { return c.Hidden || (c.NPC && c.Notes != "") })
}

// holdsSecrets counts the log too.
func (o *Open) holdsSecrets() bool { return o.Screened || len(o.aside) > 0 || o.Game.holdsSecrets() }

// keepSecret makes the actor the GM of a table that has none, as they are about
// to keep its first secret.
func (a GM) keepSecret() {
	if a.unclaimed() && !a.holdsSecrets() {
		a.appointKeeper(a.User.ID)
	}
}

// unknown reports whether players know nothing of a character.
func (g *Game) unknown(c *sheet.Character) bool { return c.Unmet() && g.Scene.Seat(c.ID) == nil }

// veil takes out of a player's action the NPCs that they have yet to meet, so
// that no lookup or refusal can tell of one.
func (a GM) veil() {
	if a.User.ID != "" && !a.IsGM() && slices.ContainsFunc(a.Cast, a.unknown) {
		a.aside, a.Cast = a.Cast.Where(a.unknown), a.Cast.Where(func(c *sheet.Character) bool { return !a.unknown(c) })
	}
}

// unveil puts them back.
func (a GM) unveil() { a.Cast, a.aside = append(a.Cast, a.aside...), nil }

// makeWay renames any unmet NPC whose name a player is about to take, since a
// refusal would give it away. The GMs are told.
func (a GM) makeWay(name string) {
	own, all := a.aside.Named(name), slices.Concat(a.Cast, a.aside)
	var member *sheet.Character
	if a.campaign != nil && !a.IsGM() {
		member, all = a.campaign.Cast.Where((*sheet.Character).Unmet).Named(name), append(all, a.campaign.Cast...)
	}
	if own == nil && member == nil {
		return
	}
	free := all.Numbered(name, 2)
	if own != nil {
		own.Name = free
	}
	if member != nil {
		member = member.Clone()
		member.Name = free
		a.Campaign().draft().Replace(member)
	}
	for _, gm := range a.Masters() {
		a.Warnings = append(a.Warnings, Warning{To: gm, Says: words.Say("hidden.renamed", a.Channel, name, free)})
	}
}

// screen ends an action: those who are seated have been met, the table notes that
// its log holds secrets, and what was rolled to the GM can be seen again by its maker.
func (a GM) screen() {
	for _, c := range a.Cast {
		c.Met = c.Hidden && (c.Met || a.Scene.Seat(c.ID) != nil)
		// The entries of whatever it does here hold its pools, and outlast it.
		a.Screened = a.Screened || (c.Met && !c.Offstage)
	}
	for _, event := range a.Log.Events {
		switch e := event.(type) {
		case *journal.Note:
			a.Screened = a.Screened || e.Secrecy != ""
		case *journal.Screened:
			s := &a.table.secrets
			if s.Rollers == nil {
				s.Rollers = map[int64]chat.UserID{}
			}
			if a.Screened, s.Rollers[e.Seq] = true, a.User.ID; len(s.Rollers) > mostRollers {
				delete(s.Rollers, slices.Min(slices.Collect(maps.Keys(s.Rollers))))
			}
		}
	}
}

// Marks are what a GM may say of an NPC besides its sheet. Those left nil stay as they are.
type Marks struct{ Hidden, Mook *bool }

func (m Marks) any() bool { return (m.Hidden != nil && *m.Hidden) || (m.Mook != nil && *m.Mook) }

func (a GM) mark(c *sheet.Character, m Marks) error {
	if m.any() && !c.NPC {
		return refusal.Illegal.Say("hidden.player", c.Name)
	}
	c.Hidden, c.Mook = *cmp.Or(m.Hidden, &c.Hidden), *cmp.Or(m.Mook, &c.Mook)
	c.Met = c.Hidden && (c.Met || a.Scene.Seat(c.ID) != nil)
	a.Discreet = a.Discreet || c.Hidden
	return nil
}

// promoteSecretKeeper makes a host who keeps a secret the lasting GM, since the
// next scene's host could otherwise read it.
func (a GM) promoteSecretKeeper() {
	if len(a.GMs) > 0 || len(a.Masters()) == 0 || !a.holdsSecrets() {
		return
	}
	a.appointKeeper(a.Host)
}

func (a GM) appointKeeper(user chat.UserID) {
	a.GMs = []chat.UserID{user}
	keeper := a.persons(a.GMs)[0]
	if user == a.User.ID {
		keeper.Name = words.Text(a.actor())
		a.tell("gm.secret_keeper")
	}
	a.Log.Note(journal.TypeGM, "gm.appointed", keeper)
}
