package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/adrenaline"
	"github.com/jehu/jehu/rules/driver"
	"github.com/jehu/jehu/rules/fury"
)

// NPCs is a request for NPCs of one type. What it leaves out is as the table's
// NPCs of that name have it, or else as the ready-made Fury does.
type NPCs struct {
	Name                             string
	Driving, Skill, Shooting, Health *int
	Vehicle                          string
	Count                            *int
	Style                            string
	Marks
	// Joining gives their role and faction.
	Joining
}

// AddNPCs seats NPCs that are alike but share no pool. An NPC that the
// table already has takes the seat itself if it is free and only one is wanted.
func (a Lobby) AddNPCs(n NPCs) error {
	if err := cmp.Or(a.CheckLive(), a.CheckGM("deed.add_npcs")); err != nil {
		return err
	}
	count := *cmp.Or(n.Count, new(1))
	name, err := sheet.Name("what.name", a.MentionsToNames(n.Name))
	if err := cmp.Or(err, refusal.Range("what.count", count, 1, scene.MaxSeats), a.Scene.CheckRoom(count)); err != nil {
		return err
	}
	kind, model := typed.Fold(name), a.Cast.Named(name)
	switch {
	case model != nil && !model.NPC:
		return refusal.Illegal.Say("npc.name_is_players", model.Name)
	case model != nil && a.Scene.Seat(model.ID) != nil && n.Style != "" && n == (NPCs{Name: n.Name, Style: n.Style}):
		return a.Restyle(sheet.Ref{ID: model.ID}, n.Style)
	}
	style, inGroup := driver.Steady, count > 1
	if kin := a.Scene.First(func(s *scene.Seat) bool { return s.Type == kind && a.Cast.Get(s.Character).NPC }); kin != nil {
		model = cmp.Or(model, a.Cast.Get(kin.Character))
		name = cmp.Or(typeName(a.Cast, kin), name)
		n.Faction = cmp.Or(n.Faction, kin.Faction)
		style, inGroup = kin.Style, inGroup || kin.InGroup
	} else if model != nil {
		name = model.Name
	}
	if n.Style != "" {
		style, err = scene.ReadStyle(n.Style)
		if err != nil {
			return err
		}
	}
	if model != nil && !model.Extra && a.Scene.Seat(model.ID) != nil {
		a.tell("npc.copied", model.Name)
	}
	if err := a.fillRatings(&n, model); err != nil {
		return err
	}
	var seats []*scene.Seat
	for range count {
		c, err := a.npc(name, model, count)
		if err != nil {
			return err
		}
		seat, err := a.newSeat(n.Joining)
		if err := cmp.Or(err, a.markSeated(c, n.Marks), a.equip(c, n)); err != nil {
			return err
		}
		seat.Character, seat.Type, seat.Style, seat.InGroup = c.ID, kind, style, inGroup
		if err := a.play().Sit(seat); err != nil {
			return err
		}
		seats = append(seats, seat)
	}
	a.noteSeated(seats)
	return nil
}

// fillRatings supplies those that follow from what was typed. Driving goes with a skill.
// On foot, an NPC with no Fury's sheet to go by has no gun unless it is given Shooting.
func (a Lobby) fillRatings(n *NPCs, model *sheet.Character) error {
	if !a.Scene.Traits().Vehicles && n.Shooting == nil && (model == nil || model.OnlyNoir()) {
		n.Shooting = new(0)
	}
	if n.Skill == nil || n.Driving != nil {
		return nil
	}
	n.Driving = new(adrenaline.Rating(*n.Skill))
	return refusal.Range("what.skill", *n.Skill, 0, sheet.MaxSkill)
}

// typeName is an NPC's name without its number, or empty if that no longer
// names its type.
func typeName(cast sheet.Cast, seat *scene.Seat) string {
	name := cast.Get(seat.Character).Name
	for _, candidate := range []string{name, strings.TrimSpace(strings.TrimRight(name, "0123456789"))} {
		if typed.Fold(candidate) == seat.Type {
			return candidate
		}
	}
	return ""
}

// NPCTypes names the table's lasting NPCs and threats, and then the other types in the scene.
func (o *Open) NPCTypes() []string {
	names := o.Cast.Where(func(c *sheet.Character) bool { return c.NPC && (!c.Extra || c.Threat) }).Names()
	if o.Scene.Live() {
		for _, seat := range o.Scene.Seats {
			if name := typeName(o.Cast, seat); name != "" && o.Cast.Get(seat.Character).NPC && sheet.Index(names, name) < 0 {
				names = append(names, name)
			}
		}
	}
	return names
}

// npc returns who takes one seat: the model itself if it can, or else a new extra.
func (a Lobby) npc(name string, model *sheet.Character, count int) (*sheet.Character, error) {
	if model != nil && count == 1 && a.Scene.Seat(model.ID) == nil {
		return model, nil
	}
	c := sheet.New(name)
	switch {
	case model == nil:
	case model.Threat: // Its copies leave with the scene, and never join the board.
		c.Hidden, c.Mook = model.Hidden, model.Mook
	default:
		c = model.Clone()
		c.Formerly = nil
		c.Pregen = false // Only the model is offered to the players, with its notes.
		c.RefreshAll()
	}
	if count > 1 || (model != nil && a.Cast.Named(name) == nil) {
		c.Name = a.Cast.Numbered(name, 1)
	} else {
		c.Name = a.Cast.FreeName(name)
	}
	c.NPC, c.Extra = true, true
	return c, a.roster.enrol(c)
}

