package view

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/clock"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/rules/chase"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

func (p *page) roundCard(s table.Seen, d detail) {
	sc := s.Scene
	p.line("### %s %s · round %d", emblem(sc.Kind), sc.Name, sc.Round)
	switch sc.Kind {
	case scene.Race:
		p.line("Difficulty **%d** · Dash from %d · finish at %d", sc.Difficulty, sc.DashLine(), sc.Length)
		p.standing(s)
	case scene.Chase:
		p.line("Difficulty **%d** · %s terrain · caught at Lead 0, clear at %d", sc.Difficulty, sc.Terrain, chase.MaxLead)
		p.standing(s)
	case scene.Combat:
		p.sides(s, d)
	}
	if d < essentials && sc.Kind != scene.Combat {
		p.remarks(s, d)
	}
	p.adrenaline(s, d)
	deadlocked := sc.Kind != scene.Combat && !s.Field().Decided() && s.Field().Road().Deadlocked()
	if deadlocked {
		p.line("🧱 **Deadlock:** nobody can reach Difficulty %d. Agree to bring it down with `Lower`, or empty your pool and Push the Limit.", sc.Difficulty)
	}
	if sc.Voting() && d < essentials {
		p.list("🤝 Lowering Difficulty still needs", d.names(s, sc.Undecided()))
	}
	p.progress(s, d)
	p.roundButtons(s, deadlocked)
	p.pings = s.Awaited()
}

func (p *page) closedRound(s table.Seen, d detail) {
	p.line("-# %s %s · round %d is closed", emblem(s.Scene.Kind), s.Scene.Name, s.Scene.Round)
	for _, pool := range s.Scene.Pools {
		p.put(poolLine(pool.Pool, d))
	}
	p.links([]string{s.Scene.Link})
}

func (p *page) sides(s table.Seen, d detail) {
	field := s.Field()
	for _, side := range field.Sides() {
		if d < essentials {
			p.line("**%s**", d.name(side))
		}
		for _, seat := range s.Scene.Where(func(o *scene.Seat) bool { return o.Running() && field.Side(o) == side }) {
			c := field.Who(seat)
			ride := chat.Format("Driving %d", c.Pool(fury.Driving))
			if !seat.Drives() {
				ride = chat.Format("with %s", d.name(s.Cast.Get(seat.With).Name))
			}
			var remarks []chat.Markup
			if c.Penalty() > 0 && d < essentials {
				remarks = append(remarks, "hurt")
			}
			if seat.Absent() && d < essentials {
				remarks = append(remarks, "away")
			}
			p.line("- %s · Health %s · %s%s", d.name(c.Name), chat.Number(c.Pool(fury.Health)), ride, aside(remarks))
		}
	}
	if d < essentials {
		p.list("💥 Out:", d.names(s, s.Scene.Where(func(o *scene.Seat) bool { return !o.Running() })))
	}
	p.gap()
}

// remarks adds what the track has no column for.
func (p *page) remarks(s table.Seen, d detail) {
	those := func(keep func(*scene.Seat) bool) []string {
		return d.names(s, s.Scene.Where(func(o *scene.Seat) bool { return o.Running() && keep(o) }))
	}
	for _, driver := range s.Scene.Where((*scene.Seat).Racing) {
		p.list(chat.Format("Riding with %s:", d.name(s.Cast.Get(driver.Character).Name)), those(func(o *scene.Seat) bool { return o.With == driver.Character }))
	}
	p.list("🩹 Hurt, +1 Difficulty:", those(func(o *scene.Seat) bool { return s.Cast.Get(o.Character).Penalty() > 0 }))
	p.list("🔫 Attacked, +1 Difficulty:", those(func(o *scene.Seat) bool { return o.Attacked && o.Drives() }))
	p.list("🚧 Facing a setback:", those(func(o *scene.Seat) bool { return o.SetBack }))
	p.list("💤 Away:", those((*scene.Seat).Absent))
}

func (p *page) adrenaline(s table.Seen, d detail) {
	if d == essentials {
		return
	}
	if d == everything && len(s.Scene.Pools) > 0 {
		p.put("-# Adrenaline: each double is a `Call` that forces a save.")
	}
	for _, pool := range s.Scene.Pools {
		line := poolLine(pool.Pool, d)
		switch {
		case pool.Left == pool.Doubles:
		case pool.Doubles == 1:
			line += ", spent"
		case pool.Left == 0:
			line += ", all spent"
		default:
			line += chat.Format(", %d left", pool.Left)
		}
		p.put(line)
	}
	p.links([]string{s.Scene.Link})
}

// poolLine shows adrenaline dice in order, with each double in bold.
func poolLine(pool journal.Pool, d detail) chat.Markup {
	return chat.Format("🎲 %s: %s", d.name(pool.Name), poolDice(pool, d))
}

func poolDice(pool journal.Pool, d detail) chat.Markup {
	var faces []chat.Markup
	for rest := slices.Sorted(slices.Values(pool.Dice)); len(rest) > 0 && d < noFaces; rest = rest[1:] {
		if len(rest) > 1 && rest[0] == rest[1] {
			faces, rest = append(faces, chat.Format("**%[1]d %[1]d**", rest[0])), rest[1:]
		} else {
			faces = append(faces, chat.Format("%d", rest[0]))
		}
	}
	if len(faces) > 0 {
		faces = append(faces, "· ")
	}
	if pool.Doubles == 0 {
		return join(faces, " ") + "no doubles"
	}
	return join(faces, " ") + chat.Count(pool.Doubles, "double", "doubles")
}

