package picture

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/text/lang"
)

func TestAHiddenPoolLeavesNoTrace(t *testing.T) {
	for _, lanes := range []int{2, roomyLanes + 1} {
		world := func(pool, rating int) []Spec {
			r := crowd(lanes, 10, 5)
			for i := range 2 {
				r.Racers[i].Hidden, r.Racers[i].Pool, r.Racers[i].Rating = true, pool, rating
			}
			return []Spec{{Race: r}, {Chase: chaseOf(r)}}
		}
		for i, spec := range world(0, 0) {
			if one, other := mustDraw(t, spec), mustDraw(t, world(17, 30)[i]); !reflect.DeepEqual(one, other) {
				t.Errorf("%s with %d lanes depends on a hidden pool", one.Name, lanes)
			}
		}
	}
}

func TestSeveralRunners(t *testing.T) {
	want := "“Split Up!”. Chase after round 4, at Difficulty 5. Dom is a runner (pool 9 of 20). " +
		"Shaw at Lead 3 on that runner (−2, pool hidden). Hobbs at Lead 6 on that runner (+1, pool 9 of 20). " +
		"Letty is a runner, escaped (pool 9 of 20). Han is a runner, caught (pool 9 of 20). " +
		"Elena at Lead 0 on that runner, made the catch (−1, pool 9 of 20)."
	plain := mustDraw(t, Spec{Chase: threeRunners()})
	if plain.Alt != want {
		t.Error(plain.Alt)
	}
	for fact, change := range map[string]func(*Runner){
		"escape": func(r *Runner) { r.Escaped = true },
		"catch":  func(r *Runner) { r.Caught = true },
		"Lead":   func(r *Runner) { r.Pursuers[0].To++ },
	} {
		ch := threeRunners()
		change(&ch.Runners[0])
		if bytes.Equal(mustDraw(t, Spec{Chase: ch}).Data, plain.Data) {
			t.Errorf("the %s doesn't show", fact)
		}
	}
}

func TestAChaseStoredWithOneRunner(t *testing.T) {
	stored, err := Draw([]byte(`{"chase":{"round":2,"difficulty":4,"runner":{"name":"Dom","pool":3,"rating":9},"escaped":true,"pursuers":[{"name":"Shaw","pool":1,"rating":8,"from":9,"to":10}]}}`), nil)
	want := "Chase after round 2, at Difficulty 4. Dom is the runner, escaped (pool 3 of 9). Shaw at Lead 10 (+1, pool 1 of 8)."
	if err != nil || stored.Alt != want {
		t.Fatal(stored.Alt, err)
	}
	listed := &Chase{Round: 2, Difficulty: 4, Runners: []Runner{{
		Driver: Driver{Name: "Dom", Pool: 3, Rating: 9}, Escaped: true,
		Pursuers: []Pursuer{{Driver: Driver{Name: "Shaw", Pool: 1, Rating: 8}, From: 9, To: 10}},
	}}}
	if !reflect.DeepEqual(mustDraw(t, Spec{Chase: listed}), stored) {
		t.Error("a list of one runner is drawn differently")
	}
	listed.Runner.Name = "Han"
	if _, err := Draw(Spec{Chase: listed}.Encode(), nil); err == nil {
		t.Error("a runner outside the list was dropped in silence")
	}
}

func TestARunnersDashIsASuddenEscape(t *testing.T) {
	ch := samples()["chase-escaped"].Chase
	if got := mustDraw(t, Spec{Chase: ch}).Alt; !strings.Contains(got, "escaped (Sudden Escape, pool") {
		t.Error(got)
	}
	if err := ch.prepare(); err != nil {
		t.Fatal(err)
	}
	if tags := ch.Runners[0].lane().tags(); lang.English.Label(tags[1].word) != "SUDDEN ESCAPE" {
		t.Error(tags)
	}
}
