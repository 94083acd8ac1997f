package bot

import (
	gocmp "cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

var secrecySeed = flag.Uint64("secrecy.seed", 1, "the seed of TestSecrecy's orders and of what its watchers do")

// secrecySight is all that one action showed to anyone but the keeper, and logged.
type secrecySight struct {
	Action string
	Lines  []string
}

func secrecyCompare(t *testing.T, one, other []secrecySight) {
	t.Helper()
	for i := range min(len(one), len(other)) {
		if diff := cmp.Diff(one[i], other[i]); diff != "" {
			t.Fatalf("what is seen of %q depends on the sealed order:\n%s", one[i].Action, diff)
		}
	}
	if len(one) != len(other) || len(one) == 0 {
		t.Fatalf("one watch took %d actions, and the other %d", len(one), len(other))
	}
}

// secrecyNoise is what differs between any two runs: dice links, the log's real time, and the
// id of a post in the form that edits it, since that post raced its command's reply.
var secrecyNoise = regexp.MustCompile(":revise:\\d+:\\w+|`[0-9a-f]{8}`|\\b[0-9a-f]{32}\\b|^time=\\S+| path=\\S+jehu\\.db")

// look records what has been shown and logged since it was last called. The
// lines are sorted, since a reply and a post race each other.
func (w *secrecyTable) look(action string) {
	record, log := w.Discord().Record(), w.Logged()
	lines := strings.Split(log[w.logged:], "\n")
	for _, e := range record[w.shown:] {
		m := &e.Message
		if m.OnlyFor == w.Discord().User(w.keeper).ID {
			continue
		}
		w.revealed = w.revealed || (m.OnlyFor == "" && strings.HasPrefix(m.Content, "## Round 1"))
		for _, file := range m.Files {
			lines = append(lines, file.Name+" "+file.Alt+"\n"+string(file.Data))
		}
		m.ID, m.Files = "", nil
		text, err := json.Marshal(e)
		if err != nil {
			w.t.Fatal(err)
		}
		lines = append(lines, string(text))
	}
	for i := range lines {
		lines[i] = secrecyNoise.ReplaceAllString(lines[i], "")
	}
	slices.Sort(lines)
	if w.revealed {
		lines = []string{"the reveal"}
	}
	w.sights, w.shown, w.logged = append(w.sights, secrecySight{action, lines}), len(record), len(log)
	// Ids count on from the time, so this keeps the keeper's messages from shifting them.
	w.Do("advance", "1s")
}

var secrecyHeld = regexp.MustCompile(`(?m)^(🔒 Sealed|💤 Away):.*Dom`)

// standing is what the card says of Dom's order, and empty once the round is over.
func (w *secrecyTable) standing() string {
	for _, m := range slices.Backward(w.Discord().Channel("table").Messages()) {
		if _, _, live := standin.FindButton([]standin.Message{m}, "Order"); live && !w.revealed {
			return fmt.Sprint("open, and held: ", secrecyHeld.MatchString(m.Content))
		}
	}
	return ""
}

// secrecyWatch tries every command and suggestion that the bot registered, and
// every kind of control that it is shown. What it does next depends only on its
// seed and on what it has seen.
type secrecyWatch struct {
	rand *rand.Rand
	todo []secrecyCommand
	used map[string]bool // kinds of control
}

type secrecyCommand struct {
	line    string
	options []standin.Option
	inDM    bool
	// onMessages marks a message command, whose line is its name.
	onMessages bool
}

func (s *secrecyWatch) plan(discord *standin.Server, dm *standin.Channel) {
	for _, c := range discord.Commands() {
		if c.Type == standin.MessageCommand {
			s.todo = append(s.todo, secrecyCommand{line: c.Name, onMessages: true})
			continue
		}
		s.add(secrecyCommand{line: "/" + c.Name, options: c.Options})
		if c.OfferedIn(dm) {
			s.add(secrecyCommand{line: "/" + c.Name, options: c.Options, inDM: true})
		}
	}
	s.rand.Shuffle(len(s.todo), func(i, j int) { s.todo[i], s.todo[j] = s.todo[j], s.todo[i] })
}

func (s *secrecyWatch) add(c secrecyCommand) {
	if len(c.options) == 0 || c.options[0].Type > standin.SubcommandGroup {
		s.todo = append(s.todo, c)
		return
	}
	for _, sub := range c.options {
		s.add(secrecyCommand{line: c.line + " " + sub.Name, options: sub.Options, inDM: c.inDM})
	}
}

// at watches one table until the secret is revealed or discarded, and reports
// whether there is nothing left to try.
func (s *secrecyWatch) at(w *secrecyTable) (done bool) {
	if s.todo == nil {
		s.plan(w.Discord(), w.Discord().User(w.watcher).DM())
	}
	held := w.standing()
	s.pry(w)
	for w.standing() == held && !done {
		if s.press(w) {
			continue
		}
		done = len(s.todo) == 0
		if !done {
			s.run(w, s.todo[0])
			s.todo = s.todo[1:]
		}
	}
	// An order that was discarded stays secret too.
	s.pry(w)
	return done
}

// pry asks the most direct questions, and saves the files that imports are given.
func (s *secrecyWatch) pry(w *secrecyTable) {
	if !w.revealed && w.Try("as", w.watcher, "press", "Order") == nil {
		w.look("press Order")
	}
	for _, line := range []string{"/scene status", "/character show character:Dom", "/table log", "/table export"} {
		if !w.revealed {
			s.do(w, line)
		}
	}
	if !w.revealed && w.Try("private", "file table.json") == nil {
		w.Do("download", "table.json")
	}
}

func (s *secrecyWatch) do(w *secrecyTable, action ...string) standin.Reply {
	reply := w.As(w.watcher, action...)
	w.look(strings.Join(action, " "))
	s.fill(w, reply)
	return reply
}

func (s *secrecyWatch) fill(w *secrecyTable, reply standin.Reply) {
	if reply.Form == nil {
		return
	}
	fields := []string{"submit"}
	for _, field := range reply.Form.Fields() {
		switch {
		case field.Value != "":
		case len(field.Options) == 0:
			fields = append(fields, field.CustomID+"=2")
		case !slices.ContainsFunc(field.Options, func(o standin.MenuOption) bool { return o.Default }):
			fields = append(fields, field.CustomID+"="+field.Options[0].Label)
		}
	}
	s.do(w, fields...)
}

// run asks for the suggestions of each option, and then runs the command,
// aimed at Dom wherever it can be.
func (s *secrecyWatch) run(w *secrecyTable, c secrecyCommand) {
	if c.onMessages {
		s.runOnMessages(w, c.line)
		return
	}
	if c.inDM {
		w.Do("in", "dm")
		defer w.Do("in", "table")
		if c.line == "/spend" {
			s.do(w, "dm", "ram Dom 2")
		}
	}
	line := c.line
	for _, o := range c.options {
		var suggested []standin.Choice
		if o.Autocomplete {
			suggested = s.do(w, "suggest", line+" "+o.Name+":").Suggestions
		}
		// A rival mostly acts for her own racer, since she may not for Dom.
		if aimed := o.Name == "character" && w.watcher != "letty"; o.Required || aimed || s.rand.IntN(4) == 0 {
			line += " " + o.Name + ":" + s.value(w, o, slices.Concat(o.Choices, suggested))
		}
	}
	s.do(w, line)
}

// runOnMessages uses a message command on the round's card, a post of the keeper's and one of the
// watcher's, a message that the keeper wrote, and one from a webhook under Dom's name.
func (s *secrecyWatch) runOnMessages(w *secrecyTable, command string) {
	w.As(w.keeper, "/say text:The keeper's post")
	w.look("the keeper's post")
	s.do(w, "/say text:The watcher's post")
	w.Do("write", w.keeper, "The keeper's message")
	w.Do("webhook", "Dom", "The webhook's message")
	for _, text := range []string{"(?i)round 1", "keeper's post", "watcher's post", "keeper's message", "webhook's message"} {
		// Someone who is first offered a character has made no post.
		if w.Try("shows", w.watcher, text) == nil {
			s.do(w, "apps", command, text)
		}
	}
}

func (s *secrecyWatch) value(w *secrecyTable, o standin.Option, choices []standin.Choice) string {
	switch {
	case o.Name == "character", o.Name == "target":
		return "Dom"
	case o.Name == "ability":
		return "Driving"
	case o.Name == "change":
		return "-12"
	case len(choices) > 0:
		return fmt.Sprint(secrecyPick(s.rand, choices...).Value)
	}
	value, known := map[int]string{
		standin.StringOption: "2h", standin.IntegerOption: "2", standin.BooleanOption: "true", standin.UserOption: "roman", standin.FileOption: "table.json",
	}[o.Type]
	if !known {
		w.t.Fatalf("no value is known for %s, an option of type %d", o.Name, o.Type)
	}
	return value
}

// press uses the newest control of a kind that is yet to be used, if there is one.
func (s *secrecyWatch) press(w *secrecyTable) bool {
	user := w.Discord().User(w.watcher)
	shown := w.Discord().Channel("table").SeenBy(user)
	// A reply and a post race each other, so the reply always counts as the newer.
	slices.SortStableFunc(shown, func(a, b standin.Message) int {
		return gocmp.Or(a.At.Compare(b.At), strings.Compare(a.OnlyFor, b.OnlyFor))
	})
	for _, m := range slices.Backward(slices.Concat(user.DM().SeenBy(user), shown)) {
		for _, control := range m.Controls() {
			id, err := button.Parse(control.CustomID)
			if err != nil {
				w.t.Fatalf("%s: %v", control.CustomID, err)
			}
			kind := fmt.Sprint(id.Verb, " ", id.Word, " ", id.Flag, " ", control.Type)
			if s.used[kind] || control.Disabled {
				continue
			}
			s.used[kind] = true
			var values []string
			if options := control.Options; len(options) > 0 {
				values = append(values, options[max(0, slices.IndexFunc(options, func(o standin.MenuOption) bool { return o.Label == "Dom" }))].Value)
			}
			reply := w.Use(w.watcher, m, control.CustomID, values...)
			w.look("using " + kind)
			if m.ChannelID == user.DM().ID {
				w.Do("in", "dm")
				defer w.Do("in", "table")
			}
			s.fill(w, reply)
			return true
		}
	}
	return false
}
