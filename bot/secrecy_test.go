package bot

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/harness/scenario"
)

// secrecyCase is one person who tries to learn what was sealed for the racer Dom.
type secrecyCase struct {
	name, watcher string
	// keeper seals for Dom, who is an NPC unless that is dom.
	keeper string
	// given hands Dom to the watcher once the order is sealed.
	given bool
}

// The same watcher does the same things at two tables, which differ only in
// what was sealed for Dom. Until the reveal, nothing may differ that anyone but
// the keeper can see, nor may the bot's log.
func TestSecrecy(t *testing.T) {
	t.Parallel()
	for i, c := range []secrecyCase{
		{name: "a rival", watcher: "letty", keeper: "dom"},
		{name: "the GM", watcher: "mia", keeper: "dom"},
		{name: "a co-GM", watcher: "tej", keeper: "mia"},
		{name: "a substitute", watcher: "roman", keeper: "dom", given: true},
		{name: "a stranger who manages the server", watcher: "hobbs", keeper: "dom"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			seed := *secrecySeed + uint64(i)
			secrecyCompare(t, c.watchAll(t, seed, 0), c.watchAll(t, seed, 1))
		})
	}
}

// Each way in which a sealed order can shrink tells its keeper, and nobody else.
func TestSecrecyOfAnOrderThatShrinks(t *testing.T) {
	t.Parallel()
	const fits = "/spend points:0"
	for name, c := range map[string]struct {
		before, shrinks string
		after           []string
	}{
		"by the keeper's own save":      {shrinks: "/spend points:15", after: []string{"letty /adrenaline call target:Dom", "dom /adrenaline save spend:9"}},
		"by a save that the GM answers": {shrinks: "/spend points:9 move:swerve", after: []string{"letty /adrenaline call target:Dom", "mia /adrenaline save spend:18 character:Dom"}},
		"by an attack after a Push":     {before: secrecyDrain, shrinks: "/push difficulty:4", after: []string{"dom /attack target:Letty"}},
		"by a refresh after a Push":     {before: secrecyDrain, shrinks: "/push difficulty:2", after: []string{"mia /character refresh character:Dom"}},
		"by a shot that fells a target": {before: "/character pool ability:Health change:-14 character:Suki", shrinks: "/spend points:2 move:ram target:Suki", after: []string{"letty /attack target:Suki spend:5"}},
		"by a target who leaves":        {shrinks: "/spend points:2 move:ram target:Letty", after: []string{"letty /scene leave"}},
		"by a corrected position":       {shrinks: "/spend points:2 move:dash", after: []string{"mia /gm set character:Dom position:1"}},
		"by a rival's better vehicle":   {shrinks: "/spend points:2 move:swerve", after: []string{"mia /character vehicle vehicle:motorcycle character:Letty"}},
	} {
		for _, dms := range []string{"open-dms", "close-dms"} {
			t.Run(name+" with "+dms, func(t *testing.T) {
				t.Parallel()
				play := func(order string) []secrecySight {
					w := secrecyCase{keeper: "dom"}.newTable(t, 1)
					w.Do(dms, "dom")
					if c.before != "" {
						w.As("mia", c.before)
					}
					w.keep(order)
					for _, action := range c.after {
						person, command, _ := strings.Cut(action, " ")
						w.As(person, command)
						w.look(action)
					}
					if told := w.Try("sees", "dom", "sealed order in .* comes to") == nil; dms == "open-dms" && told != (order != fits) {
						t.Errorf("after %s, Dom was told of a cut: %t", order, told)
					}
					return w.sights
				}
				secrecyCompare(t, play(fits), play(c.shrinks))
			})
		}
	}
}

const secrecyDrain = "/character pool ability:Driving change:-20 character:Dom"

// secrecyTable is one world's table, and what has been seen of it.
type secrecyTable struct {
	*scenario.Driver
	secrecyCase
	t *testing.T

	sights        []secrecySight
	shown, logged int // how much of each is in sights
	revealed      bool
}

// secrecyQuiet drops the transcript, which would bury the difference.
type secrecyQuiet struct{ *testing.T }

func (secrecyQuiet) Logf(string, ...any) {}

func (c secrecyCase) emptyTable(t *testing.T, seed uint64) *secrecyTable {
	dice := rand.New(rand.NewPCG(seed, 0))
	return &secrecyTable{secrecyCase: c, t: t, Driver: scenario.NewDriver(secrecyQuiet{t}, func(s scenario.Setup) (scenario.Bot, error) {
		// Three faces give everyone doubles to call. A table rolls under its lock.
		s.NextDie = func(sides int) (int, bool) { return min(2+dice.IntN(3), sides), true }
		return start(s)
	})}
}

