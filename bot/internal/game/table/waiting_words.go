package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// These name the people and the tasks of Waiting, for lists, reminders and the log.

// askedOf lists those who have yet to roll for a request.
func (o *Open) askedOf(ask *Ask) []words.Person {
	return o.peopleOf(requestDuties(o).Where(func(d Duty) bool { return d.Item == ask.ID }))
}

// peopleOf lists whom some duties wait on, each once, and by the name that the log gives them.
func (o *Open) peopleOf(duties Duties) (people []words.Person) {
	for _, user := range duties.Users() {
		people = append(people, words.Person{ID: user, Name: o.NameOf(duties.On(user)[0])})
	}
	return people
}

// NameOf names whom a duty waits on, without a mention: by their character, or else by their role.
func (o *Open) NameOf(d Duty) words.Phrase {
	if c := o.Cast.Get(d.Character); c != nil && !c.NPC && c.Owner == d.User {
		return words.Text(c.Name)
	}
	if slices.Contains(o.ActingGMs(), d.User) {
		return words.Say("name.gm")
	}
	if c := o.CharacterOf(d.User); c != nil {
		return words.Text(c.Name)
	}
	return words.Say("name.player")
}

func usersOf(people []words.Person) (users []chat.UserID) {
	for _, p := range people {
		users = withEach(users, p.ID)
	}
	return users
}

// TaskWords says what is to be done, as in "an injury to place for Sam".
func (o *Open) TaskWords(t Task) words.Phrase {
	what := words.Term("need", string(t.Need))
	name := t.Name
	if c := o.Cast.Get(t.Character); c != nil {
		name = c.Name
	}
	owed := o.Owed()
	if at := slices.IndexFunc(owed, func(c Consequence) bool { return c.Check == int64(t.Item) }); at >= 0 && t.Need == NeedConsequence {
		return o.consequenceWords(owed[at])
	}
	if name != "" {
		what = words.Say("duty.for", what, name)
	}
	if t.Need == NeedTurn || t.Need == NeedGMTurn {
		return words.Say("line.with_aside", what, words.Reason(o.Turn.For))
	}
	return what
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
