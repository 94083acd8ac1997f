package soak

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// A script plays one scene or stretch of story to its end, and leaves no order unrevealed.
type script func(*table, context.Context) error

// scripts has the slowest first, so that a short soak plays the rest meanwhile.
var scripts = []script{(*table).timedRace, (*table).lifecycle, (*table).hiddenRace, (*table).undoneRace, (*table).chase, (*table).combat, (*table).story, (*table).race}

// kind begins a scene's name, which is how the audit knows what was played.
type kind string

const (
	plainRace  kind = "Race"
	timedRace  kind = "Timed"
	hiddenRace kind = "Hidden"
	undoneRace kind = "Undone"
	chase      kind = "Chase"
	combat     kind = "Combat"
)

// makeCast makes the racers, and two hidden NPCs.
func (t *table) makeCast(ctx context.Context) error {
	var acts []act
	for _, racer := range t.Racers {
		acts = append(acts, slash(racer, "/character create name:"+racer.User.Name))
	}
	t.lurker, t.villain = t.secret(), t.secret()
	for _, npc := range []*secret{t.lurker, t.villain} {
		acts = append(acts, slash(t.GM, fmt.Sprintf("/character create hidden:true name:%s abilities:%s notes:%s", npc.mark, hiddenAbilities, t.secret().mark)))
	}
	return t.ensure(ctx, acts...)
}

func (t *table) secret() *secret {
	t.secrets = append(t.secrets, &secret{mark: t.mark()})
	return t.secrets[len(t.secrets)-1]
}

// open takes a scene through its lobby, and waits for its first card. That wait
// keeps the table from running more than a scene ahead of its posts.
func (t *table) open(ctx context.Context, k kind, command string, more ...act) error {
	t.scenes++
	t.round.scene = fmt.Sprintf("%s%dx%d", k, t.number, t.scenes)
	t.turnTo(1, 0)
	acts := []act{slash(t.GM, command+" name:"+t.round.scene)}
	for i, racer := range t.Racers {
		join := "/scene join"
		if k == chase && i == 0 {
			join += " role:runner"
		} else if k == combat {
			join += fmt.Sprint(" faction:Side ", i)
		}
		acts = append(acts, slash(racer, join))
	}
	if err := t.ensure(ctx, append(acts, more...)...); err != nil {
		return err
	}
	if err := t.await(ctx, t.round.scene+" · lobby"); err != nil {
		return err
	}
	refresh := func() (*standin.Action, error) { return t.GM.Press("Refresh all") }
	if _, _, err := t.insist(ctx, refresh); err != nil { // Full pools are refused.
		return err
	}
	if err := t.ensure(ctx, slash(t.GM, "/scene start")); err != nil {
		return err
	}
	return t.await(ctx, t.round.scene+" · round 1")
}

// noRound is the number of the open round between two scenes.
const noRound = -1

// end stops the scene, unless it has come to its own end.
func (t *table) end(ctx context.Context) error {
	if err := t.confirm(ctx, "/scene end"); err != nil && !errors.Is(err, errNoButton) {
		return err
	}
	t.turnTo(noRound, 0)
	return nil
}

// playOut plays up to so many rounds, and ends the scene. Each round begins with before, if there is one.
func (t *table) playOut(ctx context.Context, drivers []standin.Client, rounds int, before func() error) (err error) {
	for i := 0; i < rounds && len(drivers) > 0; i++ {
		if before != nil {
			if err := before(); err != nil {
				return err
			}
		}
		drivers, err = t.playRound(ctx, drivers)
		if err != nil {
			return err
		}
	}
	if err := t.revealTheRest(ctx); err != nil {
		return err
	}
	return t.end(ctx)
}

// revealTheRest has the GM close a round that holds orders. A repeat reveals one more, which holds none.
func (t *table) revealTheRest(ctx context.Context) (err error) {
	if len(t.standing) > 0 {
		_, _, err = t.insist(ctx, slash(t.GM, "/gm resolve"))
	}
	return err
}

// race is short enough that it is often run to its finish.
func (t *table) race(ctx context.Context) error {
	if err := t.open(ctx, plainRace, "/race length:8"); err != nil {
		return err
	}
	return t.playOut(ctx, t.Racers, 8, nil)
}

// chase has a save in each round, whose roll goes in the feed.
func (t *table) chase(ctx context.Context) error {
	if err := t.open(ctx, chase, "/chase adrenaline:setback"); err != nil {
		return err
	}
	return t.playOut(ctx, t.Racers, 4, func() error { return t.forceSave(ctx, t.Racers[1], t.Racers[0]) })
}

