package view

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/race"
)

// reveal tells a round of a scene with orders.
func (p *page) reveal(e *journal.Reveal) {
	_, look := revealedBy(e)
	p.line("reveal.heading", e.Round, e.Scene)
	if raises := e.Raised - e.Difficulty; raises > 0 {
		p.line("reveal.raised", e.Difficulty, raises, e.Raised)
	} else {
		p.line("reveal.difficulty", e.Difficulty)
	}
	for _, r := range e.Racers {
		p.gap()
		p.put(racer(e, r))
	}
	p.gap()
	for _, c := range e.Collisions {
		p.put(collision(c, look))
	}
	for _, off := range e.RollOffs {
		var rolls []words.Phrase
		for i := range min(len(off.Names), len(off.Dice)) {
			rolls = append(rolls, words.Say("reveal.roll_off_die", off.Names[i], off.Dice[i]))
		}
		p.line("reveal.roll_off", words.Commas(rolls...))
	}
	p.put(words.Lines(look.Footnote(e), wounds(e.Wounds)))
	wipeout := !slices.ContainsFunc(e.Racers, func(r journal.Racer) bool { return !r.Crashed })
	switch failed := e.Raised - e.NextDifficulty; {
	case len(e.Winners) > 0 || wipeout || e.Raised == e.Difficulty:
	case failed > 0:
		p.line("reveal.raisers_failed", failed, e.NextDifficulty)
	default:
		p.line("reveal.raises_hold", e.NextDifficulty)
	}
}

// racer tells one driver's round: the roll, their narration, and what came of it.
func racer(e *journal.Reveal, r journal.Racer) words.Phrase {
	_, look := revealedBy(e)
	narration := narrated(r.Narration)
	if r.Narration == "" && !r.Auto && (r.Raise || r.Move == race.Swerve) {
		narration = words.Say("reveal.unnarrated", r.Name)
	}
	refresh := words.If(r.Move == race.Push && !r.Crashed, "reveal.refreshes", figure(r.Refresh, r.Sheet))
	outcome := words.Semicolons(refresh, look.Moved(e, r), words.Say(crashCauses[r.Crash]))
	return words.Lines(racersRoll(e, r), narration, follows(outcome))
}

var crashCauses = map[race.Crash]words.Key{
	race.FailedDash: "reveal.failed_dash",
	race.BeatenDash: "reveal.beaten_dash",
	race.FailedPush: "reveal.failed_push",
	race.Rammed:     "reveal.rammed_out",
}

func racersRoll(e *journal.Reveal, r journal.Racer) words.Phrase {
	traits, look := revealedBy(e)
	sign := words.Literal("❌")
	switch {
	case r.Crashed:
		sign = words.Literal("💥")
	case r.Margin >= 0 && !e.CutOff(r):
		sign = words.Literal("✅")
	}
	who := words.Aside(
		words.If(r.Runner, "chase.runner"), words.If(r.Follows != "", "chase.follows", r.Follows),
		words.If(r.Defaulted, "reveal.no_order"), words.If(r.Away, "reveal.away"))
	var move words.Phrase
	switch r.Move {
	case race.Push:
		return words.Say("reveal.push", sign, r.Name, who, r.Die, r.Push)
	case race.Swerve:
		move = words.Say("reveal.swerves", race.SwerveFee)
	case race.Ram:
		move = words.Say("reveal.rams", r.Target)
	case race.Dash:
		move = look.Dashes()
	}
	deeds := words.And(words.Say("reveal.spends", r.Spend), words.If(r.Raise, "reveal.raises"), move)
	modifiers := words.Aside(
		words.If(r.Move == race.Dash, "reveal.for_dash", traits.Dash), words.If(r.Hurt, "penalty.hurt"),
		words.If(r.Attacked, "penalty.attacked"), featureUnder(e, r))
	against := words.Say("reveal.against", r.Against, modifiers)
	return words.Say("reveal.roll", sign, r.Name, who, deeds, r.Die, r.Spend, r.Die+r.Spend, against, words.Signed(r.Margin))
}

func featureUnder(e *journal.Reveal, r journal.Racer) words.Phrase {
	at := slices.IndexFunc(e.Features, func(f journal.Feature) bool { return f.Space == r.From })
	if at < 0 {
		return words.Phrase{}
	}
	return feature(scene.Feature(e.Features[at]))
}

func feature(f scene.Feature) words.Phrase {
	return words.If(f.Change != 0, "penalty.feature", words.Signed(f.Change), f.Name)
}

// follows sets off what came of the line above, if anything did.
func follows(outcome words.Phrase) words.Phrase {
	return words.If(!outcome.IsZero(), "line.follows", outcome)
}

// MoveParts shows how a move adds up. The keys say what its Step and its Bonus are for.
func MoveParts(r journal.Racer, step, bonus words.Key) []words.Phrase {
	part := func(n int, why words.Key) words.Phrase { return words.If(n != 0, why, words.Signed(n)) }
	doubled := r.Doubled && (r.Step != 0 || r.Bonus != 0 || r.Rammed != 0)
	return slices.DeleteFunc([]words.Phrase{
		part(r.Step, step), part(r.Bonus, bonus), part(r.Rammed, "reveal.for_ram"), words.If(doubled, "reveal.for_swerve"), part(r.Setback, "reveal.for_setback"),
	}, words.Phrase.IsZero)
}

func collision(c journal.Collision, look RoadLook) words.Phrase {
	what := words.Say("collision.rams", c.Rammer, c.Target)
	if c.Mutual {
		what = words.Say("collision.mutual", c.Rammer, c.Target)
	}
	switch loss := look.Rammed(c.Loser); {
	case c.Missed:
		return words.Say("collision.missed", what)
	case c.Loser == "":
		return words.Say("collision.level", what)
	case c.Crashed:
		return words.Say("collision.crash", what, loss)
	case c.Spared:
		return words.Say("collision.spared", what, loss)
	default:
		return words.Say("collision.loss", what, loss)
	}
}

func wounds(all []journal.Wound) words.Phrase {
	var lines []words.Phrase
	for _, w := range all {
		lost := words.Say("event.crash_damage", w.Name, w.Die, w.Modifier, w.Damage, words.Number(w.Health))
		if w.Sheet == journal.Withheld {
			lost = words.Say("event.hidden_damage", w.Name, w.Die, w.Modifier, w.Damage)
		}
		lines = append(lines, words.Sentences(lost, harmAfter(w)))
	}
	return words.Lines(lines...)
}
