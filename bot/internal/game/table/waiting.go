package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
)

// Need is a kind of thing that a table waits for. Its value is stored, and is a
// key of the catalogue's term.need.
type Need string

// The needs of a scene.
const (
	NeedStart     Need = "start" // of a lobby
	NeedOrder     Need = "order"
	NeedSave      Need = "save"
	NeedRuling    Need = "ruling"     // the GM's word on a save
	NeedAction    Need = "action"     // a call, an attack, or Done
	NeedNextRound Need = "next_round" // when the round has nobody else to wait for
)

// The needs of story play.
const (
	NeedRoll        Need = "roll"        // Item is the request's ID
	NeedTurn        Need = "turn"        // a player's; Item is the turn's ID
	NeedGMTurn      Need = "gm_turn"     // the same turn, once it is the GM's
	NeedDeclaration Need = "declaration" // in initiative; Item is its round
	NeedInitiative  Need = "initiative"  // someone's go; Item is the round
	NeedAdvance     Need = "advance"     // to begin a round of initiative, or to close it; Item is the round
	NeedInjury      Need = "injury"      // to place one; Item is the character's count of wounds
	NeedConsequence Need = "consequence" // Item is the Consequence's Check
)

// OfRound reports whether the need is one that a scene's round waits for.
func (n Need) OfRound() bool {
	return slices.Contains([]Need{NeedOrder, NeedSave, NeedRuling, NeedAction, NeedNextRound}, n)
}

// Task is one thing to be done. Two tasks are equal if they are the same thing.
type Task struct {
	Need Need `json:"need"`
	// Character is whom it concerns, if anyone. Name stands in for an NPC who has no sheet.
	Character sheet.ID `json:"character,omitempty"`
	Name      string   `json:"name,omitempty"`
	// Item tells the task from others of its Need.
	Item int `json:"item,omitempty"`
}

// Duty is a task and a person who can do it. A task for the GMs is a duty of each.
type Duty struct {
	Task
	User chat.UserID
}

// Duties is a list of what waits on people.
type Duties []Duty

// Waiting lists everything at the table that waits on a person. Every list, reminder
// and prompt reads it. It holds no secret, and so is the same for every viewer.
func (o *Open) Waiting() Duties {
	return slices.Concat(sceneDuties(o), requestDuties(o), turnDuties(o), initiativeDuties(o), injuryDuties(o), consequenceDuties(o))
}

// Where returns the duties that pass a test.
func (d Duties) Where(keep func(Duty) bool) Duties {
	return slices.DeleteFunc(slices.Clone(d), func(duty Duty) bool { return !keep(duty) })
}

// On returns the duties of one user.
func (d Duties) On(user chat.UserID) Duties {
	return d.Where(func(duty Duty) bool { return duty.User == user })
}

// For returns the duties of one kind.
func (d Duties) For(need Need) Duties {
	return d.Where(func(duty Duty) bool { return duty.Need == need })
}

// of returns the duties that share a task.
func (d Duties) of(task Task) Duties {
	return d.Where(func(duty Duty) bool { return duty.Task == task })
}

// Users lists whom the duties wait on, each once.
func (d Duties) Users() (users []chat.UserID) {
	for _, duty := range d {
		users = withEach(users, duty.User)
	}
	return users
}

// dutiesOf gives a task to each of some users.
func dutiesOf(task Task, users ...chat.UserID) (duties Duties) {
	for _, user := range users {
		if user != "" {
			duties = append(duties, Duty{Task: task, User: user})
		}
	}
	return duties
}

var roundNeeds = map[scene.Need]Need{scene.NeedOrder: NeedOrder, scene.NeedSave: NeedSave, scene.NeedRuling: NeedRuling, scene.NeedAction: NeedAction}

func sceneDuties(o *Open) (duties Duties) {
	switch {
	case !o.Scene.Live():
		return nil
	case !o.Scene.Underway():
		return dutiesOf(Task{Need: NeedStart}, withEach(o.ActingGMs(), o.Challenger)...)
	case o.Scene.Idle:
		return dutiesOf(Task{Need: NeedNextRound}, o.ActingGMs()...)
	}
	for _, w := range o.Waits() {
		duties = append(duties, dutiesOf(Task{Need: roundNeeds[w.Need], Character: w.Seat.Character}, o.Answerers(w)...)...)
	}
	return duties
}

