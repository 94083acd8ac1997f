package bot

// TestOwnership plays random evenings of campaigns as users would, and checks three things:
//
//   - nobody is shown a secret that they were not given (ownership_secrets_test.go);
//   - a character has one sheet and one row, and its pool moves only by what was spent or granted
//     (ownership_sheets_test.go);
//   - an acknowledged order reaches its reveal, or its owner is told (ownership_orders_test.go).
//
// All that anyone is shown is checked after each step. Someone then uses one of the clubReaders, or as
// many as -ownership.readers says, and at the evening's end an outsider uses them all.
// Each evening has its own seed, bot and Discord, and one that fails says how to play it alone.
//
// The model shares no code with the bot. It takes from the bot's replies who is GM and who is seated
// (ownership_survey_test.go), and works out for itself what follows. What people do is in ownership_moves_test.go.

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/harness/scenario"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

var (
	ownershipSteps   = flag.Int("ownership.steps", 600, "how many steps TestOwnership takes in all")
	ownershipReaders = flag.Int("ownership.readers", 1, "how many readers someone uses after each step; 99 for all")
	ownershipSeed    = flag.Uint64("ownership.seed", 1, "the seed of TestOwnership's first evening; each further one has the next")
)

// stepsPerEvening keeps a failure's transcript short enough to read.
const stepsPerEvening = 150

// actionsPerPause keeps everyone under the limit on one person's actions.
const actionsPerPause = 40

func TestOwnership(t *testing.T) {
	t.Parallel()
	for evening := range max(1, *ownershipSteps/stepsPerEvening) {
		seed := *ownershipSeed + uint64(evening)
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			diary := &clubDiary{T: t}
			defer diary.close(seed)
			club := newClub(diary, seed)
			for range stepsPerEvening {
				club.step()
			}
			club.close()
		})
	}
}

// clubPeople are everyone on the server. Han is in no private thread, and Tej has Manage Server.
var clubPeople = []string{"mia", "dom", "letty", "han", "tej"}

const (
	clubOutsider = "han"
	clubManager  = "tej"
)

// club is one server for one evening: the bot, and the model that it is checked against.
type club struct {
	t       *testing.T
	driver  *scenario.Driver
	diary   *clubDiary
	random  *rand.Rand
	rooms   []*room
	words   int // how many have been coined
	actions int
	refused bool // the bot has accepted nothing in this step
	secrets secretBook
	sheets  sheetBook
	orders  []*sealedOrder
	files   []campaignFile
}

// room is a channel or a thread.
type room struct {
	name    string
	id      string
	private bool
	members []string // who can open it on Discord
	// prizes are the secrets that its races have been run for.
	prizes []*secret
	roomState
}

func newClub(diary *clubDiary, seed uint64) *club {
	c := &club{t: diary.T, diary: diary, random: rand.New(rand.NewPCG(seed, 24))}
	c.driver = scenario.NewDriver(c.diary, startSeeded)
	c.secrets, c.sheets = newSecretBook(), newSheetBook()
	c.driver.Do("manager", clubManager)
	c.addRoom("hall", clubPeople, "in", "hall")
	c.addRoom("docks", clubPeople, "thread", "docks", "hall")
	c.addRoom("tunnel", clubPeople, "thread", "tunnel", "hall")
	c.addPrivateThread("hall", "mia", "dom")
	c.addRoom("annex", clubPeople, "in", "annex")
	c.addRoom("side", clubPeople, "thread", "side", "annex")
	c.addPrivateThread(oneOf(c, "hall", "annex"), "dom", "letty")
	for range 3 {
		c.createCharacter(c.rooms[0])
	}
	c.survey(c.rooms[0], reachesCast)
	return c
}

func (c *club) addRoom(name string, members []string, command string, args ...string) *room {
	c.driver.Do(command, args...)
	r := &room{name: name, members: members}
	c.rooms = append(c.rooms, r)
	return r
}

func (c *club) addPrivateThread(parent string, members ...string) {
	name := c.coin("crypt")
	r := c.addRoom(name, members, "private-thread", name, parent)
	r.private = true
	c.driver.Do("add-bot")
	c.keep(&secret{word: name, kind: "a private thread's name", thread: r})
}

