package table

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/hardcity"
)

// Requests asks for rolls, and answers such requests.
type Requests struct {
	scope
	gm        GM
	dice      Dice
	reminders Reminders
	noir      func() noir.Play
}

// maxAsks is how many of a GM's requests stay open. Older ones lapse.
const maxAsks = 20

// Ask is a GM's request for a check or a test.
type Ask struct {
	ID  int    `json:"id"`
	For string `json:"for,omitempty"`
	// A check has the GM's dice, and a test an Ability and a Difficulty. Either may have a Tracker.
	Action     int          `json:"action,omitempty"`
	Danger     int          `json:"danger,omitempty"`
	Tracker    string       `json:"tracker,omitempty"`
	Ability    fury.Ability `json:"ability,omitempty"`
	Difficulty int          `json:"difficulty,omitempty"`
	// Secret withholds the Difficulty or the Danger dice, and Against is a check's threat.
	Secret  bool     `json:"secret,omitempty"`
	Against sheet.ID `json:"against,omitempty"`
	// RemindAt is when those who have yet to roll are reminded, and Nudged when they last were.
	RemindAt time.Time `json:"remind_at,omitzero"`
	Nudged   time.Time `json:"nudged,omitzero"`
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
	Who, For, Ability, Tracker, Against string
	Secret                              bool
	Action                              int
	// Danger, if it is not given, is a die for each tag of the threat that the check is Against.
	Danger, Difficulty *int
}

// Ask posts a request to roll, on terms that the player can't change.
func (a Requests) Ask(asking Asking) error {
	if asking.Secret {
		a.gm.keepSecret()
	}
	if err := a.CheckGM("deed.ask"); err != nil {
		return err
	}
	ask := &Ask{ID: a.newID(), Action: asking.Action, Danger: *cmp.Or(asking.Danger, new(0)), Secret: asking.Secret}
	termsErr := a.lockIn(ask, asking)
	var forErr, whoErr error
	ask.For, forErr = a.Prose("what.reason", asking.For)
	ask.Players, whoErr = a.asked(asking.Who, ask)
	if err := cmp.Or(forErr, whoErr, termsErr); err != nil {
		return err
	}
	ask.Anyone = len(ask.Players) == 0
	a.Asks = append(a.Asks[max(0, len(a.Asks)-maxAsks+1):], ask)
	for _, p := range ask.Players {
		if err := ask.checkRoller(a.Cast.Get(p.Character)); err != nil {
			return err
		}
	}
	people := a.askedOf(ask)
	who := words.And(people...)
	if ask.Anyone {
		who = words.Say("ask.anyone")
	}
	a.reminders.scheduleAsk(ask)
	a.announce(ask, "ask.asks", who).Pings = usersOf(people)
	return nil
}

// checkRoller refuses a character who is in no state to make the roll. It may be nil.
func (ask *Ask) checkRoller(c *sheet.Character) error {
	if ask.Ability != "" {
		return c.CheckTest(ask.Ability)
	}
	return c.CheckAble()
}

// dropLapsed stops asking those who can no longer roll, and says so.
func (a Requests) dropLapsed() {
	var names []string
	for _, ask := range a.Asks {
		var kept []Asked
		for _, p := range ask.Players {
			switch c := a.everyone().Get(p.Character); {
			case !p.Rolled && p.Character != 0 && c == nil: // They have been deleted.
			case !p.Rolled && ask.checkRoller(a.Cast.Get(p.Character)) != nil:
				names = withEach(names, c.Name)
			default:
				kept = append(kept, p)
			}
		}
		if len(kept) < len(ask.Players) {
			ask.Players = kept
		}
	}
	if len(names) > 0 {
		a.Log.Note(journal.TypeNoir, "ask.lapses", names)
	}
}

// announce posts a request, with its button.
func (a Requests) announce(ask *Ask, key words.Key, who words.Phrase) *journal.Note {
	note := a.Log.Note(journal.TypeNoir, key, who, a.AskWords(ask, false), words.Reason(ask.For))
	note.Ask = ask.ID
	if !reflect.DeepEqual(a.AskWords(ask, false), a.AskWords(ask, true)) {
		note.Secrecy, note.Public = journal.Secret, words.Say(key, who, a.AskWords(ask, true), words.Reason(ask.For))
	}
	return note
}