// markSeated marks an NPC that is about to be seated. Unlike ratings, marks go on a lasting NPC's sheet.
func (a Lobby) markSeated(c *sheet.Character, m Marks) error {
	hidden, mook := c.Hidden, c.Mook
	err := a.roster.mark(c, m)
	if !c.Extra && (c.Hidden != hidden || c.Mook != mook) {
		a.tell("npc.rewritten", c.Name)
	}
	return err
}

// equip gives an NPC the ratings and the vehicle that were typed. For a lasting
// NPC or a threat they are its seat's alone.
func (a Lobby) equip(c *sheet.Character, n NPCs) error {
	if c.Extra && !c.Threat {
		return a.rate(c, n)
	}
	seated := c.Stored()
	if a.needsFullPools(c) {
		seated.RefreshAll()
	}
	if err := a.rate(seated, n); err != nil {
		return err
	}
	if !seated.Stats().SameRatings(c.Stats()) {
		a.SetSeatStats(c.ID, seated.Stats())
		a.findCast()
		if !c.OnlyNoir() {
			a.tell("npc.for_this_scene", c.Name)
		}
	}
	return nil
}

func (a Lobby) rate(c *sheet.Character, n NPCs) error {
	for _, given := range []struct {
		ability fury.Ability
		rating  *int
	}{{fury.Driving, n.Driving}, {fury.Shooting, n.Shooting}, {fury.Health, n.Health}} {
		if given.rating == nil {
			continue
		}
		if err := refusal.RangeOf(words.Say("what.a_rating", given.ability), *given.rating, 0, sheet.MaxScore); err != nil {
			return err
		}
		c.Rate(fury.Build{given.ability: *given.rating})
	}
	return cmp.Or(c.SetSkill(n.Skill), a.setVehicle(c, n.Vehicle))
}

// AddRival seats one self-driving NPC, so that there is
// someone to play against. In a chase it runs if a pursuer is waiting for a runner,
// and otherwise pursues.
func (a Lobby) AddRival() error {
	if err := a.CheckLive(); err != nil {
		return err
	}
	rivals := []NPCs{
		{Name: "Vex", Style: string(driver.Steady)}, {Name: "Torque", Style: string(driver.Reckless)},
		{Name: "Marlow", Style: string(driver.Cautious)}, {Name: "Nitro", Style: string(driver.Reckless)},
		{Name: "Sable", Style: string(driver.Steady)}, {Name: "Rook", Style: string(driver.Cautious)},
	}
	rival := rivals[0]
	if at := slices.IndexFunc(rivals, func(r NPCs) bool { return a.Cast.Named(r.Name) == nil }); at >= 0 {
		rival = rivals[at]
	}
	rival.Name = a.Cast.FreeName(rival.Name)
	if a.Scene.Traits().Runner && a.Scene.Runner() == nil && len(a.Scene.Seats) > 0 {
		rival.Role = scene.Runner
	}
	return a.AddNPCs(rival)
}

// Restyle takes over a seated NPC, or lets it drive itself.
func (a Lobby) Restyle(ref sheet.Ref, text string) error {
	if err := cmp.Or(a.CheckGM("deed.act_for_npc"), a.CheckLive()); err != nil {
		return err
	}
	seat, seatErr := a.AnySeat(ref)
	style, err := scene.ReadStyle(text)
	if err := cmp.Or(seatErr, err); err != nil {
		return err
	}
	var says words.Phrase
	switch c := a.Cast.Get(seat.Character); {
	case !c.NPC:
		return refusal.Illegal.Say("style.player", c.Name)
	case style == seat.Style:
		return refusal.Illegal.Say("style.same", c.Name)
	case style == "":
		says = words.Say("style.taken", a.actor(), c.Name)
	case !a.Scene.Traits().Vehicles:
		says = words.Say("on_foot.style_given", a.actor(), c.Name, words.Term("style", text))
	default:
		says = words.Sentences(words.Say("style.given", a.actor(), c.Name, words.Term("style", text)),
			words.If(!seat.Auto() && slices.Contains(a.Sealed, c.ID), "order.discarded", []string{c.Name}))
	}
	a.Log.Announce(journal.TypeGM, says).Silent = !a.Scene.Underway()
	seat.Style = style
	seat.Return()
	a.round.orders.discard(seat.Character)
	return nil
}

// errSelfActing refuses to treat an NPC that decides for itself as someone whom a round waits for.
func errSelfActing(s *scene.Scene, c *sheet.Character) error {
	if !s.Traits().Vehicles {
		return refusal.Illegal.Say("on_foot.self_acting", c.Name)
	}
	return refusal.Illegal.Say("away.self_driving", c.Name)
}
