package bot

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// secrecyPlot is a scene that is played in two worlds. Each step is a person
// and an action, such as "dom press Save". A new kind of secret is a new plot.
type secrecyPlot struct {
	opening []string
	keeper  string
	// secret is the keeper's actions, in which {this|that} reads one way in each world.
	secret []string
	// then follows the secret, and must leave the round open.
	then []string
	// watchers pry after every step. The last then uses every kind of control,
	// both message commands, and a seeded sample of the others.
	watchers []string
}

const secrecySample = 8

func secrecyPlots() map[string]secrecyPlot {
	// Every scene waits for Han for ever.
	seats := []string{"letty /scene join", "han /scene join", "mia /scene start"}
	scenes := map[string][]string{
		"race":  slices.Concat([]string{"mia /race adrenaline:setback attacks:true", "dom /scene join"}, seats),
		"chase": slices.Concat([]string{"mia /chase adrenaline:setback attacks:true lead:7", "dom press Run"}, seats),
		"combat": {"mia /combat", "dom /scene join faction:Reds", "letty /scene join faction:Blues",
			"han /scene join faction:Blues", "mia /scene start"},
	}
	doms := func(scene string, secret []string, then ...string) secrecyPlot {
		return secrecyPlot{opening: scenes[scene], keeper: "dom", secret: secret, then: then, watchers: []string{"mia", "letty"}}
	}
	gms := func(secret ...string) secrecyPlot {
		return secrecyPlot{opening: scenes["race"], keeper: "mia", secret: secret, watchers: []string{"dom", "letty"}}
	}
	after := func(step string, p secrecyPlot) secrecyPlot {
		p.opening = append(slices.Clone(p.opening), step)
		return p
	}
	const call = "mia /adrenaline call character:Letty target:Dom save:"
	order := []string{"/spend points:{0|19} raise:{false|true} narration:{by the docks|over the roofs}"}
	standing := []string{"/scene away spend:{0|19}"}
	builder := []string{"press Save", "press {+ Advantage|+ Danger}", "press Name them", "submit helps={luck|nerve, speed}"}
	return map[string]secrecyPlot{
		"a runner's Sudden Escape":  doms("chase", []string{"/spend points:{1|9 move:dash}"}, "letty /spend points:2", "mia /gm set character:Letty position:5"),
		"a runner's Push":           after("mia "+secrecyDrain, doms("chase", []string{"/push difficulty:{2|6}"}, "mia /character refresh character:Dom")),
		"a runner's standing order": doms("chase", standing, "letty /spend points:2", "mia /scene back character:Dom"),
		"a pursuer's order": {opening: scenes["chase"], keeper: "letty", secret: []string{"/spend points:{0|19}"}, watchers: []string{"mia", "dom"},
			then: []string{"dom /spend points:3", "mia /character pool character:Letty ability:Driving change:-10"}},

		"an order that a save by test cuts":    doms("chase", order, call+"driving", "mia /adrenaline save character:Dom spend:9", "mia /gm undo"),
		"an order under a save by check":       doms("race", order, call+"check", "mia /adrenaline save character:Dom action:2"),
		"an order under a save by other dice":  doms("race", order, call+"2d6+1 vs 8", "mia /adrenaline save character:Dom"),
		"an order under the GM's word":         doms("chase", order, call+"gm", "mia /gm rule ruling:fail"),
		"a standing order under a vetoed save": after(call+"driving", doms("race", []string{"/adrenaline save spend:9", standing[0]}, "mia /adrenaline call character:Dom target:Letty", "mia /gm rule ruling:veto")),
		"a save's builder in a race":           after(call+"check", doms("race", builder, "letty /check", "mia /gm rule ruling:pass")),

		"a save's builder in a combat": after(call+"check", doms("combat", builder, "letty /check", "han /attack target:Dom")),
		"a private check in a combat":  doms("combat", []string{"/check to:me for:{the map|the gun} danger:{1|3}", "press {Reset|+ Advantage}"}, "letty /scene done"),
		"a brace":                      doms("race", []string{"/scene brace spend:{4|19}"}, "letty /spend points:1"),
		"an unmet villain": gms("/character create name:{Orlok|Zaleska} hidden:true mook:{true|false} abilities:{Aberrance 11, Health 9|Driving 40}", "/test ability:Health spend:{1|3} to:me character:{Orlok|Zaleska}").
			followedBy("letty /character list", "letty suggest /character show character:"),
		"a hidden NPC's sheet": gms("/character create name:Boss hidden:true abilities:{Aberrance 11, Athletics 2, Health 30, Driving 20|Athletics 12, Health 50, Driving 23}",
			"/scene npc name:Boss style:gm", "/character pool character:Boss ability:Driving change:{-1|-20}", "/character pool character:Boss ability:Health change:{-1|-9}").
			followedBy("letty /character show character:Boss", "letty press Attack", "mia /test ability:Shrink character:Boss", "mia /gm undo"),
		"a hidden threat's tags": gms("/noir threat name:Boss hidden:true tags:{sly|big, armed} grit:{2|5}", "/noir condition character:Boss name:{Angry|Tired}").
			followedBy("mia /say text:Hello. character:Boss", "letty /check against:Boss", "letty /noir board"),
		"a secret Difficulty": gms("/gm ask who:Letty ability:Shrink difficulty:{7|12} secret:true").followedBy("letty press Roll", "letty /noir board", "letty press 0"),
		"secret Danger":       gms("/gm ask who:Han danger:{1|20} secret:true").followedBy("han press Roll", "han press + Danger", "han /noir board"),
		"how many entries are secret": gms("/notebook add name:Ratchet floor:{1|5} secret:false", "/notebook add name:{Orlok|The mole} text:{a|b} floor:{2|9} case:{Docks|Bridge}",
			"{/notebook show|/notebook add name:Zaleska floor:3}", "{/counter|/counter name:Heat set:4 secret:true}").
			followedBy("letty /notebook show", "letty /notebook add name:The mole", "letty /counter name:Heat change:1", "letty /counter", "letty suggest /notebook show case:", "letty /table export"),
		"the floors of a second tower": gms("/notebook add name:Sprocket floor:{1|2} case:Old secret:false", "/notebook show", "press Close the case", "press Confirm",
			"/notebook add name:Ratchet floor:{2|1} secret:false", "{/notebook show|/notebook add name:Vesna floor:2}", "/notebook add name:Orlok floor:3 secret:false").
			followedBy("letty /notebook show", "letty /notebook show name:Orlok", "letty /notebook show case:Old"),
		"a secret prize": {keeper: "mia", watchers: []string{"dom", "letty"},
			secret: []string{"/notebook add name:{Orlok|Zaleska} text:{a|b}", "/race prize:{Orlok|Zaleska}"},
			then:   slices.Concat([]string{"dom /scene join"}, seats, []string{"dom /notebook show", "dom /table export"})},
		"a weakness that is not revealed": gms("/notebook add name:{Garlic|Sunlight} kind:weakness about:Dom").
			followedBy("letty press Call", "letty /character show character:Dom", "letty /adrenaline call target:Dom hazard:Garlic"),
		"a roll to the GM": gms("/roll dice:{d20|d4+7 vs 9} for:{the trap|the guard} to:gm"),
		"an NPC's notes in a combat": {opening: scenes["combat"], keeper: "mia", watchers: []string{"dom", "letty"},
			secret: []string{"/character create name:Boss npc:true notes:{a coward|an informer}"},
			then:   []string{"letty /character show character:Boss", "letty /character export character:Boss"}},
	}
}

