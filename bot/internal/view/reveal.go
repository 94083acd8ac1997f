package view

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/rules/race"
)

// reveal tells a round of a race or a chase, up to its track.
func (p *page) reveal(e *journal.Reveal) {
	p.line("## Round %d · %s", e.Round, e.Scene)
	if raises := e.Raised - e.Difficulty; raises > 0 {
		p.line("Difficulty %d + %s = **%d**", e.Difficulty, chat.Count(raises, "Raise", "Raises"), e.Raised)
	} else {
		p.line("Difficulty **%d**", e.Difficulty)
	}
	for _, r := range e.Racers {
		p.gap()
		p.racer(e, r)
	}
	p.gap()
	for _, c := range e.Collisions {
		p.collision(e, c)
	}
	for _, off := range e.RollOffs {
		var rolls []chat.Markup
		for i := range min(len(off.Names), len(off.Dice)) {
			rolls = append(rolls, chat.Format("%s 🎲 %d", off.Names[i], off.Dice[i]))
		}
		p.put("Level on margin and Speed, so a roll-off: " + join(rolls, ", "))
	}
	if e.Swerved && e.Type == journal.TypeReveal {
		p.put("🌀 A Swerve doubles every move this round.")
	}
	p.wounds(e.Wounds)
	p.recap(e.Saves)
	wipeout := !slices.ContainsFunc(e.Racers, func(r journal.Racer) bool { return !r.Crashed })
	switch failed := e.Raised - e.NextDifficulty; {
	case len(e.Winners) > 0 || wipeout || e.Raised == e.Difficulty:
	case failed > 0:
		p.line("📉 %s failed, so Difficulty falls to **%d** for the next round.", chat.Count(failed, "raiser", "raisers"), e.NextDifficulty)
	default:
		p.line("📈 No raiser failed, so Difficulty stays at **%d** for the next round.", e.NextDifficulty)
	}
}

func kindOf(e *journal.Reveal) scene.Kind {
	if e.Type == journal.TypeChase {
		return scene.Chase
	}
	return scene.Race
}

func (p *page) racer(e *journal.Reveal, r journal.Racer) {
	sign := mark(r.Margin >= 0 && (!r.Runner || !e.FailedEscape))
	if r.Crashed {
		sign = "💥"
	}
	var who, against []chat.Markup
	for _, remark := range []struct {
		list *[]chat.Markup
		is   bool
		text chat.Markup
	}{
		{&who, r.Runner, "runner"}, {&who, r.Defaulted, "no order"}, {&who, r.Away, "away"},
		{&against, r.Move == race.Dash, "+1 " + table.MoveName(kindOf(e), race.Dash)}, {&against, r.Hurt, "+1 hurt"}, {&against, r.Attacked, "+1 attacked"},
	} {
		if remark.is {
			*remark.list = append(*remark.list, remark.text)
		}
	}
	if r.Move == race.Push {
		p.line("%s **%s**%s pushes the limit: 🎲 **%d** vs %d", sign, r.Name, aside(who), r.Die, r.Push)
	} else {
		p.line("%s **%s**%s %s: 🎲 %d + %d = **%d** vs %d%s, margin %s", sign, r.Name, aside(who), deeds(e, r), r.Die, r.Spend, r.Die+r.Spend, r.Against, aside(against), chat.Signed(r.Margin))
	}
	if r.Narration != "" {
		p.line("> %s", r.Narration)
	} else if r.Raise || r.Move == race.Swerve {
		p.line("> *%s, tell us how that looks.*", r.Name)
	}
	if outcome := outcomeOf(e, r); outcome != "" {
		p.put("↳ " + outcome)
	}
}

func deeds(e *journal.Reveal, r journal.Racer) []chat.Markup {
	deeds := []chat.Markup{chat.Format("spends %d", r.Spend)}
	if r.Raise {
		deeds = append(deeds, "raises")
	}
	switch {
	case r.Move == race.Swerve:
		deeds = append(deeds, chat.Format("swerves for %d more", race.SwerveFee))
	case r.Move == race.Ram:
		deeds = append(deeds, chat.Format("rams %s", r.Target))
	case r.Move == race.Dash && kindOf(e) == scene.Chase:
		deeds = append(deeds, "tries a Sudden Escape")
	case r.Move == race.Dash:
		deeds = append(deeds, "dashes for the finish")
	}
	return deeds
}

