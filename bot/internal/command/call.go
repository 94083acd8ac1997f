package command

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/typed"
	"github.com/jehu/jehu/bot/internal/view"
)

// call is one request being answered.
type call struct {
	*Router
	chat.Request
	ctx context.Context
	// table is the one that the request is for, which a DM's is not its channel.
	table chat.ChannelID
	// id is the button's, menu's or form's.
	id     button.ID
	parked table.Blockage
}

func (c *call) text(name string) string { return strings.TrimSpace(c.Options[name]) }

func (c *call) has(name string) bool { return c.text(name) != "" }

// hugeNumber is past every limit, and far from overflowing.
const hugeNumber = 1 << 53

// optional returns an integer option, or nil if it was left out.
func (c *call) optional(name string) *int {
	if !c.has(name) {
		return nil
	}
	// Discord sends only whole numbers, and one out of range comes back clamped.
	n, _ := strconv.Atoi(c.text(name))
	return new(min(max(n, -hugeNumber), hugeNumber))
}

func (c *call) number(name string) int { return *cmp.Or(c.optional(name), new(0)) }

// readNumbers rewrites a form's fields as integer options, or refuses them.
func (c *call) readNumbers(names ...string) error {
	for _, name := range names {
		if c.has(name) {
			n, err := typed.Number(c.text(name))
			if err != nil {
				return refusal.At(chat.Markup("`"+name+"`"), err)
			}
			c.Options[name] = strconv.Itoa(n)
		}
	}
	return nil
}

func (c *call) flag(name string) bool { return c.text(name) == "true" }

func (c *call) optionalFlag(name string) *bool {
	if !c.has(name) {
		return nil
	}
	return new(c.flag(name))
}

// who is the character that the request names, by its option or its button.
func (c *call) who() table.Ref { return table.Ref{Name: c.text("character"), ID: c.id.Who} }

// chosen is the menu's one value.
func (c *call) chosen() string {
	if len(c.Values) == 0 {
		return ""
	}
	return c.Values[0]
}

// chosenNumber is the menu's value as a number, or 0.
func (c *call) chosenNumber() int {
	n, _ := strconv.Atoi(c.chosen())
	return max(n, 0)
}

func (c *call) visit() referee.Visit {
	return referee.Visit{Table: c.table, User: c.User, Place: c.Place, ID: c.ID, Shown: c.shown()}
}

// shown is when the request's button or form was made. It is 0 for one that
// means the same at any table, or whose epoch no other table has.
func (c *call) shown() chat.Snowflake {
	switch verb := c.id.Verb; {
	case verb == button.Edit:
		return c.id.Epoch
	case c.id.Epoch != 0, verb == button.Help, verb == button.Claim, verb == button.Detective:
		return 0
	}
	return c.Shown
}

// far reports whether the request comes from somewhere other than its table.
func (c *call) far() bool { return c.table != c.Place.Channel }

func (c *call) look() (table.Seen, error) {
	seen, err := c.Referee.Look(c.ctx, c.visit())
	if err == nil {
		c.parked = seen.Clock.Parked
	}
	return seen, err
}

// show answers privately from the table as it is, and changes nothing.
func (c *call) show(render func(table.Seen) ([]chat.Message, error)) (chat.Reply, error) {
	seen, err := c.look()
	if err != nil {
		return chat.Reply{}, err
	}
	messages, err := render(seen)
	if err != nil {
		return chat.Reply{}, err
	}
	return update(messages), nil
}

// showInRound is show for a button that is good for one lobby or round.
func (c *call) showInRound(render func(table.Seen) ([]chat.Message, error)) (chat.Reply, error) {
	return c.show(func(s table.Seen) ([]chat.Message, error) {
		if err := c.checkEpoch(s.Open); err != nil {
			return nil, err
		}
		return render(s)
	})
}

// ask opens a form, made from the table as it is.
func (c *call) ask(form func(table.Seen) (chat.Form, error)) (chat.Reply, error) {
	seen, err := c.look()
	if err != nil {
		return chat.Reply{}, err
	}
	f, err := form(seen)
	return chat.Reply{Kind: chat.ShowForm, Form: f}, err
}

// checkEpoch refuses a button from another lobby or round. A command has none.
func (c *call) checkEpoch(o *table.Open) error {
	if c.id.Verb == "" {
		return nil
	}
	return o.CheckEpoch(c.id.Epoch)
}

// inRound guards an action with checkEpoch.
func (c *call) inRound(do func(*table.Action) error) func(*table.Action) error {
	return func(a *table.Action) error {
		if err := c.checkEpoch(a.Open); err != nil {
			return err
		}
		return do(a)
	}
}

func (c *call) commit(v referee.Visit, do func(*table.Action) error) (referee.Outcome, error) {
	outcome, err := c.Referee.Act(c.ctx, v, do)
	c.parked = outcome.Parked
	return outcome, err
}

// act commits an action, and answers privately whatever it announces.
func (c *call) act(do func(*table.Action) error) (chat.Reply, error) {
	return report(c.commit(c.visit(), do))
}

// announce is act for a command whose options are no secret. What it announces
// is the command's own public reply.
func (c *call) announce(do func(*table.Action) error) (chat.Reply, error) {
	v := c.visit()
	v.Aloud = c.Kind == chat.Slash && !c.far()
	return report(c.commit(v, do))
}

// actAndShow commits an action, and answers privately from the table as it then is.
func (c *call) actAndShow(do func(*table.Action) error, render func(table.Seen) []chat.Message) (chat.Reply, error) {
	outcome, err := c.commit(c.visit(), do)
	if err != nil {
		return chat.Reply{}, err
	}
	messages := render(outcome.Seen)
	if len(outcome.Told) > 0 {
		messages = append(messages, view.Lines(outcome.Told...)...)
	}
	return update(messages), nil
}

// roundAction is the handler of a command or button that needs no option.
func roundAction(do func(*table.Action) error) handler {
	return func(c *call) (chat.Reply, error) { return c.announce(c.inRound(do)) }
}

// report tells the actor what came of an action.
func report(o referee.Outcome, err error) (chat.Reply, error) {
	if err != nil {
		return chat.Reply{}, err
	}
	var own []chat.Message
	if len(o.Rolls) > 0 {
		own = view.Rolls(o.Rolls)
	}
	if len(o.Told) > 0 {
		own = append(own, view.Lines(o.Told...)...)
	}
	switch {
	case o.Aloud != nil:
		return chat.Reply{Kind: chat.Public, Message: *o.Aloud, Asides: own, Settle: o.Settle}, nil
	case len(own) > 0:
		return update(own), nil
	case len(o.Jotted) > 0:
		return update(view.Lines(o.Jotted...)), nil
	}
	return update(view.Say("👍 Done, and posted in %s.", view.Link(o.Seen.Channel))), nil
}

func private(messages []chat.Message) chat.Reply {
	return chat.Reply{Message: messages[0], Asides: messages[1:]}
}

// update replaces the panel that was pressed, and is otherwise private.
func update(messages []chat.Message) chat.Reply {
	reply := private(messages)
	reply.Kind = chat.Update
	return reply
}
