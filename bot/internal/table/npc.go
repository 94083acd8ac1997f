package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/scene/driver"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
	"github.com/jehu/jehu/rules/fury"
)

// NPCs is a request for NPCs of one type. What it leaves out is as the
// ready-made Fury has it, or as the table's NPC of that name does.
type NPCs struct {
	Name                             string
	Driving, Skill, Shooting, Health *int
	Vehicle                          string
	Count                            *int
	Style                            string
	// Joining gives their role and faction.
	Joining
}

// AddNPCs seats NPCs of one type, each with pools of its own. An NPC that the
// table already has takes the seat itself if it is free and only one is wanted.
func (a *Action) AddNPCs(n NPCs) error {
	if err := cmp.Or(a.CheckLive(), a.CheckGM("add NPCs")); err != nil {
		return err
	}
	count := *cmp.Or(n.Count, new(1))
	name, nameErr := sheet.Name("A name", a.Unmention(n.Name))
	style, styleErr := scene.ReadStyle(cmp.Or(n.Style, string(driver.Steady)))
	if err := cmp.Or(nameErr, styleErr, refusal.Range("`count`", count, 1, scene.MaxSeats)); err != nil {
		return err
	}
	model := a.Cast.Named(name)
	if model != nil && !model.NPC {
		return refusal.Illegal.Say("%s is a player's character. Choose another name for the NPC.", model.Name)
	}
	var seats []*scene.Seat
	for range count {
		c, err := a.npc(name, model, count)
		if err != nil {
			return err
		}
		seat, err := a.newSeat(n.Joining)
		if err := cmp.Or(err, a.equip(c, n)); err != nil {
			return err
		}
		seat.Character, seat.Type, seat.Style = c.ID, typed.Fold(name), style
		if err := a.play().Sit(seat); err != nil {
			return err
		}
		seats = append(seats, seat)
	}
	a.noteSeated(seats)
	return nil
}

func (a *Action) npc(name string, model *sheet.Character, count int) (*sheet.Character, error) {
	if model != nil && count == 1 && a.Scene.Seat(model.ID) == nil {
		return model, nil
	}
	c := sheet.New(name)
	if model != nil {
		c = model.Clone()
		c.RefreshAll()
	}
	if count > 1 {
		c.Name = a.Cast.Numbered(name, 1)
	} else {
		c.Name = a.Cast.FreeName(name)
	}
	c.NPC, c.Extra = true, true
	return c, a.enrol(c)
}

func (a *Action) equip(c *sheet.Character, n NPCs) error {
	for _, given := range []struct {
		ability fury.Ability
		rating  *int
	}{{fury.Driving, n.Driving}, {fury.Shooting, n.Shooting}, {fury.Health, n.Health}} {
		if given.rating == nil {
			continue
		}
		if err := refusal.Range(chat.Format("A %s rating", given.ability), *given.rating, 0, sheet.MaxScore); err != nil {
			return err
		}
		c.Rate(fury.Build{given.ability: *given.rating})
	}
	return cmp.Or(c.SetSkill(n.Skill), a.setVehicle(c, n.Vehicle))
}

// AddRival seats one self-driving NPC, so that there is someone to play against.
// In a chase it runs if a pursuer is waiting for a runner, and otherwise pursues.
func (a *Action) AddRival() error {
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
	if a.Scene.Kind == scene.Chase && a.Scene.Runner() == nil && len(a.Scene.Seats) > 0 {
		rival.Role = scene.Runner
	}
	return a.AddNPCs(rival)
}