func outcomeOf(e *journal.Reveal, r journal.Racer) chat.Markup {
	var parts []chat.Markup
	if r.Move == race.Push && !r.Crashed {
		parts = append(parts, chat.Format("refreshes **%d** Driving", r.Refresh))
	}
	switch {
	case r.Runner && e.FailedEscape:
		parts = append(parts, "the escape is cut off, and counts as a failed roll")
	case r.Runner && r.Move == race.Dash:
		parts = append(parts, "**gets clean away**")
	case r.Runner:
	case kindOf(e) == scene.Chase:
		parts = append(parts, leadChange(r))
	case r.Move == race.Dash && !r.Crashed:
		parts = append(parts, "**first across the line**")
	case !r.Crashed || r.To != r.From:
		parts = append(parts, trackChange(r))
	}
	switch r.Crash {
	case race.FailedDash:
		parts = append(parts, "the Dash fails: **crashes**")
	case race.BeatenDash:
		parts = append(parts, "beaten to the line: **crashes**")
	case race.FailedPush:
		parts = append(parts, "spins out and **crashes**")
	case race.Rammed:
		parts = append(parts, "**crashes** in the collision")
	}
	return join(parts, "; ")
}

// workings shows how a move adds up, given what its first two parts are for.
func workings(r journal.Racer, step, bonus chat.Markup) (parts []chat.Markup) {
	for _, part := range []struct {
		n   int
		why chat.Markup
	}{{r.Step, step}, {r.Bonus, bonus}, {r.Rammed, "Ram"}} {
		if part.n != 0 {
			parts = append(parts, chat.Signed(part.n)+" "+part.why)
		}
	}
	if r.Doubled && len(parts) > 0 {
		parts = append(parts, "×2 Swerve")
	}
	if r.Setback != 0 {
		parts = append(parts, chat.Signed(r.Setback)+" setback")
	}
	return parts
}

func trackChange(r journal.Racer) chat.Markup {
	parts := workings(r, "success", "best margin")
	if len(parts) == 1 && r.Step != 0 {
		parts = nil
	}
	switch {
	case r.To > r.From:
		return chat.Format("moves %d, to **%d**%s", r.To-r.From, r.To, aside(parts))
	case r.To < r.From:
		return chat.Format("falls back %d, to **%d**%s", r.From-r.To, r.To, aside(parts))
	}
	return chat.Format("stays at **%d**%s", r.To, aside(parts))
}

func leadChange(r journal.Racer) chat.Markup {
	step := chat.Markup("on margin")
	switch {
	case r.Step > 1:
		step = "only the runner succeeds"
	case r.Step < -1:
		step = "only the pursuer succeeds"
	}
	change := chat.Format("Lead %d → **%d**%s", r.From, r.To, aside(workings(r, step, "better vehicle")))
	if r.Dropped {
		change += ": loses the trail, and **drops out**"
	}
	return change
}

func (p *page) collision(e *journal.Reveal, c journal.Collision) {
	what := chat.Format("**%s** rams **%s**", c.Rammer, c.Target)
	if c.Mutual {
		what = chat.Format("**%s** and **%s** ram each other", c.Rammer, c.Target)
	}
	loss := chat.Markup("has the lower margin, and loses a space")
	if kindOf(e) == scene.Chase {
		loss = "loses the exchange, and 1 more Lead with it"
	}
	switch {
	case c.Missed:
		p.line("💢 %s, and misses: no Ram catches a driver who dashes or pushes.", what)
	case c.Loser == "":
		p.line("💢 %s. The margins are equal, so it is only paint.", what)
	case c.Crashed:
		p.line("💢 %s. %s %s. On a failed roll, that is a crash.", what, c.Loser, loss)
	case c.Spared:
		p.line("💢 %s. %s %s, but is spared a crash for having given no order.", what, c.Loser, loss)
	default:
		p.line("💢 %s. %s %s.", what, c.Loser, loss)
	}
}

func (p *page) wounds(wounds []journal.Wound) {
	for _, w := range wounds {
		p.line("🩸 **%s** loses 🎲 %d + %d Speed = %d Health, and has **%s**.%s", w.Name, w.Die, w.Modifier, w.Damage, chat.Number(w.Health), table.HarmWords(w.Health, w.NPC))
	}
}

// recap gathers the round's saves, a line for each target.
func (p *page) recap(saves []journal.Recap) {
	var targets []string
	for _, save := range saves {
		if !slices.Contains(targets, save.Target) {
			targets = append(targets, save.Target)
		}
	}
	for _, target := range targets {
		var passed, partial int
		var parts []chat.Markup
		for _, save := range saves {
			switch {
			case save.Target != target:
			case save.Partial:
				partial++
			case save.Passed:
				passed++
			default:
				parts = append(parts, chat.Format("failed the save that %s called, and %s", save.Caller, costWords(save.Cost)))
			}
		}
		if partial > 0 {
			parts = slices.Insert(parts, 0, chat.Format("passed %s at a cost", chat.Count(partial, "save", "saves")))
		}
		if passed > 0 {
			parts = slices.Insert(parts, 0, chat.Format("passed %s", chat.Count(passed, "save", "saves")))
		}
		p.line("⚠️ **%s** %s.", target, join(parts, "; "))
	}
}

func costWords(cost journal.Cost) chat.Markup {
	switch cost {
	case journal.SetBack:
		return "took a setback"
	case journal.Thrown:
		return "was thrown out"
	}
	return "crashed"
}