func (p secrecyPlot) followedBy(steps ...string) secrecyPlot {
	p.then = steps
	return p
}

func TestSecrecyInEveryScene(t *testing.T) {
	t.Parallel()
	for name, plot := range secrecyPlots() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			secrecyCompare(t, plot.play(t, 0), plot.play(t, 1))
		})
	}
}

func (p secrecyPlot) play(t *testing.T, world int) []secrecySight {
	w := secrecyCase{keeper: p.keeper}.emptyTable(t, *secrecySeed)
	watch := &secrecyWatch{rand: rand.New(rand.NewPCG(*secrecySeed, 0)), used: map[string]bool{}}
	step := func(step string) {
		person, action, _ := strings.Cut(step, " ")
		w.As(person, secrecyWords(action)...)
		if w.Try("reply", "🚫") == nil {
			t.Fatalf("%q was refused: %v", step, w.Try("!", "reply", "🚫"))
		}
		w.look(step)
	}
	pry := func() {
		for _, w.watcher = range p.watchers {
			watch.pry(w)
		}
	}
	w.As("mia", "/gm claim")
	for _, s := range p.opening {
		step(s)
	}
	for _, action := range p.secret {
		step(p.keeper + " " + secrecyInWorld(action, world))
		w.sights[len(w.sights)-1].Action = fmt.Sprint("the keeper's ", action)
	}
	pry()
	for _, s := range p.then {
		step(s)
		pry()
	}
	if w.revealed {
		t.Fatal("the round was revealed, so the plot hid nothing")
	}
	for !w.revealed && watch.press(w) {
	}
	watch.plan(w.Discord(), w.Discord().User(w.watcher).DM())
	onMessages := slices.DeleteFunc(slices.Clone(watch.todo), func(c secrecyCommand) bool { return !c.onMessages })
	for _, command := range slices.Concat(onMessages, watch.todo[:secrecySample]) {
		if !w.revealed {
			watch.run(w, command)
		}
	}
	return w.sights
}

// secrecyInWorld takes one side of each {this|that}.
func secrecyInWorld(action string, world int) string {
	return secrecyEither.ReplaceAllString(action, fmt.Sprintf("${%d}", 1+world))
}

var secrecyEither = regexp.MustCompile(`\{([^|]*)\|([^}]*)\}`)