// step makes one move, checks the table where it was made, and has someone look around.
func (c *club) step() {
	r := oneOf(c, c.rooms...)
	move := c.pickMove()
	c.refused = true
	for !move.play(c, r) {
		c.checkShown()
		r, move = oneOf(c, c.rooms...), c.pickMove()
	}
	c.survey(r, move.reach)
	c.checkShown()

	r = oneOf(c, r, oneOf(c, c.together(r)...), oneOf(c, c.rooms...))
	c.lookAround(oneOf(c, r.members...), r, *ownershipReaders)
}

// close reveals the orders that are still sealed, and has the outsider read every table that he can open.
func (c *club) close() {
	for _, r := range c.rooms {
		if gm := c.gmOf(r); gm != "" && r.phase == "running" {
			c.do(gm, r, "/gm resolve")
			c.survey(r, reachesScene)
		}
	}
	for _, r := range c.rooms {
		if !r.private {
			c.lookAround(clubOutsider, r, len(clubReaders))
		}
	}
	c.driver.Do("!", "logged", "level=ERROR")
}

// answer is what an action brought back.
type answer struct {
	standin.Reply
	text string // of its messages
}

func (a answer) accepted() bool { return !strings.Contains(a.text, "🚫") }

func (a answer) offers(label string) bool {
	_, _, found := standin.FindButton(a.Messages, label)
	return found
}

// file returns an attachment's bytes, or nil.
func (a answer) file(name string) []byte {
	for _, m := range a.Messages {
		if at := slices.IndexFunc(m.Files, func(f standin.File) bool { return f.Name == name }); at >= 0 {
			return m.Files[at].Data
		}
	}
	return nil
}

// do has someone type a command, or "press LABEL" or "suggest COMMAND".
func (c *club) do(person string, r *room, format string, args ...any) answer {
	return c.act(person, r, strings.Fields(fmt.Sprintf(format, args...))...)
}

// act is do for an action that is already split into its words.
func (c *club) act(person string, r *room, action ...string) answer {
	c.actions++
	if c.actions%actionsPerPause == 0 {
		c.driver.Do("advance", "11s")
	}
	c.diary.Logf("in %s", r.name)
	c.driver.Do("in", r.name)
	a := answer{Reply: c.driver.As(person, action...)}
	for _, m := range a.Messages {
		a.text += strings.ReplaceAll(m.Content, "**", "") + "\n"
		r.id = m.ChannelID
	}
	if a.accepted() && !c.diary.muted {
		c.refused = false
	}
	if strings.Contains(a.text, "Slow down") {
		c.t.Fatalf("a refusal for haste would pass for the bot's answer to %s", action)
	}
	return a
}

// confirmed is do for a command that may ask first.
func (c *club) confirmed(person string, r *room, format string, args ...any) answer {
	a := c.do(person, r, format, args...)
	if a.offers("Confirm") {
		return c.do(person, r, "press Confirm")
	}
	return a
}

// read is do for what changes nothing, and stays out of the transcript.
func (c *club) read(person string, r *room, format string, args ...any) answer {
	c.diary.muted = true
	defer func() { c.diary.muted = false }()
	return c.do(person, r, format, args...)
}

func (c *club) fail(format string, args ...any) {
	c.t.Helper()
	c.t.Fatalf("FAULT: "+format, args...)
}

// oneOf picks at random, and gives the zero value if there is nothing to pick.
func oneOf[T any](c *club, from ...T) (picked T) {
	if len(from) == 0 {
		return picked
	}
	return from[c.random.IntN(len(from))]
}

// clubDiary holds the transcript back, and prints it only for an evening that fails.
type clubDiary struct {
	*testing.T
	lines    []string
	muted    bool
	cleanups []func()
}

// Cleanup keeps a function for close. One that is given to a parallel subtest stays in memory
// until the whole test ends, and with it that evening's bot and all that Discord showed.
func (d *clubDiary) Cleanup(f func()) { d.cleanups = append(d.cleanups, f) }

func (d *clubDiary) Logf(format string, args ...any) {
	if !d.muted {
		d.lines = append(d.lines, fmt.Sprintf(format, args...))
	}
}

func (d *clubDiary) close(seed uint64) {
	for _, cleanup := range slices.Backward(d.cleanups) {
		cleanup()
	}
	if d.Failed() {
		d.Log("\n" + strings.Join(d.lines, "\n"))
		d.T.Logf("To play this evening alone: go test ./bot -run TestOwnership -ownership.seed %d -ownership.steps %d -ownership.readers %d",
			seed, stepsPerEvening, *ownershipReaders)
	}
}