func requestDuties(o *Open) (duties Duties) {
	for _, ask := range o.Asks {
		for _, asked := range ask.Players {
			task, user := Task{Need: NeedRoll, Item: ask.ID}, asked.User
			if c := o.Cast.Get(asked.Character); c != nil {
				task.Character, user = c.ID, c.Owner
			}
			if !asked.Rolled {
				duties = append(duties, dutiesOf(task, user)...)
			}
		}
	}
	return duties
}

// initiativeDuties waits for the table's detectives to declare, then for the GM
// to begin, then for each go in order, and last for the GM to close the round.
func initiativeDuties(o *Open) (duties Duties) {
	i := o.Initiative
	if i == nil {
		return nil
	}
	if turn := i.Turn(); turn != nil {
		if c := turn.Who(o.Cast); c != nil && !c.Unmet() {
			return dutiesOf(Task{Need: NeedInitiative, Character: c.ID, Item: i.Round}, o.playersOf(c)...)
		}
		return dutiesOf(Task{Need: NeedInitiative, Name: turn.Name, Item: i.Round}, o.ActingGMs()...)
	}
	var declared sheet.Cast
	for _, d := range i.Declared {
		declared = append(declared, d.Who(o.Cast))
	}
	for _, c := range o.Regulars() {
		if !i.Begun && c.Noir && !c.NPC && !c.OutOfAction() && o.CharacterOf(c.Owner) == c && !slices.Contains(declared, c) {
			duties = append(duties, dutiesOf(Task{Need: NeedDeclaration, Character: c.ID, Item: i.Round}, c.Owner)...)
		}
	}
	if len(duties) > 0 {
		return duties
	}
	return dutiesOf(Task{Need: NeedAdvance, Item: i.Round}, o.ActingGMs()...)
}

// injuryDuties leaves out a hidden NPC's injury, which players may not know of.
func injuryDuties(o *Open) (duties Duties) {
	for _, c := range o.Cast {
		if c.Unplaced != nil && !c.Hidden && (o.Locals.Get(c.ID) != nil || slices.Contains(o.InjuredHere, c.ID)) {
			duties = append(duties, dutiesOf(Task{Need: NeedInjury, Character: c.ID, Item: c.Wounded}, o.playersOf(c)...)...)
		}
	}
	return duties
}

// Waits lists what the round waits for, by seat.
func (o *Open) Waits() []scene.Wait {
	if !o.Scene.Underway() {
		return nil
	}
	return o.Field().Waits(o.Sealed)
}

// Answerers returns who can end a wait: the player, or the GMs for an NPC or a ruling.
func (o *Open) Answerers(w scene.Wait) []chat.UserID {
	if w.Need == scene.NeedRuling {
		return o.ActingGMs()
	}
	return o.playersOf(o.Cast.Get(w.Seat.Character))
}

// playersOf returns a character's player, or the GMs for an NPC.
func (o *Open) playersOf(c *sheet.Character) []chat.UserID {
	if c.NPC {
		return o.ActingGMs()
	}
	return []chat.UserID{c.Owner}
}

// Awaited lists the people who must act before the round can go on.
func (o *Open) Awaited() []chat.UserID {
	return o.Waiting().Where(func(d Duty) bool { return d.Need.OfRound() }).Users()
}

// AsksOf returns the requests that a user has yet to roll.
func (o *Open) AsksOf(user chat.UserID) []*Ask {
	return slices.DeleteFunc(slices.Clone(o.Asks), func(ask *Ask) bool { return !slices.Contains(usersOf(o.askedOf(ask)), user) })
}

// AwaitedAs returns the character for whom the table waits on a user or, if it
// waits for none of theirs, their CharacterOf.
func (o *Open) AwaitedAs(user chat.UserID) *sheet.Character {
	own := o.Cast.Of(user)
	for _, duty := range o.Waiting().On(user) {
		if c := own.Get(duty.Character); c != nil {
			return c
		}
	}
	return o.CharacterOf(user)
}
