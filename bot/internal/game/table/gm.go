package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// GM appoints GMs, and removes them.
type GM struct{ scope }

// maxGMs keeps the list of GMs short enough to mention.
const maxGMs = 10

// setGMs changes who the GMs are, and so whom the actor knows of.
func (a GM) setGMs(gms []chat.UserID) {
	*a.lastingGMs() = gms
	if len(gms) > 0 {
		*a.formerGM() = ""
	}
	a.findCast()
}

// formerGM returns where the last GM who stepped down is stored.
func (o *Open) formerGM() *chat.UserID {
	if o.campaign != nil {
		return &o.campaign.FormerGM
	}
	return &o.FormerGM
}

// checkSuccessor refuses anyone who would inherit the secrets that the last GM
// left, unless they are that GM or have Manage Server.
func (v Visitor) checkSuccessor() error {
	if v.IsGM() || !v.hasGMSecrets() || v.User.Manager || v.User.ID == *v.formerGM() {
		return nil
	}
	return refusal.Forbidden.Say("gm.secrets_guarded")
}

// checkRuler refuses anyone but a GM or, at a table without one, someone who could claim it.
func (v Visitor) checkRuler(what words.Key) error {
	if v.claimable() {
		return v.checkSuccessor()
	}
	return v.CheckGM(what)
}

// LeavesSecrets reports whether the visitor is the last GM of a table or a
// campaign that holds secrets.
func (v Visitor) LeavesSecrets() bool {
	return slices.Equal(v.ActingGMs(), []chat.UserID{v.User.ID}) && v.hasGMSecrets()
}

// Claim makes the actor a lasting GM.
func (a GM) Claim() error {
	if !a.IsGM() {
		// A host who keeps secrets becomes the lasting GM first, so that this claim can't take them.
		a.promoteSecretKeeper()
	}
	gms := *a.lastingGMs()
	switch {
	case slices.Contains(gms, a.User.ID):
		return refusal.Illegal.Say("gm.already_you")
	case !a.claimable() && !a.IsGM() && !a.User.Manager:
		return refusal.Forbidden.Say("gm.taken", a.ActingGMs())
	}
	if err := a.checkSuccessor(); err != nil {
		return err
	}
	// A host who is overruled in mid-scene keeps their place, and so their NPCs' orders.
	if a.Scene.Live() && !a.IsGM() {
		gms = a.ActingGMs()
	}
	a.announce(words.Say("gm.appointed", words.Person{ID: a.User.ID, Name: words.Text(a.actor())}))
	return a.appoint(gms, a.User.ID)
}

// announce tells of a change of GMs, and of how far it reaches.
func (a GM) announce(change words.Phrase) {
	if a.campaign != nil {
		change = words.Sentences(change, words.Say("gm.covers_campaign", a.campaign.Name))
	}
	a.Log.Announce(journal.TypeGM, change)
}

func (a GM) appoint(gms []chat.UserID, user chat.UserID) error {
	if len(gms) == maxGMs {
		return refusal.Limit.Say("gm.full", maxGMs)
	}
	a.setGMs(withEach(gms, user))
	return nil
}

// AddGM adds a co-GM. A scene's host who does so becomes a lasting GM too.
func (a GM) AddGM(user chat.User) error {
	switch err := a.CheckGM("deed.add_gm"); {
	case err != nil:
		return err
	case user.Bot:
		return refusal.Illegal.Say("gm.bot")
	case user.ID == a.User.ID:
		return refusal.Illegal.Say("gm.add_self")
	case slices.Contains(a.ActingGMs(), user.ID):
		return refusal.Illegal.Say("gm.already", user.ID)
	}
	a.allowMention(user.ID)
	a.announce(words.Say("gm.adds", a.actor(), person(user)))
	return a.appoint(a.ActingGMs(), user.ID)
}

// RemoveGM removes a GM. Finish then discards, unrevealed, the orders that they sealed for NPCs.
func (a GM) RemoveGM(user chat.User) error {
	if err := a.CheckGM("deed.remove_gm"); err != nil && !a.User.Manager {
		return err
	}
	if !slices.Contains(a.ActingGMs(), user.ID) {
		return refusal.Illegal.Say("gm.not_one", user.ID)
	}
	a.depose(user.ID)
	a.announce(words.Say("gm.removed", person(user)))
	switch {
	case len(a.ActingGMs()) > 0 || !a.hasGMSecrets():
	case user.ID == a.User.ID:
		*a.formerGM() = user.ID
		a.tell("gm.secrets_left")
	default:
		a.tell("gm.secrets_guarded")
	}
	return nil
}

// depose leaves a table that loses its last GM without one, rather than in the
// hands of whoever opened its scene.
func (a GM) depose(user chat.UserID) {
	if slices.Equal(a.ActingGMs(), []chat.UserID{user}) || a.Host == user {
		a.Host = ""
	}
	a.setGMs(without(*a.lastingGMs(), user))
}
