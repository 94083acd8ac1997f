package table

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/noir"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
	"github.com/jehu/jehu/bot/internal/words"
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

// Ask posts a request to roll, on terms that the player can't change.
func (a Requests) Ask(asking Asking) error {
	if err := a.CheckGM("deed.ask"); err != nil {
		return err
	}
	ask := &Ask{ID: a.newID(), Action: asking.Action, Danger: asking.Danger}
	var forErr, whoErr error
	ask.For, forErr = a.Prose("what.reason", asking.For)
	ask.Players, whoErr = a.asked(asking.Who)
	what, err := a.lockIn(ask, asking)
	if err := cmp.Or(forErr, whoErr, err); err != nil {
		return err
	}
	ask.Anyone = len(ask.Players) == 0
	a.Asks = append(a.Asks[max(0, len(a.Asks)-maxAsks+1):], ask)
	var users []chat.UserID
	for _, p := range ask.Players {
		if err := noir.CheckStanding(a.Cast.Get(p.Character)); err != nil && ask.Ability == "" {
			return err
		}
		if !slices.Contains(users, p.User) {
			users = append(users, p.User)
		}
	}
	who := words.And(a.persons(users)...)
	if ask.Anyone {
		who = words.Say("ask.anyone")
	}
	note := a.Log.Note(journal.TypeNoir, "ask.asks", who, what, words.Reason(ask.For))
	note.Pings, note.Ask = users, ask.ID
	return nil
}

// lockIn completes an ask as a check or a test, and words it.
func (a Requests) lockIn(ask *Ask, asking Asking) (what words.Phrase, err error) {
	if asking.Ability != "" {
		if ask.Action != 0 || ask.Danger != 0 || asking.Tracker != "" {
			return what, refusal.Illegal.Say("ask.check_options")
		}
		ask.Difficulty = *cmp.Or(asking.Difficulty, new(fury.StandardDifficulty))
		ask.Ability, err = typed.Ability(asking.Ability)
		return words.Say("ask.test", ask.Ability, ask.Difficulty), cmp.Or(err, scene.CheckDifficulty(ask.Difficulty))
	}
	if asking.Difficulty != nil {
		return what, refusal.Illegal.Say("ask.test_options")
	}
	if what = words.Say("ask.check"); ask.Danger > 0 {
		what = words.Say("ask.check_against", ask.Danger)
	}
	what = words.Commas(what, words.If(ask.Action > 0, "ask.extra_dice", ask.Action))
	if asking.Tracker != "" {
		tracker, err := a.FindTracker(asking.Tracker)
		if err != nil {
			return what, err
		}
		ask.Tracker = tracker.Name
		what = words.Commas(what, words.Say("ask.towards", tracker.Name))
	}
	return what, cmp.Or(refusal.Range("what.extra_dice", ask.Action, 0, scene.MaxDice-1), scene.CheckPool(hardcity.Pool{Action: 1, Danger: ask.Danger}))
}

// conjunction parts the last two of a list.
var conjunction = regexp.MustCompile(`(?i)(?:^|\s)(?:and|&)(?:\s|$)`)

// asked reads whom the GM means: mentions, characters, or everyone who can act.
func (a Requests) asked(who string) (players []Asked, err error) {
	ask := func(p Asked) {
		if !slices.Contains(players, p) {
			players = append(players, p)
		}
	}
	for _, m := range mention.FindAllStringSubmatch(who, -1) {
		p := Asked{User: chat.UserID(m[1])}
		if c := a.Cast.Active(p.User); c != nil {
			p.Character = c.ID
		}
		ask(p)
	}
	for _, item := range typed.ListAmong(mention.ReplaceAllString(who, ","), a.Cast.Names()) {
		cast, err := a.meant(item)
		if err != nil {
			return nil, err
		}
		for _, c := range cast {
			if c.NPC {
				return nil, refusal.Illegal.Say("ask.npc", c.Name)
			}
			ask(Asked{User: c.Owner, Character: c.ID})
		}
	}
	return players, refusal.Range("what.players_asked", len(players), 0, scene.MaxSeats)
}

// meant returns the characters that one item of a list stands for.
func (a Requests) meant(item string) (cast sheet.Cast, err error) {
	if c := a.Cast.Named(item); c != nil {
		return sheet.Cast{c}, nil
	}
	if slices.Contains([]string{"everyone", "everybody", "all", "here"}, typed.Fold(item)) {
		return a.Cast.Where(func(c *sheet.Character) bool { return a.Cast.Active(c.Owner) == c && !c.TakenOut }), nil
	}
	for _, name := range typed.List(conjunction.ReplaceAllString(item, ",")) {
		c, err := a.Find(sheet.Ref{Name: name})
		if err != nil {
			return nil, err
		}
		cast = append(cast, c)
	}
	return cast, nil
}
