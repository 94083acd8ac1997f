package bot

import (
	"slices"
	"strings"
)

// These are TestOwnership's moves in the notebook.

// writeSecretEntry returns nil if the bot refused.
func (c *club) writeSecretEntry(gm string, r *room) *secret {
	s := c.keepForGMs(gm, r, c.coin("Entry"), "a secret entry")
	place := oneOf(c, "", "", "floor:1", "floor:7", "kind:place")
	if !c.do(gm, r, "/notebook add name:%s secret:true %s", s.word, place).accepted() {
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
	c.checkOutOfNotebook(r, s)
	return true
}

// checkOutOfNotebook has each player look for an entry that is a secret again.
func (c *club) checkOutOfNotebook(r *room, s *secret) {
	for _, person := range r.members {
		if !slices.Contains(r.gms, person) && c.read(person, r, "/notebook show name:%s", s.word).accepted() {
			c.fail("%s still finds %s in the notebook", person, s.word)
		}
	}
}

// tellEntry shows a new secret to one player.
func (c *club) tellEntry(r *room) bool {
	gm := c.gmOf(r)
	if gm == "" {
		return false
	}
	s := c.writeSecretEntry(gm, r)
	if s == nil {
		return true
	}
	var offered []string
	for _, m := range c.do(gm, r, "press Tell").Messages {
		for _, control := range m.Controls() {
			for _, option := range control.Options {
				offered = append(offered, option.Label)
			}
		}
	}
	who := oneOf(c, slices.DeleteFunc(c.players(r), func(who listedCharacter) bool { return !slices.Contains(offered, who.name) || r.namesakes[who.name] })...)
	if who.name != "" {
		s.witnesses[who.player] = true
		c.do(gm, r, "choose Choose %s", who.name)
	}
	return true
}

// closeCase closes a case that has an open entry and a secret one. Its recap is posted.
func (c *club) closeCase(r *room) bool {
	gm := c.gmOf(r)
	if gm == "" {
		return false
	}
	name := c.keepInThread(r, c.coin("Case"), "a private thread's case").word
	c.do(gm, r, "/notebook add name:%s case:%s secret:false", c.keepInThread(r, c.coin("Entry"), "a private thread's entry").word, name)
	c.do(gm, r, "/notebook add name:%s case:%s", c.keepForGMs(gm, r, c.coin("Entry"), "a closed case's secret").word, name)
	c.do(gm, r, "/notebook show case:%s", name)
	c.confirmed(gm, r, "press Close the case")
	return true
}

// showCounterAndUndo opens a secret counter to the players, and takes that back.
func (c *club) showCounterAndUndo(r *room) bool {
	gm := c.gmOf(r)
	if gm == "" {
		return false
	}
	s := c.keepForGMs(gm, r, c.coin("Count"), "a secret counter")
	c.do(gm, r, "/counter name:%s set:3 secret:true", s.word)
	c.checkShown()
	s.guarded = false
	c.do(gm, r, "/counter name:%s secret:false", s.word)
	c.confirmed(gm, r, "/gm undo")
	for _, person := range r.members {
		if !slices.Contains(r.gms, person) && strings.Contains(c.read(person, r, "/counter").text, s.word) {
			c.fail("%s still finds %s among the counters", person, s.word)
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

// winPrizeAndUndo races two players for a secret, and takes back the finish.
func (c *club) winPrizeAndUndo(r *room) bool {
	gm, offered := c.gmOf(r), len(r.prizes)
	if len(c.players(r)) < 2 || !c.offerSecretPrize(r) {
		return false
	}
	c.survey(r, reachesScene)
	if len(r.prizes) == offered {
		return true
	}
	c.openRace(r)
	c.survey(r, reachesScene)
	const mostRounds = 6
	for round := 0; round < mostRounds && r.phase == "running"; round++ {
		c.checkShown()
		c.confirmed(gm, r, "/gm resolve")
		c.survey(r, reachesScene)
	}
	if r.phase == "over" && c.confirmed(gm, r, "/gm undo").accepted() {
		c.checkOutOfNotebook(r, r.prizes[offered])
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
