package command

import (
	"maps"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view"
)

// With no campaign, someone who lacks a character in a thread is offered the one that
// they have in its parent. Taking it brings a copy, just as /character copy does.

// What follows once the offer is answered.
const (
	thenRepeat = "repeat"
	thenJoin   = "join"
	thenRun    = "run"
	thenSeat   = "seat"
)

// A lack says whom a request would have to make up at this table, as a way to
// find them at its parent. It is nil if nobody is missing.
type lack func(r *request, here table.Seen) (find func(parent table.Seen) *sheet.Character)

// lacksCharacter is the lack of someone who has no character here.
func lacksCharacter(r *request, here table.Seen) func(table.Seen) *sheet.Character {
	if here.CharacterOf(r.User.ID) != nil {
		return nil
	}
	return func(parent table.Seen) *sheet.Character { return parent.CharacterOf(r.User.ID) }
}

// playerLacksCharacter is lacksCharacter for what a GM does with no character.
func playerLacksCharacter(r *request, here table.Seen) func(table.Seen) *sheet.Character {
	if here.IsGM() {
		return nil
	}
	return lacksCharacter(r, here)
}

// gmLacksNPC is the lack of a GM whose name option means nobody here.
func gmLacksNPC(r *request, here table.Seen) func(table.Seen) *sheet.Character {
	if !here.IsGM() || here.Cast.Named(r.text("name")) != nil {
		return nil
	}
	return func(parent table.Seen) *sheet.Character {
		return copyable(parent).Where(func(c *sheet.Character) bool { return c.NPC }).Named(r.text("name"))
	}
}

// offeringParents is a handler that first offers a character from the thread's parent,
// where it would otherwise make a ready-made one.
func offeringParents(missing lack, h handler) handler {
	return func(r *request) (chat.Reply, error) {
		if r.Place.Parent == "" || r.far() || r.tableless() || r.has("character") {
			return h(r)
		}
		here, err := r.look()
		if err != nil || here.InCampaign() || (r.id.Epoch != 0 && r.id.Epoch != here.Epoch) {
			return h(r)
		}
		who := atParent(r, missing(r, here))
		if who == nil {
			return h(r)
		}
		if isReadyMade(who, r.User) {
			return remarking(r, h, words.Say("borrow.alike", who.Name, r.Place.Parent))
		}
		id := button.ID{Verb: button.TakeOffer, Table: r.table, Epoch: here.Epoch, Who: who.ID, Word: afterOffer(r)}
		if who.NPC && len(r.Options) == 1 {
			id.Word = thenSeat
		}
		return private(view.OfferParents(r.lang, r.Place.Parent, who.Name, id)), nil
	}
}

// isReadyMade reports whether a character is just what Jehu would make for the user.
func isReadyMade(c *sheet.Character, user chat.User) bool {
	stock := sheet.New(chat.Clean(user.Name))
	return !c.NPC && !c.Noir && c.Name == stock.Name && c.Vehicle == stock.Vehicle && maps.Equal(c.Abilities, stock.Abilities)
}

// afterOffer says what follows. A button can ask again for a plain seat, and any other request must be repeated.
func afterOffer(r *request) string {
	switch {
	case r.id.Verb == button.Join && r.id.Flag:
		return thenRun
	case r.id.Verb == button.Join, r.Command == "scene join" && len(r.Options) == 0:
		return thenJoin
	}
	return thenRepeat
}

// joiningAfter is the seat for thenRun or thenJoin.
func joiningAfter(word string) table.Joining {
	if word == thenRun {
		return table.Joining{Role: scene.Runner}
	}
	return table.Joining{}
}

// remarking calls a handler, and adds a private remark to its reply. It is for
// someone whose character is the ready-made one anyway, and so has nothing to choose.
func remarking(r *request, h handler, remark words.Phrase) (chat.Reply, error) {
	reply, err := h(r)
	reply.Asides = append(reply.Asides, view.Lines(r.lang, remark)...)
	return reply, err
}

// lookAtParent returns the thread's parent as the caller sees it.
func lookAtParent(r *request) (table.Seen, error) {
	return r.Referee.Look(r.ctx, referee.Visit{Table: r.Place.Parent, User: r.User})
}

// atParent returns whom find finds at the thread's parent, or nil.
func atParent(r *request, find func(parent table.Seen) *sheet.Character) *sheet.Character {
	if find == nil {
		return nil
	}
	parent, err := lookAtParent(r)
	if err != nil {
		return nil // a parent that can't be read must not stop its threads
	}
	return find(parent)
}

// takeOffer answers the offer: with a copy of the parent's character or, if the
// button has Flag set, with a ready-made one. It then does what was first asked for.
func takeOffer(r *request) (chat.Reply, error) {
	parent, err := lookAtParent(r)
	if err != nil {
		return chat.Reply{}, err
	}
	offered := copyable(parent).Get(parent.CurrentID(r.id.Who))
	if offered == nil {
		return chat.Reply{}, refusal.Stale.Say("stale.character")
	}
	return r.act(r.inRound(func(a *table.Action) (err error) {
		c := parent.Sheet(offered.ID).Clone()
		switch {
		case !r.id.Flag:
			err = a.Roster().Bring(c, "")
		case c.NPC:
			c, err = a.Sheets().Create(table.Details{Name: c.Name}, true)
		default:
			c, err = a.Roster().ReadyMade()
		}
		switch {
		case err != nil:
			return err
		case r.id.Word == thenSeat:
			return a.Lobby().AddNPCs(table.NPCs{Name: c.Name})
		case r.id.Word == thenRun, r.id.Word == thenJoin:
			return a.Lobby().Join(joiningAfter(r.id.Word))
		}
		a.Told = append(a.Told, words.Say("borrow.done", c.Name))
		return nil
	}))
}
