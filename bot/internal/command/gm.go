package command

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/view"
)

func gmCommand() command {
	claim := plainAction((*table.Action).Claim)
	seated := seatsWhere(func(table.Seen, *scene.Seat) bool { return true })
	saving := seatsWhere(func(s table.Seen, seat *scene.Seat) bool { return len(s.Scene.SavesOf(seat)) > 0 })
	return command{
		name: "gm", about: "Run the table",
		subs: []command{
			sub("claim", "Become this table's GM", claim),
			sub("add", "Add a co-GM", changeGMs((*table.Action).AddGM), user("user", "Who")),
			sub("remove", "Remove a GM", changeGMs((*table.Action).RemoveGM), user("user", "Who, if not you")),
			sub("resolve", "Reveal now, with defaults for the missing", plainAction((*table.Action).Resolve)),
			sub("pause", "Stop the clock, and hold the reveal", plainAction((*table.Action).Pause)),
			sub("resume", "End a pause", plainAction((*table.Action).Resume)),
			sub("extend", "Give this round more time", extend, text("by", "How much, such as 12h").required()),
			sub("undo", "Take back the last public change", undo),
			sub("set", "Correct a position, a crash or the Difficulty", correct,
				text("character", "Whose position or crash").suggesting(seated), integer("position", "A racer's position, or a pursuer's Lead"),
				boolean("crashed", "Crash them, or put them back in"), integer("difficulty", "The Difficulty")),
			sub("rule", "Pass, fail or veto an open save", rule,
				text("ruling", "Leave it out to see the open saves").oneOf("pass", "fail", "veto"), text("target", "Whose save").suggesting(saving)),
			sub("ask", "Post a Roll button, with your dice or Difficulty locked in", askToRoll,
				text("who", "Mentions or characters, with commas. Leave it out for anyone").suggesting(orTyped(charactersWhere(func(c *sheet.Character) bool { return !c.NPC }))),
				reason(), integer("danger", "A check's Danger dice"), integer("action", "A check's extra Action dice"), text("tracker", "A tracker that the check counts towards").suggesting(trackers),
				text("ability", "Ask for a test of this, not a check").suggesting(abilities()), integer("difficulty", "The test's Difficulty (usually 4)")),
		},
		buttons: map[button.Verb]handler{button.Claim: claim, button.Undo: undo, button.Rule: rule},
	}
}

func plainAction(do func(*table.Action) error) handler {
	return func(c *call) (chat.Reply, error) { return c.announce(do) }
}

func changeGMs(change func(*table.Action, chat.User) error) handler {
	return func(c *call) (chat.Reply, error) {
		return c.announce(func(a *table.Action) error { return change(a, cmp.Or(c.Users["user"], c.User)) })
	}
}

func extend(c *call) (chat.Reply, error) {
	return c.announce(func(a *table.Action) error { return a.Extend(c.text("by")) })
}

func undo(c *call) (chat.Reply, error) {
	if c.Kind == chat.Press {
		return report(c.Referee.Undo(c.ctx, c.visit(), int64(c.id.N)))
	}
	return c.show(func(s table.Seen) ([]chat.Message, error) {
		step, err := c.Referee.LastStep(c.ctx, c.table)
		if err := cmp.Or(err, s.CheckUndo(step)); err != nil {
			return nil, err
		}
		return view.ConfirmUndo(s, step), nil
	})
}

func correct(c *call) (chat.Reply, error) {
	return c.announce(func(a *table.Action) error {
		return a.Set(table.Correction{Character: c.who(), Position: c.optional("position"), Difficulty: c.optional("difficulty"), Crashed: c.optionalFlag("crashed")})
	})
}

func rule(c *call) (chat.Reply, error) {
	if ruling := table.Ruling(cmp.Or(c.text("ruling"), c.id.Word)); ruling != "" {
		return c.announce(c.inRound(func(a *table.Action) error { return a.Rule(c.target(), c.id.Item, ruling) }))
	}
	return c.showInRound(func(s table.Seen) ([]chat.Message, error) {
		saves, err := s.Rulable(c.target())
		if err != nil {
			return nil, err
		}
		return view.RulePanel(s, saves), nil
	})
}

func askToRoll(c *call) (chat.Reply, error) {
	return c.announce(func(a *table.Action) error {
		return a.Ask(table.Asking{
			Who: c.text("who"), For: c.text("for"), Ability: c.text("ability"), Tracker: c.text("tracker"),
			Action: c.number("action"), Danger: c.number("danger"), Difficulty: c.optional("difficulty"),
		})
	})
}
