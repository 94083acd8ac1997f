package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

// RefreshPlayers fills the pools and Moxie of every player's character who is alive and
// in no running scene. Except lists abilities or characters to leave as they are.
func (a Sheets) RefreshPlayers(except string) error {
	if err := a.CheckGM("deed.refresh_all"); err != nil {
		return err
	}
	cast := a.Cast.Where(func(c *sheet.Character) bool { return !c.NPC })
	spared, kept, err := a.exceptions(except, cast)
	if err != nil {
		return err
	}
	var refreshed, passed []string
	for _, c := range cast {
		old := c.Clone()
		switch {
		case slices.Contains(spared, c):
		case !a.rests(c):
			passed = append(passed, c.Name)
		default:
			c.RefreshAll()
			if !slices.Contains(kept, moxie) {
				c.RefreshMoxie()
			}
			for _, ability := range kept {
				c.SetPool(ability, old.Pool(ability))
			}
			if !sheet.Alike(old, c) {
				refreshed = append(refreshed, c.Name)
			}
		}
	}
	left := words.If(len(passed) > 0, "refresh.passed", passed)
	if len(refreshed) == 0 {
		return refusal.Illegal.Saying(words.Sentences(words.Say("refresh.nobody"), left))
	}
	a.Log.Announce(journal.TypePool, words.Sentences(words.Say("lobby.refreshed", a.actor(), refreshed), words.If(len(kept) > 0, "refresh.except", kept)))
	if !left.IsZero() {
		a.Told = append(a.Told, left)
	}
	return nil
}

// rests reports whether RefreshPlayers reaches a player's character.
func (v Visitor) rests(c *sheet.Character) bool {
	return !v.running(c) && v.runningElsewhere(c) == "" && c.Harm() != fury.Dead
}

// PlayersNeedRefresh reports whether RefreshPlayers would give anyone anything.
func (v Visitor) PlayersNeedRefresh() bool {
	return slices.ContainsFunc(v.Cast, func(c *sheet.Character) bool { return !c.NPC && v.rests(c) && sheet.NeedsRefresh(c) })
}

// moxie stands among abilities, for RefreshPlayers.
const moxie fury.Ability = "Moxie"

func (a Sheets) exceptions(text string, cast sheet.Cast) (spared sheet.Cast, kept []fury.Ability, _ error) {
	for _, item := range typed.ListAmong(a.MentionsToNames(text), cast.Names()) {
		for _, name := range a.several(item) {
			ability, abilityErr := typed.Ability(name)
			c, err := cast.Match("noun.character", name)
			switch {
			case cast.Named(name) == nil && typed.Fold(name) == typed.Fold(string(moxie)):
				kept = append(kept, moxie)
			case cast.Named(name) == nil && abilityErr == nil:
				kept = append(kept, ability)
			case err != nil:
				return nil, nil, refusal.Unknown.Say("refresh.unknown", name)
			default:
				spared = append(spared, c)
			}
		}
	}
	return spared, kept, nil
}

// Refresh fills one pool or, if none is named, all but Cover and Network.
func (a Sheets) Refresh(ref sheet.Ref, abilityName string) error {
	c, err := a.Character(ref)
	if err != nil {
		return err
	}
	if err := a.checkUnlocked(c, "deed.raise_pools"); err != nil {
		return err
	}
	was := c.Harm()
	if abilityName == "" {
		poolsRose, moxieRose := c.RefreshAll(), c.RefreshMoxie()
		switch {
		case poolsRose || moxieRose:
		case c.OnlyNoir():
			return refusal.Illegal.Say("pool.moxie_full", c.Name)
		default:
			return refusal.Illegal.Say("pool.all_full", c.Name)
		}
		a.notePool(c, was, words.Sentences(words.If(!c.OnlyNoir(), "pool.all_refreshed"), words.If(c.Noir, "pool.moxie_refreshed", c.Moxie)))
		return nil
	}
	ability, err := c.Ability(abilityName)
	if err != nil {
		return err
	}
	gain := c.Refresh(ability)
	if gain == 0 {
		return refusal.Illegal.Say("pool.full", c.Name, ability)
	}
	a.notePool(c, was, words.Say("pool.refreshed", ability, gain, c.Pool(ability)))
	return nil
}

// RefreshAll fills the pools of everyone in the scene.
func (a Lobby) RefreshAll() error {
	if err := cmp.Or(a.CheckLive(), a.CheckGM("deed.refresh_all")); err != nil {
		return err
	}
	var refreshed, passed []string
	for _, seat := range a.Scene.Seats {
		c := a.Cast.Get(seat.Character)
		if a.poolsElsewhere(c) != "" {
			passed = append(passed, c.Name)
			continue
		}
		rose := c.RefreshAll()
		// A hidden NPC is always named, or its absence would say that its pools were full.
		if rose || c.Hidden {
			refreshed = append(refreshed, c.Name)
		}
	}
	left := words.If(len(passed) > 0, "refresh.elsewhere", passed)
	switch {
	case len(refreshed) > 0:
		a.Log.Announce(journal.TypePool, words.Sentences(words.Say("lobby.refreshed", a.actor(), refreshed), left))
		return nil
	case len(passed) > 0:
		return refusal.Illegal.Saying(words.Sentences(words.Say("refresh.nobody"), left))
	}
	return refusal.Illegal.Say("lobby.all_full")
}
