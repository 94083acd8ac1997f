package view

import (
	"strconv"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Card is a public message that is kept up to date. It is drawn only on demand.
type Card struct {
	Key  string
	Draw func() Face
	// Closed is what is left of it once its moment has passed.
	Closed func() chat.Message
}

// Face is a card as it looks now.
type Face struct {
	Key     string
	Message chat.Message
	// dice is the link of the adrenaline dice that it shows, if it had room for any.
	dice string
}

// detail is how much a card spells out. Each level gives up something for room.
type detail int

const (
	everything detail = iota
	shortNames
	noFaces
	essentials
)

const shortName = 10

// name shortens a name, so that it still differs from some others.
func (d detail) name(name string, others ...string) string {
	if d < shortNames {
		return name
	}
	return chat.Abridge(name, shortName, others...)
}

// seated shortens a participant's name, so that it differs from the others in the scene.
func (d detail) seated(s table.Seen, name string) string {
	return d.name(name, s.Field().Names(s.Scene.Seats)...)
}

func (d detail) side(s table.Seen, side scene.Side) scene.Side {
	return scene.Side(d.name(string(side), s.Field().SideNames()...))
}

func (d detail) names(s table.Seen, seats []*scene.Seat) []string {
	names := s.Field().Names(seats)
	for i := range names {
		names[i] = d.seated(s, names[i])
	}
	return names
}

// fit writes a page in the most detail that one message holds.
func fit(l *lang.Language, write func(*page, detail)) (chat.Message, detail) {
	for d := everything; ; d++ {
		p := page{lang: l}
		write(&p, d)
		if p.fits() || d == essentials {
			messages := p.messages()
			messages[0].Rows = p.rows
			return messages[0], d
		}
	}
}

func card(l *lang.Language, key string, s table.Seen, live, closed func(*page, table.Seen, detail)) Card {
	draw := func() Face {
		message, d := fit(l, func(p *page, d detail) { live(p, s, d) })
		face := Face{Key: key, Message: message}
		if key == SceneCard(s.Open) && d < noFaces {
			face.dice = s.Scene.Link
		}
		return face
	}
	return Card{Key: key, Draw: draw, Closed: func() chat.Message {
		message, _ := fit(l, func(p *page, d detail) { closed(p, s, d) })
		return message
	}}
}

// SceneCard names the card of the current lobby or round, or is empty.
func SceneCard(o *table.Open) string {
	if !o.Scene.Live() {
		return ""
	}
	return "scene:" + o.Epoch.String()
}

// Cards returns the table's live cards, as the public sees them.
func Cards(l *lang.Language, s table.Seen) []Card {
	cards := injuryCards(l, s)
	if s.Feed.First != 0 && s.Scene.Underway() {
		cards = append(cards, feedCard(l, s))
	}
	switch {
	case s.Scene.Underway():
		cards = append(cards, card(l, SceneCard(s.Open), s, (*page).roundCard, (*page).closedRound))
	case s.Scene.Live():
		cards = append(cards, card(l, SceneCard(s.Open), s, (*page).lobbyCard, (*page).closedLobby))
	}
	if s.Initiative != nil {
		cards = append(cards, card(l, "initiative:"+strconv.Itoa(s.Initiative.ID), s, (*page).initiativeCard, (*page).initiativeOrder))
	}
	return cards
}

func emblem(s table.Seen) words.Phrase { return words.Literal(lookOf(s).Emblem()) }
