package view

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

func (p *page) lobbyCard(s table.Seen, d detail) {
	vehicles := s.Scene.Traits().Vehicles
	p.line("lobby.heading", emblem(s), s.Scene.Name)
	p.put(s.Scene.Describe())
	p.put(s.Prize.Phrase())
	p.gap()
	for _, seat := range s.Scene.Seats {
		p.entrant(s, seat, d)
	}
	if len(s.Scene.Seats) == 0 {
		p.line("lobby.empty")
	}
	p.gap()
	if d < essentials && slices.ContainsFunc(s.Scene.Seats, func(seat *scene.Seat) bool { return drained(s.Field().Who(seat), vehicles) }) {
		p.line("lobby.drained")
	}
	if d == everything && vehicles && len(s.Scene.Seats) > 0 {
		p.line("lobby.vehicle_key")
	}
	switch gms := s.ActingGMs(); {
	case s.Challenger != "" && !slices.Contains(gms, s.Challenger):
		p.line("line.small", words.Sentences(words.If(len(gms) > 0, "lobby.gm", gms), words.Say("lobby.challenger", s.Challenger)))
	case len(gms) == 0:
		p.line("lobby.no_gm")
	case len(gms) == 1:
		p.line("lobby.one_gm", gms)
	default:
		p.line("lobby.many_gms", gms)
	}
	p.put(anchor(s.Anchor))
	do := func(label words.Key, style chat.Style, verb button.Verb) control {
		return labelled(label, style, inRound(s, verb))
	}
	ways := []control{do("button.join", chat.Blue, button.Join)}
	if s.Scene.Traits().Runner {
		run := inRound(s, button.Join)
		run.Flag = true
		ways = []control{labelled("button.run", chat.Blue, run), do("button.pursue", chat.Blue, button.Join)}
	}
	if vehicles {
		ways = append(ways, do("button.ride", chat.Grey, button.Ride))
	}
	p.buttons(append(ways, do("button.leave", chat.Grey, button.Leave))...)
	gms := []control{do("button.rival", chat.Grey, button.Rival), do("button.settings", chat.Grey, button.Settings), do("button.refresh_all", chat.Grey, button.Refresh)}
	if s.Scene.HasOrders() {
		gms = append(gms, do("button.odds", chat.Grey, button.Odds))
	}
	p.buttons(append(gms, do("button.start", chat.Green, button.Start))...)
}

// drained reports whether a pool that the lobby shows is less than full.
func drained(c *sheet.Character, vehicles bool) bool {
	return (vehicles && c.Pool(fury.Driving) < c.Rating(fury.Driving)) || c.Pool(fury.Health) < c.Rating(fury.Health)
}

func (p *page) entrant(s table.Seen, seat *scene.Seat, d detail) {
	c := s.Cast.Get(seat.Character)
	role, sided := lookOf(s).Entrant(SceneWriter{s, p, d}, seat)
	remarks := []words.Phrase{
		role, words.If(c.Harm() != fury.Fine && !c.Masked && d < noFaces, "line.plain", c.State()),
		words.If(c.NPC && d < essentials, "lobby.npc", words.Term("style", string(cmp.Or(seat.Style, "gm")))),
		words.If((seat.Faction != "" || sided) && d < noFaces, "line.plain", d.side(s, s.Field().Side(seat))),
	}
	if !s.Scene.Traits().Vehicles {
		p.line("on_foot.entrant", d.seated(s, c.Name), words.Aside(remarks...), score(c, fury.Health))
		return
	}
	ride := words.Say("lobby.vehicle", d.name(p.lang.Plain(words.Vehicle(c.Vehicle.Name))), c.Vehicle.Speed, c.Vehicle.Maneuver)
	if !seat.Drives() {
		ride = words.Say("lobby.with", d.seated(s, s.Cast.Get(seat.With).Name))
	}
	p.line("lobby.entrant", d.seated(s, c.Name), words.Aside(remarks...), score(c, fury.Driving), score(c, fury.Health), ride)
}

func (p *page) closedLobby(s table.Seen, d detail) {
	p.line("lobby.closed_heading", emblem(s), s.Scene.Name)
	p.put(s.Scene.Describe())
	p.list("lobby.closed", d.names(s, s.Scene.Seats))
	p.put(anchor(s.Anchor))
}

// RidePanel asks whom to ride with.
func RidePanel(l *lang.Language, s table.Seen, drivers []*scene.Seat) []chat.Message {
	p := page{lang: l}
	p.line("lobby.ride_question")
	p.menu(inRound(s, button.Ride), "lobby.ride_menu", seatChoices(s, drivers, 0))
	return p.messages()
}

// LeavePanel asks which of several entrants leaves.
func LeavePanel(l *lang.Language, s table.Seen, seats []*scene.Seat) []chat.Message {
	p := page{lang: l}
	p.line("lobby.leave_question")
	p.menu(inRound(s, button.Leave), "lobby.leave_menu", seatChoices(s, seats, 0))
	return p.messages()
}