// progress says who has sealed, who is awaited, and until when.
func (p *page) progress(s table.Seen, d detail) {
	if d < essentials {
		p.list("🔒 Sealed:", d.names(s, s.Scene.Where(func(o *scene.Seat) bool { return slices.Contains(s.Sealed, o.Character) })))
		p.needs(s, d)
	}
	switch awaited := s.Awaited(); {
	case len(awaited) == 0 && len(s.Masters()) == 0 && s.Clock.Paused == "":
		p.put("⏳ This needs a GM, and the table has none. Anyone can take that on with `/gm claim`.")
	case s.Scene.Idle:
		p.line("⏳ No player has anything to do. %s", ifAny(awaited, "%s: press `Next round` to go on."))
	case len(awaited) > 0:
		p.line("⏳ Waiting for %s", awaited)
	}
	switch c := s.Clock; {
	case c.Paused != "" && s.Scene.Deadline != 0:
		p.line("⏸️ Paused, with %s left.", chat.Markup(clock.Words(c.Left)))
	case c.Paused != "":
		p.put("⏸️ Paused. The round won't end until it resumes.")
	case !c.Due.IsZero():
		p.line("Ends %s, or as soon as everyone is in.", c.Due)
	}
}

// needs says what the round waits for, besides orders.
func (p *page) needs(s table.Seen, d detail) {
	waits := s.Waits()
	those := func(need scene.Need, keep func(*scene.Seat) bool) []string {
		return d.names(s, s.Scene.Where(func(o *scene.Seat) bool { return keep(o) && slices.Contains(waits, scene.Wait{Seat: o, Need: need}) }))
	}
	running := (*scene.Seat).Running
	p.list("⚠️ Must save:", those(scene.NeedSave, running))
	p.list("⚖️ Saves for the GM to `Rule` on:", those(scene.NeedRuling, running))
	if d == everything {
		p.list("👉 Yet to act, or to press `Done`:", those(scene.NeedAction, running))
	}
	p.list("💥 Out, but may still `Call` or press `Done`:", those(scene.NeedAction, func(o *scene.Seat) bool { return !o.Running() }))
}

func ifAny(users []chat.UserID, format string) chat.Markup {
	if len(users) == 0 {
		return ""
	}
	return chat.Format(format, users)
}

func (p *page) roundButtons(s table.Seen, deadlocked bool) {
	sc, field := s.Scene, s.Field()
	some := func(is func(*scene.Seat) bool) bool { return slices.ContainsFunc(sc.Seats, is) }
	// Buttons come and go with the settings rather than with each tap, so that
	// they stay put under a thumb.
	var buttons []chat.Button
	for _, b := range []struct {
		label string
		style chat.Style
		verb  button.Verb
		shown bool
	}{
		{"Order", chat.Blue, button.Order, sc.Kind != scene.Combat},
		{"Call", chat.Red, button.Call, sc.Stakes != scene.Off},
		{"Attack", chat.Red, button.Attack, sc.Attacks},
		{"Done", chat.Grey, button.Done, sc.Kind == scene.Combat || sc.Stakes != scene.Off || (sc.Attacks && some(func(o *scene.Seat) bool { return !o.Drives() }))},
		{"Nudge", chat.Grey, button.Nudge, !sc.Idle},
		{"Next round", chat.Green, button.Next, sc.Idle},
		{"Save", chat.Green, button.Save, slices.ContainsFunc(sc.Saves, func(o *scene.Save) bool { return o.Kind != journal.ByWord })},
		{"Rule", chat.Grey, button.Rule, len(sc.Saves) > 0},
		{"Push", chat.Grey, button.Push, sc.Kind == scene.Combat && some(func(o *scene.Seat) bool { return !o.Auto() && field.CheckPusher(o) == nil })},
		{"Lower", chat.Grey, button.Lower, sc.Difficulty > race.MinDifficulty && (deadlocked || sc.Voting() || sc.Difficulty > fury.StandardDifficulty)},
	} {
		if b.shown {
			buttons = append(buttons, key(b.label, b.style, inRound(s, b.verb)))
		}
	}
	p.buttons(buttons...)
}

// Status is the viewer's own part in the scene, to go with a card that is posted again.
func Status(s table.Seen) []chat.Message {
	var p page
	p.put("The card is back at the bottom of the channel.")
	for _, seat := range s.MySeats() {
		c, own := s.Cast.Get(seat.Character), s.Own[seat.Character]
		if own.Order != nil {
			p.sealed(s, c.ID, own)
		}
		if own.Standing != nil {
			p.line("💤 **%s** spends %d each round while away.", c.Name, *own.Standing)
		}
		if n := s.Scene.Doubles(seat); n > 0 {
			p.line("🎲 **%s** has %s to call.", c.Name, chat.Count(n, "double", "doubles"))
		}
	}
	return p.messages()
}
