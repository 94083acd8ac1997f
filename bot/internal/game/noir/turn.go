package noir

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Turn returns the declaration whose turn it is. It is nil before the turns begin
// and once all have acted. The initiative may be nil.
func (i *Initiative) Turn() *Declaration {
	if i == nil || !i.Begun {
		return nil
	}
	if at := slices.IndexFunc(i.Declared, func(d Declaration) bool { return d.Acting && !d.Acted }); at >= 0 {
		return &i.Declared[at]
	}
	for _, d := range i.Order() {
		if !d.Acted {
			return &i.Declared[slices.Index(i.Declared, d)]
		}
	}
	return nil
}

func (i *Initiative) markActing() {
	if turn := i.Turn(); turn != nil {
		turn.Acting = true
	}
}

// CheckTurn refuses a button that was for an earlier turn of the open initiative.
func (i *Initiative) CheckTurn(since chat.Snowflake) error {
	if since != i.TurnSince {
		return errTurnMoved()
	}
	return nil
}

func errTurnMoved() error { return refusal.Stale.Say("initiative.turn_moved") }

// NextTurn begins the round's turns, or ends one. It is for a GM, or the player whose turn it is.
func (p Play) NextTurn() error {
	i := p.Initiative
	switch {
	case i == nil:
		return refusal.Illegal.Say("initiative.not_open")
	case p.Stamp < i.TurnSince:
		return errTurnMoved()
	case !slices.ContainsFunc(i.Declared, func(d Declaration) bool { return !d.Acted }):
		return refusal.Illegal.Say("initiative.no_turns")
	}
	if turn := i.Turn(); turn != nil {
		turn.Acting, turn.Acted = false, true
		if c := turn.Who(*p.Cast); c != nil && c.Owner == p.User {
			return nil
		}
	}
	i.Begun = true
	return p.CheckGMIfAny("deed.advance_initiative")
}

// FollowTurn ends every action. It brings the card up to date with the sheets, and
// if the turn has moved since earlier, for whatever reason, it tells whoever is next.
// Everyone includes the characters that the actor doesn't know.
func (p Play) FollowTurn(earlier *Initiative, everyone sheet.Cast) {
	i := p.Initiative
	if i == nil {
		return
	}
	i.followSheets(everyone)
	i.markActing()
	was, is := earlier.Turn(), i.Turn()
	unmoved := (was == nil && is == nil) || (was != nil && is != nil && was.sameDeclarer(*is))
	if unmoved || !i.Begun {
		return
	}
	i.TurnSince = max(i.TurnSince+1, p.Stamp)
	// Someone who passes the turn has the card before them, and needs no post about it.
	passed := was == nil || (i.find(*was) != nil && i.find(*was).Acted)
	if is == nil {
		p.Log.Note(journal.TypeNoir, "initiative.all_acted").Silent = passed
		return
	}
	next := p.ActingGMs()
	if c := is.Who(everyone); c != nil && !c.NPC {
		next = []chat.UserID{c.Owner}
	}
	note := p.Log.Note(journal.TypeNoir, "initiative.turn", is.Name)
	if len(next) == 0 || slices.Contains(next, p.User) {
		note.Silent = passed
		return
	}
	note.Postscript, note.Pings = words.And(next...), next
}

// followSheets takes each declarer's name from their sheet, and drops those who are
// deleted or can't act. One who has acted stays, so that healing gives no second turn.
func (i *Initiative) followSheets(everyone sheet.Cast) {
	var kept []Declaration
	for _, d := range i.Declared {
		c := d.Who(everyone)
		switch {
		case c == nil && d.Character != 0:
			continue
		case c == nil || c.Unmet():
		case c.OutOfAction() && !d.Acted:
			continue
		default:
			d.Character, d.Name = c.ID, c.Name
		}
		kept = append(kept, d)
	}
	i.Declared = kept
}
