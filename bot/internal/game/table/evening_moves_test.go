package table_test

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

func oneOf[T any](e *evening, items ...T) T { return items[e.rng.IntN(len(items))] }

func (e *evening) oneIn(n int) bool { return e.rng.IntN(n) == 0 }

// perhaps returns nil or one of some values.
func perhaps[T any](e *evening, odds int, items ...T) *T {
	if !e.oneIn(odds) {
		return nil
	}
	return new(oneOf(e, items...))
}

func (e *evening) anyone() chat.User { return oneOf(e, e.people...) }

func (e *evening) gm() chat.User {
	if gms := e.table.ActingGMs(); len(gms) > 0 {
		return chat.User{ID: oneOf(e, gms...), Name: "GM"}
	}
	return e.anyone()
}

func (e *evening) anyCharacter() sheet.Ref {
	if len(e.table.Cast) == 0 {
		return sheet.Ref{}
	}
	return sheet.Ref{ID: oneOf(e, e.table.Cast...).ID}
}

// anyPlayer returns a character and, usually, the person who plays it.
func (e *evening) anyPlayer() (chat.User, sheet.Ref) {
	ref := e.anyCharacter()
	c, user := e.table.Cast.Get(ref.ID), e.gm()
	switch {
	case c == nil || e.oneIn(10):
		user = e.anyone()
	case !c.NPC:
		user = chat.User{ID: c.Owner, Name: c.Name}
	}
	if e.oneIn(3) {
		ref = sheet.Ref{}
	}
	return user, ref
}

// anyName is short, or as long as a name can be and twice that once escaped.
func (e *evening) anyName(long bool) string {
	name := fmt.Sprint("N", e.rng.IntN(1000))
	if long {
		return strings.Repeat("*", sheet.MaxName-len(name)) + name
	}
	return name
}

func (e *evening) anySaves() string {
	return oneOf(e, "", "", "driving", "check", "gm", "2d6+1 vs 8", "20d100 vs 1000")
}

// openScene fills a lobby and starts it. One in ten is as large as can be.
func (e *evening) openScene(kind scene.Kind) {
	players, large := 1+e.rng.IntN(4), e.oneIn(10)
	if large {
		players = 1 + e.rng.IntN(scene.MaxSeats-2)
	}
	for i := range players + 2 {
		e.people = append(e.people, chat.User{ID: chat.UserID(fmt.Sprint(1400000000000000000 + i)), Name: e.anyName(large)})
	}
	settings := scene.Amendment{Name: e.anyName(large), Saves: e.anySaves(), Deadline: oneOf(e, "", "1h"), Pace: oneOf(e, "", "", "", scene.GMPace)}
	if kind != "combat" {
		settings.Stakes, settings.Attacks = oneOf(e, scene.Off, scene.SetbackStakes, scene.CrashStakes, scene.CrashStakes), new(e.oneIn(2))
	}
	if kind == "race" {
		settings.Length = perhaps(e, 2, 4, 6)
	}
	gm, first := e.people[0], table.Joining{}
	if kind == "chase" {
		first.Role = scene.Runner
	}
	e.must(e.try(gm, "open", func(a *table.Action) error {
		return cmp.Or(a.Lobby().OpenScene((&scene.Scene{Kind: kind}).Mode(), settings), a.Lobby().AddNPCs(table.NPCs{Name: "Boss", Style: e.anyStyle(), Joining: table.Joining{Faction: "Gang"}}))
	}))
	e.must(e.try(e.people[1], "join", func(a *table.Action) error { return a.Lobby().Join(first) }))
	for _, user := range e.people[2 : 1+players] {
		_ = e.try(user, "join", func(a *table.Action) error { return a.Lobby().Join(e.anyJoining(large)) })
	}
	for tries := 0; tries < 40 && len(e.table.Scene.Seats) < scene.MaxSeats && (large || e.oneIn(2)); tries++ {
		_ = e.try(gm, "add NPCs", func(a *table.Action) error { return a.Lobby().AddNPCs(e.anyNPCs(large)) })
	}
	// A chase starts only once every runner has a pursuer.
	for kind == "chase" && e.table.Scene.Mode().CheckStart(e.table.Field()) != nil {
		runners := e.table.Scene.Runners()
		last := sheet.Ref{ID: runners[len(runners)-1].Character}
		e.must(e.try(gm, "leave", func(a *table.Action) error { return a.Lobby().Leave(last) }))
	}
	e.must(e.try(gm, "start", func(a *table.Action) error { return a.Lobby().Start() }))
}

func (e *evening) anyStyle() string { return oneOf(e, "steady", "reckless", "cautious", "gm", "gm") }

