package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
)

// Seen is a table as one person may see it. It is all that messages are made
// from, so a secret that SeenBy doesn't copy can't be shown.
type Seen struct {
	Visitor
	// Own holds what this person has themselves sealed or drafted.
	Own     map[sheet.ID]Own
	Builder *Builder
	// Familiar says that this person has acted here, and was not only seated by
	// someone else.
	Familiar bool
}

// Own is one person's secrets for one character.
type Own struct {
	Order *scene.Order
	// Fits is what Order comes to as things stand.
	Fits      scene.Order
	Narration string
	Standing  *int
}

// SeenBy returns what a user may see. The zero user is the public.
func (t *Table) SeenBy(user chat.User) Seen {
	seen := Seen{Visitor: Visitor{Open: &t.Open, User: user}, Own: map[sheet.ID]Own{}}
	if user.ID == "" {
		return seen
	}
	// A table that an older version stored has no Acted, but its host and its
	// orders show as much.
	seen.Familiar = slices.Contains(t.Acted, user.ID) || t.Host == user.ID
	for id, e := range t.secrets.Orders {
		if e.By == user.ID {
			seen.Familiar = true
			seen.Own[id] = Own{Order: e.Order, Fits: e.Fits, Narration: e.Narration, Standing: e.Standing}
		}
	}
	seen.Builder = t.secrets.Builders[user.ID]
	return seen
}

// Waits lists what the round waits for.
func (o *Open) Waits() []scene.Wait {
	if !o.Scene.Underway() {
		return nil
	}
	return o.Field().Waits(o.Sealed)
}

// Answerers returns who can end a wait: the player, or the GMs for an NPC or a ruling.
func (o *Open) Answerers(w scene.Wait) []chat.UserID {
	if c := o.Cast.Get(w.Seat.Character); !c.NPC && w.Need != scene.NeedRuling {
		return []chat.UserID{c.Owner}
	}
	return o.Masters()
}

// Awaited lists the people who must act before the scene can go on.
func (o *Open) Awaited() []chat.UserID {
	if o.Scene.Underway() && o.Scene.Idle {
		return o.Masters()
	}
	var users []chat.UserID
	for _, w := range o.Waits() {
		for _, user := range o.Answerers(w) {
			if !slices.Contains(users, user) {
				users = append(users, user)
			}
		}
	}
	return users
}

// YetToRoll lists those whom the GM's latest request still waits for.
func (o *Open) YetToRoll() (users []chat.UserID) {
	if len(o.Asks) == 0 {
		return nil
	}
	for _, p := range o.Asks[len(o.Asks)-1].Players {
		user := p.User
		if c := o.Cast.Get(p.Character); c != nil {
			user = c.Owner
		}
		if !p.Rolled && !slices.Contains(users, user) {
			users = append(users, user)
		}
	}
	return users
}

// Sits reports whether the visitor is a GM here, or has a character.
func (v Visitor) Sits() bool { return v.IsGM() || len(v.Cast.Of(v.User.ID)) > 0 }

// Sheet returns a character as the visitor may read it: an NPC's notes are
// for the GMs.
func (v Visitor) Sheet(c *sheet.Character) *sheet.Character {
	if c.NPC && !v.IsGM() {
		c = c.Clone()
		c.Notes = ""
	}
	return c
}
