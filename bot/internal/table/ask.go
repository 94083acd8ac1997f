package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/hardcity"
)

// maxAsks is how many of a GM's requests stay open. Older ones lapse.
const maxAsks = 20

// Ask is a GM's request for a check or a test.
type Ask struct {
	ID  int    `json:"id"`
	For string `json:"for,omitempty"`
	// A check has the GM's dice, and a test an Ability and a Difficulty.
	Action     int          `json:"action,omitempty"`
	Danger     int          `json:"danger,omitempty"`
	Tracker    string       `json:"tracker,omitempty"`
	Ability    fury.Ability `json:"ability,omitempty"`
	Difficulty int          `json:"difficulty,omitempty"`
	// Anyone may roll once, and joins Players by doing so.
	Anyone  bool    `json:"anyone,omitempty"`
	Players []Asked `json:"players,omitempty"`
}

// Asked is one person who is asked to roll. Character is 0 if they had none.
type Asked struct {
	User      chat.UserID `json:"user"`
	Character sheet.ID    `json:"character,omitempty"`
	Rolled    bool        `json:"rolled,omitempty"`
}

// Asking is a request as the GM types it.
type Asking struct {
	// Who lists mentions or characters. Empty, it asks anyone.
	Who, For, Ability, Tracker string
	Action, Danger             int
	Difficulty                 *int
}

// Ask posts a request to roll, with the GM's dice or Difficulty locked in.
func (a *Action) Ask(asking Asking) error {
	if err := a.CheckGM("ask for a roll"); err != nil {
		return err
	}
	ask := &Ask{ID: a.newID(), Action: asking.Action, Danger: asking.Danger}
	var forErr, whoErr error
	ask.For, forErr = a.words("A reason", asking.For)
	ask.Players, whoErr = a.asked(asking.Who)
	what, err := a.lockIn(ask, asking)
	if err := cmp.Or(forErr, whoErr, err); err != nil {
		return err
	}
	ask.Anyone = len(ask.Players) == 0
	a.Asks = append(a.Asks[max(0, len(a.Asks)-maxAsks+1):], ask)
	var users []chat.UserID
	for _, p := range ask.Players {
		if !slices.Contains(users, p.User) {
			users = append(users, p.User)
		}
	}
	var who any = a.persons(users)
	if ask.Anyone {
		who = chat.Markup("anyone")
	}
	note := a.Log.Note(journal.TypeNoir, "🎲 The GM asks %s for %s%s.", who, what, because(ask.For))
	note.Pings, note.Ask = users, ask.ID
	return nil
}

// lockIn completes an ask as a check or a test, and words it.
func (a *Action) lockIn(ask *Ask, asking Asking) (what chat.Markup, err error) {
	if asking.Ability != "" {
		if ask.Action != 0 || ask.Danger != 0 || asking.Tracker != "" {
			return "", refusal.Illegal.Say("A test has a `difficulty`. `action`, `danger` and `tracker` are for checks, so leave them or `ability` out.")
		}
		ask.Difficulty = *cmp.Or(asking.Difficulty, new(fury.StandardDifficulty))
		ask.Ability, err = typed.Ability(asking.Ability)
		return chat.Format("a test of **%s** at Difficulty **%d**", ask.Ability, ask.Difficulty), cmp.Or(err, scene.CheckDifficulty(ask.Difficulty))
	}
	if asking.Difficulty != nil {
		return "", refusal.Illegal.Say("`difficulty` goes with an `ability`, for a test. A check has `danger` dice.")
	}
	what = chat.Format("a check against **%s**", chat.Count(ask.Danger, "Danger die", "Danger dice"))
	if ask.Action > 0 {
		what += chat.Format(", with **%s**", chat.Count(ask.Action, "extra Action die", "extra Action dice"))
	}
	if asking.Tracker != "" {
		tracker, err := a.FindTracker(asking.Tracker)
		if err != nil {
			return "", err
		}
		ask.Tracker = tracker.Name
		what += chat.Format(", towards %s", tracker.Name)
	}
	return what, cmp.Or(refusal.Range("The GM's extra Action dice", ask.Action, 0, scene.MaxDice-1), scene.CheckPool(hardcity.Pool{Action: 1, Danger: ask.Danger}))
}

