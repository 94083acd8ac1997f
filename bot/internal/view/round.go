package view

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

func (p *page) roundCard(s table.Seen, d detail) {
	sc := s.Scene
	p.line("card.heading", emblem(s), sc.Name, sc.Round)
	lookOf(s).WriteField(SceneWriter{s, p, d})
	p.list("card.fallen", d.names(s, sc.Where(fallen)))
	p.adrenaline(s, d)
	p.put(words.If(sc.Holding && d < essentials && !s.Field().Decided(), "card.npcs_hold"))
	p.put(words.If(s.Field().Decided(), "card.decided"))
	// Whether a hidden NPC could still succeed is a secret.
	masked := func(o *scene.Seat) bool { return s.Field().Who(o).Masked }
	deadlocked := sc.HasOrders() && !s.Field().Decided() && !slices.ContainsFunc(sc.Drivers(), masked) && s.Field().Road().Deadlocked()
	aces := sc.WaitingAces()
	switch {
	case deadlocked:
		p.line("card.deadlock", sc.Difficulty)
	case len(aces) > 0 && d < essentials && !s.Field().Decided():
		p.put(words.Sentences(words.Say("card.stand_off", d.names(s, aces)), words.If(sc.Difficulty > race.MinDifficulty, "card.stand_off_lower")))
	}
	if sc.Voting() && d < essentials {
		p.list("card.lowering", d.names(s, sc.Undecided()))
	}
	p.progress(s, d)
	p.roundButtons(s, deadlocked || len(aces) > 0)
	p.pings = s.Awaited()
}

func fallen(seat *scene.Seat) bool { return seat.Fallen && seat.Running() }

func (p *page) closedRound(s table.Seen, d detail) {
	p.line("card.closed", emblem(s), s.Scene.Name, s.Scene.Round)
	for _, pool := range s.Scene.Pools {
		p.put(poolLine(d.pool(s, pool.Pool), d))
	}
}

// road draws the track, and lists who rides with whom, who has a penalty and who is away.
func (p *page) road(s table.Seen, d detail) {
	p.currentTrack(s)
	if d == essentials {
		return
	}
	those := func(keep func(*scene.Seat) bool) []string {
		return d.names(s, s.Scene.Where(func(o *scene.Seat) bool { return o.Running() && keep(o) }))
	}
	for _, driver := range s.Scene.Where((*scene.Seat).Racing) {
		riders := those(func(o *scene.Seat) bool { return o.With == driver.Character })
		p.put(words.If(len(riders) > 0, "card.riders", d.seated(s, s.Cast.Get(driver.Character).Name), riders))
	}
	p.list("card.hurt", those(func(o *scene.Seat) bool { return s.Cast.Get(o.Character).Penalty() > 0 }))
	p.list("card.attacked", those(func(o *scene.Seat) bool { return o.Attacked && o.Drives() }))
	p.list("card.setback", those(func(o *scene.Seat) bool { return o.SetBack }))
	p.list("card.away", those((*scene.Seat).Absent))
}

func (p *page) adrenaline(s table.Seen, d detail) {
	if d == essentials {
		return
	}
	if d == everything && len(s.Scene.Pools) > 0 {
		p.line("card.adrenaline")
	}
	for _, pool := range s.Scene.Pools {
		if len(s.Scene.Seats) > busyScene && pool.Doubles == 0 {
			continue // its dice are shown once the round is closed
		}
		var left words.Phrase
		switch pool.Left {
		case pool.Doubles:
		case 0:
			left = words.Say("card.spent", pool.Doubles)
		default:
			left = words.Say("card.left", pool.Left)
		}
		p.put(words.Commas(poolLine(d.pool(s, pool.Pool), d), left))
	}
}

// pool shortens the name of a pool, which is a participant's or a side's.
func (d detail) pool(s table.Seen, pool journal.Pool) journal.Pool {
	pool.Name = d.name(pool.Name, slices.Concat(s.Field().Names(s.Scene.Seats), s.Field().SideNames())...)
	return pool
}

// poolLine shows adrenaline dice in order, with each double in bold.
func poolLine(pool journal.Pool, d detail) words.Phrase {
	return words.Say("card.pool", pool, poolDice(pool, d))
}

func poolDice(pool journal.Pool, d detail) words.Phrase {
	var faces []words.Phrase
	for rest := slices.Sorted(slices.Values(pool.Dice)); len(rest) > 0 && d < noFaces; rest = rest[1:] {
		if len(rest) > 1 && rest[0] == rest[1] {
			faces, rest = append(faces, words.Say("card.double", rest[0])), rest[1:]
		} else {
			faces = append(faces, words.Number(rest[0]))
		}
	}
	if pool.Doubles == 0 {
		return words.Dots(words.Sentences(faces...), words.Say("card.no_doubles"))
	}
	return words.Dots(words.Sentences(faces...), doubles(pool.Doubles))
}

