package picture

import (
	"errors"
	"fmt"
	"slices"

	"github.com/jehu/jehu/bot/internal/text/words"
)

const (
	maxReplayBytes = 2_000_000
	playedRounds   = 30
	// laneFrames is shared among the lanes, since each costs time and bytes in
	// every frame that it moves in.
	laneFrames = 900
	mostFrames = 150
	// A round takes this many frames, with the one where it comes to rest.
	fewestSteps, mostSteps = 3, 9
)

// How long things last, in hundredths of a second.
const (
	moveTime   = 56
	restTime   = 70
	crashTime  = 130
	posterTime = 150
	finishTime = 200
)

// reveal is a Race or a Chase.
type reveal interface {
	subject
	stage(a artist) stage
}

// replay is a Replay being drawn.
type replay struct {
	specs   []Spec
	reveals []reveal
}

func (r *replay) prepare() error {
	if len(r.specs) < 1 || len(r.specs) > MaxReveals {
		return fmt.Errorf("can't replay %d rounds", len(r.specs))
	}
	for i, spec := range r.specs {
		_, what, err := spec.subject()
		if err != nil {
			return fmt.Errorf("reveal %d: %w", i+1, err)
		}
		one, ok := what.(reveal)
		if !ok || (spec.Race == nil) != (r.specs[0].Race == nil) {
			return errors.New("a replay is of one race or one chase")
		}
		r.reveals = append(r.reveals, one)
	}
	return nil
}

func (r *replay) alt() description {
	d := r.reveals[len(r.reveals)-1].alt()
	d.scene = words.Sentences(words.Say("picture.alt.replay"), d.scene)
	return d
}

func (r *replay) file(a artist) ([]byte, error) { return r.within(maxReplayBytes, a) }

// within uses fewer frames until the file is under limit.
func (r *replay) within(limit int, a artist) ([]byte, error) {
	var stages []stage
	lanes, features := 0, 0
	for _, one := range r.reveals {
		st := one.stage(a)
		stages = append(stages, st)
		lanes, features = max(lanes, len(st.road.lanes)), max(features, len(st.road.features))
	}
	for i := range stages {
		stages[i].road.slots = lanes
	}
	for frames := min(laneFrames/lanes, mostFrames); frames >= fewestSteps; frames = frames * 2 / 3 {
		played := sample(stages, min(frames/fewestSteps, playedRounds))
		data, err := a.gif(animate(played, min(frames/len(played), mostSteps)), roadHeight(lanes)+legendHeight(features), limit)
		if !errors.Is(err, errTooLarge) {
			return data, err
		}
	}
	return nil, errTooLarge
}

// lane finds the driver with that number.
func (r road) lane(number int) (lane, bool) {
	if i := slices.IndexFunc(r.lanes, func(v lane) bool { return v.Number == number }); i >= 0 {
		return r.lanes[i], true
	}
	return lane{}, false
}

// sample keeps at most that many rounds, evenly spread and ending in the last.
// Each takes over the movement and the crashes of those left out before it.
func sample(all []stage, most int) (kept []stage) {
	most = min(most, len(all))
	next := 0
	for i := range most {
		at := (i+1)*len(all)/most - 1
		st := all[at]
		st.road.lanes = slices.Clone(st.road.lanes)
		for j := range st.road.lanes {
			v := &st.road.lanes[j]
			for _, skipped := range slices.Backward(all[next:at]) {
				if earlier, there := skipped.road.lane(v.Number); there {
					v.from = earlier.from
					if earlier.Crashed {
						v.Crashed, v.CrashedEarlier = true, false
					}
				}
			}
			if v.place != "" {
				v.change = signed(st.road.label(v.to) - st.road.label(v.from))
			}
		}
		kept, next = append(kept, st), at+1
	}
	return kept
}

// animate opens on the ending, which is what shows where a GIF doesn't play.
func animate(rounds []stage, steps int) []frame {
	poster := rounds[len(rounds)-1]
	poster.header.round = words.Say("picture.replay")
	frames := []frame{{poster, posterTime}}
	var before stage
	for _, round := range rounds {
		for step := 1; step < steps; step++ {
			frames = append(frames, frame{round.underWay(before, float64(step)/float64(steps)), moveTime / (steps - 1)})
		}
		rest := restTime
		if slices.ContainsFunc(round.road.lanes, func(v lane) bool { return v.Crashed }) {
			rest = crashTime
		}
		frames, before = append(frames, frame{round, rest}), round
	}
	frames[len(frames)-1].time = finishTime
	return frames
}

// underWay is a round in progress, which doesn't yet show how it turns out.
func (s stage) underWay(before stage, progress float64) stage {
	s.header.outcome = before.header.outcome
	s.road.lanes = slices.Clone(s.road.lanes)
	for i := range s.road.lanes {
		v := &s.road.lanes[i]
		was, there := before.road.lane(v.Number)
		if !there && v.ahead {
			was = Runner{}.lane()
		}
		v.outcome, v.won, v.out, v.Crashed = was.outcome, was.won, was.out, false
		if !v.CrashedEarlier {
			v.progress = progress
		}
	}
	return s
}
