package view

import (
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/rules/chase"
	"github.com/jehu/jehu/rules/race"
)

// verdict says who won a scene, and why.
func (p *page) verdict(e *journal.Result) {
	wins := chat.Markup("wins")
	if len(e.Winners) > 1 || e.Ending == journal.LastSide {
		wins = "win"
	}
	win := func(why chat.Markup) {
		p.line("## 🏆 %s %s!", e.Winners, wins)
		p.put(why + tieBreak(e.TieBreak))
	}
	chased := func(fate, why chat.Markup) {
		p.line("## 🚨 %s %s!", e.Runner, fate)
		p.put(why)
	}
	switch e.Ending {
	case journal.Ending(race.Dashed):
		win("By a Dash for the finish.")
	case journal.Ending(race.Finished):
		win("By reaching the end of the Track.")
	case journal.Ending(race.LastRunning):
		win("As the last racer left running.")
	case journal.LastSide:
		win("As the last side left running.")
	case journal.Ending(race.Wipeout):
		p.put("## 💥 Nobody wins")
		p.put("No one is left running.")
	case journal.Ending(chase.SuddenEscape):
		chased("escapes", "By a Sudden Escape: every exchange won, and the Difficulty beaten.")
	case journal.Ending(chase.NoPursuers):
		chased("escapes", "No pursuer is left.")
	case journal.Ending(chase.RunDown):
		chased("is caught", chat.Format("Run down by %s: the Lead is 0.", e.Winners))
	case journal.Ending(chase.RunnerCrashed):
		chased("is caught", "A runner who crashes is caught.")
	case journal.GaveUp:
		chased("is caught", "The runner has left the chase.")
	default:
		p.line("## %s is over", e.Scene)
		p.put("The GM ends it, with no winner.")
	}
}

func tieBreak(by race.TieBreak) chat.Markup {
	switch by {
	case race.ByDistance:
		return " Others did too, but not as far past it."
	case race.ByMargin:
		return " The higher margin breaks the tie."
	case race.BySpeed:
		return " The margins are level, so the higher Speed breaks the tie."
	case race.ByRollOff:
		return " Level on margin and Speed, it goes to the roll-off."
	case race.DeadHeat:
		return " Level on distance, margin and Speed, it is a dead heat."
	}
	return ""
}

func (p *page) standings(e *journal.Result) {
	p.line("**%s**, after %s", e.Scene, chat.Count(e.Rounds, "round", "rounds"))
	for _, s := range e.Standings {
		fate := chat.Format("%s", s.Out)
		switch {
		case s.Place == 0 && s.Out == "" && s.Name == e.Runner:
			p.line("- **%s** · runner", s.Name)
			continue
		case s.Place == 0 && s.Out == "":
			p.line("- **%s** · still on the road", s.Name)
			continue
		case s.Place == 0:
			p.line("- **%s** · %s", s.Name, fate)
			continue
		case s.Place == 1 && e.Ending == journal.Ending(race.Dashed):
			fate = chat.Format("dashed from %d", s.Position)
		case s.Out == "":
			fate = chat.Format("at %d", s.Position)
		default:
			fate += chat.Format(" at %d", s.Position)
		}
		p.line("`%d.` **%s** · %s", s.Place, s.Name, fate)
	}
}