func (e *evening) anyJoining(large bool) (j table.Joining) {
	if e.oneIn(3) {
		j.With, j.Score = e.anyCharacter(), perhaps(e, 2, 0, 3, 10)
	} else if e.table.Scene.Traits().Runner && e.oneIn(4) {
		j.Role = scene.Runner
	}
	if e.oneIn(3) {
		j.Faction = oneOf(e, "Gang", e.anyName(large))
	}
	return j
}

func (e *evening) anyNPCs(large bool) table.NPCs {
	return table.NPCs{
		Name: e.anyName(large), Style: e.anyStyle(), Count: perhaps(e, 3, 2), Joining: e.anyJoining(large), Vehicle: oneOf(e, "", "tractor", "Rocket 6/6"),
		Driving: perhaps(e, 2, 0, 3, 99), Skill: perhaps(e, 2, 0, 10), Health: perhaps(e, 2, 1, 99), Shooting: perhaps(e, 2, 0, 99),
		Marks: table.Marks{Hidden: perhaps(e, 4, true), Mook: perhaps(e, 4, true)},
	}
}

// anyMove plays one random action, which may well be refused.
func (e *evening) anyMove() {
	user, ref := e.anyPlayer()
	switch n := e.rng.IntN(100); {
	case n < 25:
		e.tapPanels(user)
	case n < 40 && len(e.table.Waits()) > 0:
		if w := oneOf(e, e.table.Waits()...); len(e.table.Answerers(w)) > 0 {
			e.must(e.satisfy(w))
		}
	case n < 43:
		e.moveOn()
	case n < 50:
		move := oneOf(e, race.NoMove, race.NoMove, race.Ram, race.Swerve, race.Dash, race.Push)
		_ = e.seal(user, ref, scene.Order{Spend: oneOf(e, -1, 0, 0, 2, 5, 20), Raise: e.oneIn(4), Move: move, Target: e.anyCharacter().ID, Push: e.rng.IntN(7)})
	case n < 60:
		what, do := e.anyStunt(ref)
		_ = e.try(user, what, do)
	case n < 76:
		what, do := e.anyDeed(ref)
		_ = e.try(user, what, do)
	case n < 91:
		what, do := e.anyGMDeed()
		_ = e.try(oneOf(e, e.gm(), e.gm(), e.gm(), user), what, do)
	case n < 95:
		e.now = e.now.Add(oneOf(e, 50*time.Minute, 2*time.Hour))
		e.must(e.try(chat.User{}, "the clock", func(a *table.Action) error { a.Round().Wake(table.Outage{}, false); return nil }))
	case n < 99:
		e.stepBack()
	default:
		e.must(e.try(user, "forget", func(a *table.Action) error { a.Records().Forget(user.ID); return nil }))
		e.undo = nil
	}
}

func (e *evening) anyDeed(ref sheet.Ref) (string, func(*table.Action) error) {
	target, points := e.anyCharacter(), oneOf(e, -1, 0, 1, 3, 8, 20)
	switch n := e.rng.IntN(26); {
	case n < 7:
		demand := scene.Demand{Save: e.anySaves(), Danger: perhaps(e, 6, 0, 2, 20), Difficulty: perhaps(e, 8, 0, 12)}
		hazard := oneOf(e, "", "oil", strings.Repeat("_", sheet.MaxText))
		return "call", func(a *table.Action) error {
			return a.Mayhem().Call(table.Calling{Character: ref, Target: target, Hazard: hazard, Demand: demand})
		}
	case n < 11:
		return "save", func(a *table.Action) error { return a.Saves().SaveWith(ref, points) }
	case n < 14:
		return "attack", func(a *table.Action) error {
			return a.Mayhem().Attack(table.Attacking{Character: ref, Target: target, Spend: points})
		}
	case n < 15:
		return "push", func(a *table.Action) error { return a.Mayhem().PushOpenly(ref, points) }
	case n < 17:
		return "done", func(a *table.Action) error { return a.Round().Done(ref) }
	case n < 18:
		return "leave", func(a *table.Action) error { return a.Lobby().Leave(ref) }
	case n < 20:
		return "away", func(a *table.Action) error { return a.Orders().Away(ref, perhaps(e, 2, points), 0) }
	case n < 21:
		return "back", func(a *table.Action) error { return a.Orders().Back(ref) }
	case n < 22:
		return "give", func(a *table.Action) error {
			c, err := a.Character(ref)
			err = cmp.Or(err, a.Sheets().Give(ref, e.anyone()))
			if err == nil {
				delete(e.ledger.orders, c.ID)
			}
			return err
		}
	case n < 23:
		return "lower", func(a *table.Action) error { return a.Round().Lower() }
	}
	return "empty a pool", func(a *table.Action) error {
		c, err := a.Character(ref)
		if err != nil {
			return err
		}
		ability := oneOf(e, fury.Driving, fury.Driving, fury.Health)
		return a.Sheets().ChangePool(ref, string(ability), -c.Pool(ability)-oneOf(e, 0, 0, 6), "")
	}
}

