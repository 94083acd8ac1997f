package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Waits lists what the round waits for.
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

// Awaited lists the people who must act before the scene can go on.
func (o *Open) Awaited() []chat.UserID {
	if o.Scene.Underway() && o.Scene.Idle {
		return o.ActingGMs()
	}
	var users []chat.UserID
	for _, w := range o.Waits() {
		users = withEach(users, o.Answerers(w)...)
	}
	return users
}

// YetToRoll lists those whom the GM's requests still wait for.
func (o *Open) YetToRoll() []chat.UserID {
	var people []words.Person
	for _, ask := range o.Asks {
		people = append(people, o.askedOf(ask)...)
	}
	return usersOf(people)
}

// askedOf lists those who have yet to roll for a request, each by the name of the
// character that was asked.
func (o *Open) askedOf(ask *Ask) (people []words.Person) {
	for _, p := range ask.Players {
		person := words.Person{ID: p.User, Name: words.Say("name.player")}
		if c := o.Cast.Get(p.Character); c != nil {
			person = words.Person{ID: c.Owner, Name: words.Text(c.Name)}
		}
		if !p.Rolled && person.ID != "" && !slices.Contains(usersOf(people), person.ID) {
			people = append(people, person)
		}
	}
	return people
}

func usersOf(people []words.Person) (users []chat.UserID) {
	for _, p := range people {
		users = withEach(users, p.ID)
	}
	return users
}

// AsksOf returns the requests that a user has yet to roll.
func (o *Open) AsksOf(user chat.UserID) []*Ask {
	return slices.DeleteFunc(slices.Clone(o.Asks), func(ask *Ask) bool { return !slices.Contains(usersOf(o.askedOf(ask)), user) })
}

// AwaitedAs returns the character for whom the table waits on a user or, if it
// waits for none of theirs, their CharacterOf.
func (o *Open) AwaitedAs(user chat.UserID) *sheet.Character {
	own := o.Cast.Of(user)
	for _, wait := range o.Waits() {
		if c := own.Get(wait.Seat.Character); c != nil {
			return c
		}
	}
	for _, ask := range o.Asks {
		for _, asked := range ask.Players {
			if c := own.Get(asked.Character); c != nil && !asked.Rolled {
				return c
			}
		}
	}
	return o.CharacterOf(user)
}

// persons gives users the names by which the log knows them.
func (o *Open) persons(users []chat.UserID) []words.Person {
	people := make([]words.Person, len(users))
	for i, user := range users {
		people[i] = words.Person{ID: user, Name: words.Say("name.player")}
		if c := o.AwaitedAs(user); c != nil {
			people[i].Name = words.Text(c.Name)
		} else if slices.Contains(o.ActingGMs(), user) {
			people[i].Name = words.Say("name.gm")
		}
	}
	return people
}

func person(user chat.User) words.Person {
	return words.Person{ID: user.ID, Name: words.Text(chat.Clean(user.Name))}
}
