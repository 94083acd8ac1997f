package bot

import (
	"slices"
	"strings"
)

// These are TestOwnership's moves in the notebook.

// writeSecretEntry returns nil if the bot refused.
func (c *club) writeSecretEntry(gm string, r *room) *secret {
	s := c.keepForGMs(gm, r, c.coin("Entry"), "a secret entry")
	if !c.do(gm, r, "/notebook add name:%s secret:true", s.word).accepted() {
		s.witnesses[gm] = true // The refusal shows back what they typed.
		return nil
	}
	return s
}

func (c *club) writeEntry(r *room) bool {
	if c.random.IntN(2) == 0 {
		c.writeSecretEntry(c.wouldBeGM(r), r)
		return true
	}
	author := oneOf(c, r.members...)
	s := c.keepInThread(r, c.coin("Entry"), "a private thread's entry")
	c.mayBring(author, r, s, c.do(author, r, "/notebook add name:%s secret:false", s.word))
	return true
}

// mayBring takes up half of the offers to bring something into the campaign.
func (c *club) mayBring(person string, r *room, s *secret, made answer) {
	if made.offers("Bring into the campaign") && c.random.IntN(2) == 0 && c.do(person, r, "press Bring into the campaign").accepted() {
		s.thread = nil
	}
}

// showEntryAndUndo reveals a secret and takes that back. It must then be out of the players' notebook.
func (c *club) showEntryAndUndo(r *room) bool {
	gm := c.gmOf(r)
	if gm == "" {
		return false
	}
	s := c.writeSecretEntry(gm, r)
	if s == nil || !c.do(gm, r, "press Reveal").accepted() {
		return true
	}
	// The post and the log go on telling it to anyone who can open the room.
	s.guarded = false
	if !c.confirmed(gm, r, "/gm undo").accepted() {
		c.fail("the reveal of %s can't be undone", s.word)
	}
	for _, person := range r.members {
		if !slices.Contains(r.gms, person) && c.read(person, r, "/notebook show name:%s", s.word).accepted() {
			c.fail("%s still finds %s in the notebook", person, s.word)
		}
	}
	return true
}

func (c *club) startCounter(r *room) bool {
	person, name := c.wouldBeGM(r), c.coin("Count")
	if c.random.IntN(2) == 0 {
		c.keepForGMs(person, r, name, "a secret counter")
		c.do(person, r, "/counter name:%s set:3 secret:true", name)
		return true
	}
	c.mayBring(person, r, c.keepInThread(r, name, "a private thread's counter"), c.do(person, r, "/counter name:%s set:3", name))
	return true
}

func (c *club) offerSecretPrize(r *room) bool {
	gm := c.gmOf(r)
	if gm == "" || r.live() {
		return false
	}
	if s := c.writeSecretEntry(gm, r); s != nil && c.do(gm, r, "/race length:2 prize:%s", s.word).accepted() {
		r.prizes = append(r.prizes, s)
	}
	return true
}

// handOverPrize opens a room's prizes once a player has won there. An undo can put back any of them.
func (c *club) handOverPrize(r *room, result surveyedEntry) {
	if slices.ContainsFunc(result.Winners, func(name string) bool { return !strings.HasPrefix(name, "Npc") }) {
		for _, s := range r.prizes {
			s.guarded = false
		}
	}
}