// anyStunt braces, leaps, or reaches for the wheel.
func (e *evening) anyStunt(ref sheet.Ref) (string, func(*table.Action) error) {
	target := e.anyCharacter()
	switch e.rng.IntN(4) {
	case 0:
		return "brace", func(a *table.Action) error { return a.Saves().Brace(ref, perhaps(e, 2, 0, 2), false) }
	case 1:
		return "board", func(a *table.Action) error { return a.Mayhem().Leap(ref, target) }
	}
	return "wheel", func(a *table.Action) error { return a.Mayhem().Wheel(ref) }
}

func (e *evening) anyGMDeed() (string, func(*table.Action) error) {
	ref := e.anyCharacter()
	switch n := e.rng.IntN(38); {
	case n < 6:
		return "rule", func(a *table.Action) error {
			return a.Saves().Rule(ref, 0, oneOf(e, table.Pass, table.Fail, table.Veto))
		}
	case n < 9:
		return "resolve", func(a *table.Action) error { return a.Round().Resolve() }
	case n < 11:
		return "next round", func(a *table.Action) error { return a.Round().NextRound() }
	case n < 15:
		return "correct", func(a *table.Action) error {
			return a.Rulings().Set(table.Correction{Character: ref, Crashed: perhaps(e, 1, true, false), Position: perhaps(e, 4, 0, 1, 8), Difficulty: perhaps(e, 6, 2, 30)})
		}
	case n < 17:
		return "join late", func(a *table.Action) error {
			j := e.anyJoining(false)
			j.Character = ref
			return a.Lobby().Join(j)
		}
	case n < 19:
		return "add NPCs", func(a *table.Action) error { return a.Lobby().AddNPCs(e.anyNPCs(false)) }
	case n < 21:
		return "pause", func(a *table.Action) error { return a.Timer().Pause() }
	case n < 24:
		return "resume", func(a *table.Action) error { return a.Timer().Resume() }
	case n < 26:
		return "settings", func(a *table.Action) error {
			return a.Lobby().Configure(scene.Amendment{Stakes: oneOf(e, "", scene.Off, scene.SetbackStakes, scene.CrashStakes), Saves: e.anySaves(), Attacks: perhaps(e, 3, true, false)})
		}
	case n < 27:
		return "add a GM", func(a *table.Action) error { return a.GM().AddGM(e.anyone()) }
	case n < 28:
		return "remove a GM", func(a *table.Action) error { return a.GM().RemoveGM(e.gm()) }
	case n < 29:
		return "delete", func(a *table.Action) error { return a.Roster().Delete(ref) }
	case n < 34:
		hazard := table.Hazard{Who: oneOf(e, "all", "Gang", "Boss"), Demand: scene.Demand{Save: e.anySaves()}, Stakes: oneOf(e, "", scene.SetbackStakes, scene.CrashStakes)}
		return "hazard", func(a *table.Action) error { return a.Rulings().Hazard(hazard) }
	case n < 37:
		return "restyle", func(a *table.Action) error { return a.Lobby().Restyle(ref, e.anyStyle()) }
	}
	return "refresh", func(a *table.Action) error { return a.Lobby().RefreshAll() }
}

func (e *evening) seal(user chat.User, ref sheet.Ref, order scene.Order) error {
	if order.Move != race.Push {
		order.Push = 0
	}
	return e.try(user, fmt.Sprintf("seal %+v", order), func(a *table.Action) error {
		id, own, err := a.Orders().Seal(table.Sealing{Character: ref, Order: order})
		if err == nil {
			e.ledger.orders[id] = sealedBy{user.ID, *own.Order}
		}
		return err
	})
}

// stepBack undoes the last change of the scene under way.
func (e *evening) stepBack() {
	last := len(e.undo) - 1
	if last < 0 || len(e.table.ActingGMs()) == 0 {
		return
	}
	top := e.undo[last]
	e.must(e.try(e.gm(), "undo", func(a *table.Action) error {
		e.ledger.round = top.round
		if top.step.NewEpoch {
			clear(e.ledger.orders)
		}
		return a.Undoer().Undo(top.step)
	}))
	e.undo = e.undo[:last]
}