// conceal blanks what a player who knows some characters may not read of the request.
func (ask *Ask) conceal(known sheet.Cast) {
	if ask.Secret {
		ask.Difficulty, ask.Danger = 0, 0
	}
	if known.Get(ask.Against) == nil {
		ask.Against = 0
	}
}

// AskWords words what is asked for. If veiled, that leaves out a secret's terms,
// and an NPC whom the players have yet to meet.
func (o *Open) AskWords(ask *Ask, veiled bool) words.Phrase {
	what := words.Say("ask.check")
	secret := veiled && ask.Secret
	switch {
	case ask.Ability != "" && secret:
		what = words.Say("ask.secret_test", ask.Ability)
	case ask.Ability != "":
		what = words.Say("ask.test", ask.Ability, ask.Difficulty)
	case secret:
		what = words.Say("ask.secret_check")
	case ask.Danger > 0:
		what = words.Say("ask.check_against", ask.Danger)
	}
	if threat := o.Cast.Get(ask.Against); threat != nil && (!veiled || !threat.Unmet()) {
		what = words.Commas(what, words.Say("ask.facing", threat.Name))
	}
	return words.Commas(what, words.If(ask.Action > 0, "ask.extra_dice", ask.Action), words.If(ask.Tracker != "", "ask.towards", ask.Tracker))
}

// lockIn completes an ask as a check or a test.
func (a Requests) lockIn(ask *Ask, asking Asking) (err error) {
	ask.Tracker, err = a.TrackerFor(asking.Tracker, journal.ToTable)
	if err != nil {
		return err
	}
	if asking.Ability != "" {
		if ask.Action != 0 || ask.Danger != 0 || asking.Against != "" {
			return refusal.Illegal.Say("ask.check_options")
		}
		ask.Difficulty = *cmp.Or(asking.Difficulty, new(fury.StandardDifficulty))
		ask.Ability, err = typed.Ability(asking.Ability)
		return cmp.Or(err, scene.CheckDifficulty(ask.Difficulty))
	}
	if asking.Difficulty != nil {
		return refusal.Illegal.Say("ask.test_options")
	}
	ask.Against, err = a.noir().FindThreat(asking.Against)
	if err != nil {
		return err
	}
	threat := a.Cast.Get(ask.Against)
	if threat != nil && asking.Danger == nil {
		ask.Danger = len(threat.Tags)
	}
	// The number of dice would tell how many tags a hidden threat has.
	if threat != nil && threat.Hidden {
		if !asking.Secret {
			a.UseOpenly(threat) // The request names it, which only a secret one doesn't.
		}
		ask.Secret = true
		a.tell("ask.hidden_threat", threat.Name, words.Commas(slices.Concat(threat.Tags, threat.Weaknesses())...))
	}
	return ask.checkDice()
}

// checkDice refuses more dice than a check can have, besides its one base die.
func (ask *Ask) checkDice() error {
	return cmp.Or(refusal.Range("what.extra_dice", ask.Action, 0, scene.MaxDice-1), scene.CheckPool(hardcity.Pool{Action: 1, Danger: ask.Danger}))
}

// asked reads whom the GM means: mentions, characters, or everyone who can act.
func (a Requests) asked(who string, request *Ask) (players []Asked, err error) {
	ask := func(p Asked) {
		if !slices.Contains(players, p) {
			players = append(players, p)
			a.allowMention(p.User)
		}
	}
	for _, m := range mention.FindAllStringSubmatch(who, -1) {
		p := Asked{User: chat.UserID(m[1])}
		if c := a.CharacterOf(p.User); c != nil {
			p.Character = c.ID
		}
		ask(p)
	}
	for _, item := range typed.ListAmong(mention.ReplaceAllString(who, ","), a.Cast.Names()) {
		cast, err := a.meant(item, request.checkRoller)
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