func (a *Action) asked(who string) (players []Asked, err error) {
	for _, m := range mention.FindAllStringSubmatch(who, -1) {
		p := Asked{User: chat.UserID(m[1])}
		if c := a.Cast.Active(p.User); c != nil {
			p.Character = c.ID
		}
		players = append(players, p)
	}
	names := []string{who}
	if a.Cast.Named(who) == nil {
		names = typed.List(mention.ReplaceAllString(who, ","))
	}
	for _, name := range names {
		if joiner := typed.Fold(name); joiner == "and" || joiner == "&" {
			continue
		}
		c, err := a.Find(Ref{Name: name})
		if err != nil {
			return nil, err
		}
		if c.NPC {
			return nil, refusal.Illegal.Say("%s is an NPC, and only players are asked to roll.", c.Name)
		}
		players = append(players, Asked{User: c.Owner, Character: c.ID})
	}
	var kept []Asked
	for _, p := range players {
		if !slices.Contains(kept, p) {
			kept = append(kept, p)
		}
	}
	return kept, refusal.Range("The number of players asked", len(kept), 0, scene.MaxSeats)
}

// AskFor returns a request that the visitor has yet to roll, and for which
// character: the one with that id or, for 0, the newest.
func (v Visitor) AskFor(id int) (*Ask, Ref, error) {
	err := refusal.Stale.Say("There is no such request open. A GM makes one with `/gm ask`.")
	for _, ask := range slices.Backward(v.Asks) {
		if id != 0 && ask.ID != id {
			continue
		}
		mine := slices.DeleteFunc(slices.Clone(ask.Players), func(p Asked) bool { return !v.isAsked(p) })
		switch at := slices.IndexFunc(mine, func(p Asked) bool { return !p.Rolled }); {
		case at >= 0:
			return ask, Ref{ID: mine[at].Character}, nil
		case len(mine) > 0:
			err = refusal.Illegal.Say("You have already made that roll.")
		case ask.Anyone:
			return ask, Ref{}, nil
		default:
			err = refusal.Forbidden.Say("The GM asked someone else for that roll. Make your own with `/check`.")
		}
	}
	return nil, Ref{}, err
}

// isAsked follows a character that has changed hands since the request.
func (v Visitor) isAsked(p Asked) bool {
	if c := v.Cast.Get(p.Character); c != nil {
		return c.Owner == v.User.ID
	}
	return p.User == v.User.ID
}

func (a *Action) markAnswered(id int, character sheet.ID) error {
	ask, ref, err := a.AskFor(id)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(ask.Players, func(p Asked) bool { return a.isAsked(p) && p.Character == ref.ID && !p.Rolled })
	if at < 0 {
		at, ask.Players = len(ask.Players), append(ask.Players, Asked{User: a.User.ID, Character: character})
	}
	ask.Players[at].Rolled = true
	return nil
}

// BuildAsked opens the builder for a GM's request.
func (a *Action) BuildAsked(id int) error {
	ask, ref, err := a.AskFor(id)
	if err != nil {
		return err
	}
	c, err := a.checker(ref)
	if err != nil {
		return err
	}
	gm := []string{gmDie}
	return a.openBuilder(&Builder{For: ask.For, Tracker: ask.Tracker, Ask: ask.ID, Locked: Dice{Action: slices.Repeat(gm, ask.Action), Danger: slices.Repeat(gm, ask.Danger)}}, c)
}

// TestAsked makes the test that a GM asked for.
func (a *Action) TestAsked(id, spend int) error {
	ask, ref, err := a.AskFor(id)
	if err != nil {
		return err
	}
	return cmp.Or(a.markAnswered(ask.ID, ref.ID), a.Test(Testing{Character: ref, Ability: string(ask.Ability), Spend: spend, Difficulty: &ask.Difficulty, For: ask.For}))
}
