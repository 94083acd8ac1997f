package view

import (
	"strconv"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/scene"
)

// Card is a public message that is kept up to date.
type Card struct {
	Key     string
	Message chat.Message
	// Closed is what is left of it once its moment has passed.
	Closed func() chat.Message
	// dice says that it had room for the faces of the adrenaline dice.
	dice bool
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

// name shortens a name in its middle, since copies differ only at the end.
func (d detail) name(name string) string {
	runes := []rune(name)
	if d < shortNames || chat.Length(name) <= shortName {
		return name
	}
	head, tail := string(runes[:len(runes)-nameTail]), string(runes[len(runes)-nameTail:])
	return chat.Cut(head, min(shortName-chat.Length(tail), chat.Length(head)-1)) + tail
}

func (d detail) names(s table.Seen, seats []*scene.Seat) []string {
	names := s.Field().Names(seats)
	for i := range names {
		names[i] = d.name(names[i])
	}
	return names
}

// fit writes a page in the most detail that one message holds.
func fit(write func(*page, detail)) (chat.Message, detail) {
	for d := everything; ; d++ {
		var p page
		if write(&p, d); p.fits() || d == essentials {
			messages := p.messages()
			messages[0].Rows = p.rows
			return messages[0], d
		}
	}
}

func card(key string, s table.Seen, live, closed func(*page, table.Seen, detail)) Card {
	message, d := fit(func(p *page, d detail) { live(p, s, d) })
	return Card{Key: key, Message: message, dice: d < noFaces, Closed: func() chat.Message {
		message, _ := fit(func(p *page, d detail) { closed(p, s, d) })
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
func Cards(s table.Seen) []Card {
	var cards []Card
	switch {
	case s.Scene.Underway():
		cards = append(cards, card(SceneCard(s.Open), s, (*page).roundCard, (*page).closedRound))
	case s.Scene.Live():
		cards = append(cards, card(SceneCard(s.Open), s, (*page).lobbyCard, (*page).closedLobby))
	}
	if s.Initiative != nil {
		cards = append(cards, card("initiative:"+strconv.Itoa(s.Initiative.ID), s, (*page).initiativeCard, (*page).initiativeOrder))
	}
	return cards
}

func emblem(kind scene.Kind) chat.Markup {
	switch kind {
	case scene.Chase:
		return "🚨"
	case scene.Combat:
		return "🔥"
	}
	return "🏁"
}