// newTable is a race in its first round, which waits for Han for ever.
func (c secrecyCase) newTable(t *testing.T, seed uint64) *secrecyTable {
	w := c.emptyTable(t, seed)
	w.Do("manager", "hobbs")
	w.As("mia", "/gm claim")
	w.As("mia", "/gm add user:tej")
	w.As("mia", "/race adrenaline:setback attacks:true deadline:24h length:6")
	if c.keeper == "dom" {
		w.As("dom", "/scene join")
	} else {
		w.As("mia", "/scene npc name:Dom style:gm")
	}
	for _, racer := range []string{"letty", "han", "suki"} {
		w.As(racer, "/scene join")
	}
	w.As("mia", "/scene start")
	// From here Dom may Dash, and has Letty and Suki in reach.
	for _, racer := range []string{"Dom", "Letty", "Suki"} {
		w.As("mia", "/gm set position:3 character:"+racer)
	}
	w.look("the start")
	w.sights = nil
	return w
}

// keep has the keeper give each of some orders, which must be accepted.
func (w *secrecyTable) keep(orders ...string) {
	for _, order := range orders {
		w.As(w.keeper, secrecyWords(order)...)
		w.Do("!", "private", "🚫")
	}
	w.look("the keeper's order")
}

// secrecyWords splits an action as a Driver takes it.
func secrecyWords(action string) []string {
	if strings.HasPrefix(action, "/") {
		return []string{action}
	}
	return strings.SplitN(action, " ", 2)
}

// secrecyOrder draws a legal order for Dom, and the way in which it is given.
func secrecyOrder(r *rand.Rand, pool int) []string {
	narration := secrecyPick(r, "", "through the market", "**over** the @bridge", strings.Repeat("long ", 60))
	if pool == 0 && r.IntN(2) == 0 {
		number := 2 + r.IntN(5)
		return secrecyPick(r, []string{fmt.Sprint("/push difficulty:", number)}, []string{fmt.Sprint("dm push ", number, ": ", narration)},
			[]string{"press Order", fmt.Sprint("press Push ", number)})
	}
	move, target := secrecyPick(r, "", "ram", "dash", "swerve"), ""
	switch {
	case move == "ram":
		target = secrecyPick(r, "Letty", "Suki")
	case move == "swerve" && pool == 0:
		move = ""
	case move == "swerve":
		pool -= 3
	}
	spend, raise := r.IntN(pool+1), secrecyPick(r, "", "raise")
	command := fmt.Sprint("/spend points:", spend, " raise:", raise != "")
	for _, option := range []string{" move:" + move, " target:" + target, " narration:" + narration} {
		if !strings.HasSuffix(option, ":") {
			command += option
		}
	}
	return secrecyPick(r, []string{command}, []string{fmt.Sprint("dm ", spend, " ", raise, " ", move, " ", target, ": ", narration)},
		[]string{"press Order", "press Narrate", "submit narration=" + cmp.Or(narration, "by taps"), "press Raise", fmt.Sprint("press ", min(spend, 8))})
}

func secrecyPick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// seal gives Dom a secret. Its kind, which is public, is drawn from open.
func (w *secrecyTable) seal(open, secret *rand.Rand) {
	pool := secrecyPick(open, 20, 20, 0)
	if pool == 0 {
		w.As("mia", secrecyDrain)
	}
	if open.IntN(4) == 0 {
		w.keep(secrecyPick(secret, "/scene away character:Dom", fmt.Sprint("/scene away character:Dom spend:", secret.IntN(30))))
	} else {
		// Even a change of mind is secret.
		w.keep(slices.Concat(secrecyOrder(secret, pool), secrecyPick(secret, nil, secrecyOrder(secret, pool)))...)
	}
	if w.given {
		w.As("mia", "/character give character:Dom user:"+w.watcher)
	}
	if open.IntN(2) == 0 {
		w.As("suki", "/adrenaline call target:Dom")
	}
	w.look("the others' answer")
}

// watchAll plays at one table after another until the watcher has tried
// everything. The world picks the secrets, and the seed all else.
func (c secrecyCase) watchAll(t *testing.T, seed, world uint64) (sights []secrecySight) {
	open := rand.New(rand.NewPCG(seed, 0))
	secret := rand.New(rand.NewPCG(seed, 1+world))
	watch := &secrecyWatch{rand: open, used: map[string]bool{}}
	for done := false; !done && !t.Failed(); {
		t.Run("table", func(t *testing.T) {
			w := c.newTable(t, open.Uint64())
			w.seal(open, secret)
			done = watch.at(w)
			sights = append(sights, w.sights...)
		})
	}
	return sights
}
