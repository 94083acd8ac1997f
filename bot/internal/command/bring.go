package command

import (
	"maps"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/bot/internal/words"
)

// These bring characters into a cast or, with no campaign, down from a thread's parent.

func bring(r *request) (chat.Reply, error) {
	return r.askOfClashes(func(a *table.Action) error { return a.Campaign().Bring() })
}

// askOfClashes commits an action, and then asks about the next clash of names.
func (r *request) askOfClashes(do func(*table.Action) error) (chat.Reply, error) {
	outcome, err := r.commit(r.visit(), do)
	if err != nil {
		return chat.Reply{}, err
	}
	clashes := outcome.Seen.Locals().Where(outcome.Seen.Clashes)
	if len(clashes) == 0 {
		return r.report(outcome, nil)
	}
	messages := view.Clash(r.lang, outcome.Seen, clashes[0])
	if len(outcome.Told) > 0 {
		messages = append(view.Lines(r.lang, outcome.Told...), messages...)
	}
	return update(messages), nil
}

func unclash(r *request) (chat.Reply, error) {
	if !r.id.Flag && r.Kind != chat.Submit {
		return chat.Reply{Kind: chat.ShowForm, Form: view.WordsForm(r.lang, r.id, "form.name", "bring.example")}, nil
	}
	if !r.id.Flag && !r.has("name") {
		return chat.Reply{}, refusal.Unreadable.Say("prose.blank", words.Key("what.name"))
	}
	return r.askOfClashes(func(a *table.Action) error { return a.Campaign().Unclash(r.who(), r.text("name")) })
}

// What follows once a character is borrowed.
const (
	thenJoin = "join"
	thenRun  = "run"
	thenSeat = "seat"
)

// orBorrow is a handler that first offers a character from the thread's parent,
// where it would otherwise make a ready-made one: the caller's own, or the NPC
// that the name option names.
func orBorrow(npc bool, h handler) handler {
	return func(r *request) (chat.Reply, error) {
		if r.Place.Parent == "" || r.far() || r.tableless() || r.has("character") {
			return h(r)
		}
		here, err := r.look()
		if err != nil || here.InCampaign() || (r.id.Epoch != 0 && r.id.Epoch != here.Epoch) {
			return h(r)
		}
		who := r.lent(here, npc)
		if who == nil {
			return h(r)
		}
		if stock := sheet.New(chat.Clean(r.User.Name)); !npc && who.Name == stock.Name && who.Vehicle == stock.Vehicle && !who.Noir && maps.Equal(who.Abilities, stock.Abilities) {
			return r.remarking(h, words.Say("borrow.alike", who.Name, r.Place.Parent))
		}
		id := button.ID{Verb: button.Borrow, Table: r.table, Epoch: here.Epoch, Who: who.ID}
		switch {
		case npc && len(r.Options) == 1:
			id.Word = thenSeat
		case r.id.Verb == button.Join && r.id.Flag:
			id.Word = thenRun
		case r.id.Verb == button.Join, r.Command == "scene join" && len(r.Options) == 0:
			id.Word = thenJoin
		}
		return private(view.Borrow(r.lang, r.Place.Parent, who.Name, id)), nil
	}
}

// remarking calls a handler, and adds a private remark to its reply. It is for
// someone whose character is the ready-made one anyway, and so has nothing to choose.
func (r *request) remarking(h handler, remark words.Phrase) (chat.Reply, error) {
	reply, err := h(r)
	reply.Asides = append(reply.Asides, view.Lines(r.lang, remark)...)
	return reply, err
}

// parent returns the thread's parent as the caller sees it.
func (r *request) parent() (table.Seen, error) {
	return r.Referee.Look(r.ctx, referee.Visit{Table: r.Place.Parent, User: r.User})
}

// lent returns the parent's character that stands for one whom the thread lacks, or nil.
func (r *request) lent(here table.Seen, npc bool) *sheet.Character {
	if npc && (!here.IsGM() || here.Cast.Named(r.text("name")) != nil) || !npc && here.Cast.Active(r.User.ID) != nil {
		return nil
	}
	parent, err := r.parent()
	if err != nil {
		return nil // a parent that can't be read must not stop its threads
	}
	if !npc {
		return parent.Cast.Active(r.User.ID)
	}
	return copyable(parent).Where(func(c *sheet.Character) bool { return c.NPC }).Named(r.text("name"))
}

func borrow(r *request) (chat.Reply, error) {
	parent, err := r.parent()
	if err != nil {
		return chat.Reply{}, err
	}
	who := copyable(parent).Get(r.id.Who)
	if who == nil {
		return chat.Reply{}, refusal.Stale.Say("stale.character")
	}
	return r.act(r.inRound(func(a *table.Action) (err error) {
		c, err := a.Sheets().Borrow(who.Clone(), r.id.Flag)
		switch {
		case err != nil:
			return err
		case r.id.Word == thenSeat:
			return a.Lobby().AddNPCs(table.NPCs{Name: c.Name})
		case r.id.Word == thenRun:
			return a.Lobby().Join(table.Joining{Role: scene.Runner})
		case r.id.Word == thenJoin:
			return a.Lobby().Join(table.Joining{})
		}
		a.Told = append(a.Told, words.Say("borrow.done", c.Name))
		return nil
	}))
}