// combat has everyone call a save on their neighbour, for two rounds.
func (t *table) combat(ctx context.Context) error {
	if err := t.open(ctx, combat, "/combat"); err != nil {
		return err
	}
	for range 2 {
		for i, caller := range t.Racers {
			if err := t.forceSave(ctx, caller, t.Racers[(i+1)%racers]); err != nil {
				return err
			}
		}
		if err := t.ensure(ctx, slash(t.GM, "/gm resolve")); err != nil {
			return err
		}
	}
	return t.end(ctx)
}

// forceSave calls a save, if the caller has a double. The target then answers
// every open save with a spend that can't fail, which their pool can always pay.
func (t *table) forceSave(ctx context.Context, caller, target standin.Client) error {
	var hazard string
	reply, _, err := t.insist(ctx, func() (*standin.Action, error) {
		hazard = t.mark()
		return caller.Slash(fmt.Sprintf("/adrenaline call target:%s hazard:%s", target.User.Name, hazard))
	})
	if err != nil {
		return err
	}
	if !isRefusal(reply) {
		t.hazards = append(t.hazards, hazard)
	}
	for {
		reply, _, err = t.insist(ctx, slash(target, "/adrenaline save spend:3"))
		if err != nil || isRefusal(reply) {
			return err
		}
		t.saves++
	}
}

// hiddenRace seats the villain. In each round the GM does something behind the
// screen, and a player looks wherever it could show.
func (t *table) hiddenRace(ctx context.Context) error {
	seat := func() (*standin.Action, error) {
		if t.villain.openFrom == 0 {
			t.villain.openFrom = t.now()
		}
		return t.GM.Slash("/scene npc style:gm name:" + t.villain.mark)
	}
	if err := t.lookForSecrets(ctx, "/character list"); err != nil {
		return err
	}
	if err := t.open(ctx, hiddenRace, "/race length:50", seat); err != nil {
		return err
	}
	return t.playOut(ctx, append(slices.Clone(t.Racers), t.GM), 2, func() error {
		if err := t.ensure(ctx,
			slash(t.GM, fmt.Sprintf("/character edit character:%s notes:%s", t.lurker.mark, t.secret().mark)),
			slash(t.GM, fmt.Sprintf("/test ability:Driving to:gm character:%s for:%s", t.lurker.mark, t.secret().mark)),
		); err != nil {
			return err
		}
		if _, err := t.seal(ctx, t.GM); err != nil {
			return err
		}
		return t.lookForSecrets(ctx, "/table log", "/character show character:"+t.villain.mark, []string{"/campaign show", "/table export"}[t.round.number%2])
	})
}

// lookForSecrets has a player run commands. The audit reads the answers, refusals too.
func (t *table) lookForSecrets(ctx context.Context, commands ...string) error {
	for _, command := range commands {
		if _, _, err := t.insist(ctx, slash(t.Racers[t.random.IntN(racers)], command)); err != nil {
			return err
		}
	}
	return nil
}

// timedRace has one racer stay silent, so that only the deadline can end round 1.
func (t *table) timedRace(ctx context.Context) error {
	if err := t.open(ctx, timedRace, "/race length:50 deadline:10s"); err != nil {
		return err
	}
	kills := t.storm.killsSoFar()
	t.turnTo(0, 0) // A slow order may miss the deadline.
	for _, seat := range []int{0, 1, 0} {
		if _, err := t.seal(ctx, t.Racers[seat]); err != nil {
			return err
		}
	}
	if err := t.await(ctx, "## Round 1 · "+t.round.scene); err != nil {
		return err
	}
	if t.storm.killsSoFar() > kills {
		t.outlasted++
	}
	return t.playOut(ctx, nil, 0, nil)
}

// undoneRace takes back a reveal, which discards the order sealed since. It
// then takes back a correction, which must keep one.
func (t *table) undoneRace(ctx context.Context) error {
	if err := t.open(ctx, undoneRace, "/race length:50"); err != nil {
		return err
	}
	first := t.round
	if _, err := t.playRound(ctx, t.Racers); err != nil {
		return err
	}
	if _, err := t.seal(ctx, t.Racers[0]); err != nil {
		return err
	}
	if err := t.confirm(ctx, "/gm undo"); err != nil {
		return err
	}
	for _, o := range t.standing {
		o.fate = withdrawn
	}
	t.undone = append(t.undone, first)
	t.turnTo(first.number, first.take+1)

	if _, err := t.seal(ctx, t.Racers[1]); err != nil {
		return err
	}
	if err := t.ensure(ctx, slash(t.GM, "/gm set position:5 character:"+t.Racers[1].User.Name)); err != nil {
		return err
	}
	if err := t.confirm(ctx, "/gm undo"); err != nil {
		return err
	}
	return t.playOut(ctx, t.Racers, 2, nil)
}