// progress says who has sealed, who is awaited, and until when.
func (p *page) progress(s table.Seen, d detail) {
	if d < essentials {
		p.list("card.sealed", d.names(s, s.Scene.Where(func(o *scene.Seat) bool { return slices.Contains(s.Sealed, o.Character) })))
		p.needs(s, d)
	}
	switch awaited := s.Awaited(); {
	case len(awaited) == 0 && len(s.ActingGMs()) == 0 && s.Clock.Paused == "":
		p.line("card.needs_gm")
	case s.Scene.Between:
		p.put(words.Sentences(words.Say("card.between"), words.If(len(awaited) > 0, "card.press_next", awaited)))
	case s.Scene.Idle:
		p.put(words.Sentences(words.Say("card.idle"), words.If(len(awaited) > 0, "card.press_next", awaited)))
	case len(awaited) > 0:
		p.line("card.waiting", awaited)
	}
	p.deadline(s)
}

func (p *page) deadline(s table.Seen) {
	switch c := s.Clock; {
	case c.Paused != "" && s.Scene.Deadline != 0:
		p.line("card.paused_with", c.Left)
	case c.Paused != "":
		p.line("card.paused")
	case !c.Due.IsZero():
		p.line("card.ends", c.Due)
	}
}

// needs says what the round waits for, besides orders.
func (p *page) needs(s table.Seen, d detail) {
	waits := s.Waits()
	those := func(need scene.Need, keep func(*scene.Seat) bool) []string {
		return d.names(s, s.Scene.Where(func(o *scene.Seat) bool { return keep(o) && slices.Contains(waits, scene.Wait{Seat: o, Need: need}) }))
	}
	running := (*scene.Seat).Running
	p.list("card.must_save", those(scene.NeedSave, running))
	p.list("card.rulings", those(scene.NeedRuling, running))
	if d == everything {
		p.list("card.yet_to_act", those(scene.NeedAction, running))
	}
	p.list("card.last_calls", those(scene.NeedAction, func(o *scene.Seat) bool { return !o.Running() }))
}

// roundButtons adds those of a round's card. If the scene is stuck, Lower is among them
// at any Difficulty that can fall.
func (p *page) roundButtons(s table.Seen, stuck bool) {
	sc, field := s.Scene, s.Field()
	some := func(is func(*scene.Seat) bool) bool { return slices.ContainsFunc(sc.Seats, is) }
	// Buttons come and go with the round rather than with each tap, so that they
	// stay put under a thumb.
	open := !sc.Between && !field.Decided()
	person := func(o *scene.Seat) bool { return !o.Auto() && o.Running() }
	doubles := func(o *scene.Seat) bool { return !o.Auto() && sc.PoolOf(o) != nil && sc.PoolOf(o).Doubles > 0 }
	passes := func(o *scene.Seat) bool {
		return (doubles(o) || (sc.Attacks && person(o))) && (!field.GivesOrders(o) || o.Owed) || slices.Contains(s.Waits(), scene.Wait{Seat: o, Need: scene.NeedAction})
	}
	answerable := slices.ContainsFunc(sc.Saves, func(o *scene.Save) bool { return o.Kind != journal.ByWord })
	pusher := func(o *scene.Seat) bool { return !o.Auto() && field.CheckPusher(o) == nil }
	lowerable := sc.Difficulty > race.MinDifficulty && (stuck || sc.Voting() || sc.Difficulty > fury.StandardDifficulty)
	p.buttonsThatApply(
		optional{sc.HasOrders() && open, "button.order", chat.Blue, inRound(s, button.Order)},
		optional{some(doubles), "button.call", chat.Red, inRound(s, button.Call)},
		optional{sc.Attacks && open && some(person), "button.attack", chat.Red, inRound(s, button.Attack)},
		optional{!sc.Between && some(passes), "button.done", chat.Grey, inRound(s, button.Done)},
		optional{some(fallen), "button.wheel", chat.Blue, inRound(s, button.Wheel)},
		optional{!sc.Idle, "button.nudge", chat.Grey, inRound(s, button.Nudge)},
		optional{sc.Idle, "button.next_round", chat.Green, inRound(s, button.Next)},
		optional{answerable, "button.save", chat.Green, inRound(s, button.Save)},
		optional{len(sc.Saves) > 0, "button.rule", chat.Grey, inRound(s, button.Rule)},
		optional{sc.PushesOpenly() && open && some(pusher), "button.push", chat.Grey, inRound(s, button.Push)},
		optional{open && lowerable, "button.lower", chat.Grey, inRound(s, button.Lower)},
	)
}

// Status is the viewer's own part in the scene, to go with a card that is posted again.
func Status(l *lang.Language, s table.Seen) []chat.Message {
	p := page{lang: l}
	p.line("status.reposted")
	for _, seat := range s.MySeats() {
		c, own := s.Cast.Get(seat.Character), s.Own[seat.Character]
		if own.Order != nil {
			p.sealed(s, c.ID, own, s.Epoch)
		}
		if own.Standing != nil {
			p.line("status.standing", c.Name, *own.Standing)
		}
		if own.Brace != nil {
			p.put(table.BraceWords(c.Name, *own.Brace))
		}
		if n := s.Scene.Doubles(seat); n > 0 {
			p.line("status.doubles", c.Name, doubles(n))
		}
	}
	// The card has this button only when the Difficulty is plainly in the way.
	if s.Scene.Underway() && s.Scene.HasOrders() && s.Scene.Difficulty > race.MinDifficulty && len(s.MySeats()) > 0 {
		p.buttons(labelled("button.lower", chat.Grey, inRound(s, button.Lower)))
	}
	return p.messages()
}

func doubles(n int) words.Phrase { return words.Say("count.doubles", n) }
