package picture

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

var vehicles = []string{"muscle car", "motorcycle", "truck", "sports car", "van", "interceptor", "tractor", "car"}

func sixRacers() *Race {
	return &Race{Title: "Midnight on the Autobahn", Round: 5, Length: 10, Dash: 7, Difficulty: 6, Racers: []Racer{
		{Driver: Driver{Name: "Dom", Vehicle: vehicles[0], Pool: 9, Rating: 20, Raised: true}, From: 6, To: 8},
		{Driver: Driver{Name: "Letty", Vehicle: vehicles[1], Pool: 14, Rating: 24, Move: "ram"}, From: 5, To: 6},
		{Driver: Driver{Name: "Big Søren", Vehicle: vehicles[2], Pool: 2, Rating: 20, Crashed: true}, From: 5, To: 4},
		{Driver: Driver{Name: "Mia 🔥", Vehicle: vehicles[3], Pool: 8, Rating: 20, Move: "push"}, From: 3, To: 3},
		{Driver: Driver{Name: "Nguyễn", Vehicle: vehicles[4], Pool: 17, Rating: 20, CrashedEarlier: true}, From: 2, To: 2},
		{Driver: Driver{Name: "สมชาย", Vehicle: vehicles[5], Pool: 20, Rating: 20}, From: 0, To: 1},
	}}
}

// crowd is a seeded field with long names, a lead of about front, and a few crashes.
func crowd(racers, length, front int) *Race {
	random := rand.New(rand.NewPCG(1, uint64(racers)))
	r := &Race{Title: "The Transcontinental Cannonball!", Round: front, Length: length, Dash: max(length-3, 1), Difficulty: 12}
	for i := range racers {
		from := max(front-random.IntN(9)-1, 0)
		racer := Racer{From: from, To: max(from+random.IntN(4)-1, 0), Driver: Driver{
			Name:    []string{"Wolfgang Maximilian von Habsburg", fmt.Sprintf("Blood Moon Biker %d", i), "Ana", "Дмитрий"}[i%4],
			Vehicle: vehicles[i%len(vehicles)], Pool: random.IntN(100), Rating: 99,
			Move: []string{"swerve", "", "", "ram", ""}[i%5], Raised: i%6 == 0, Crashed: i%7 == 3,
		}}
		if i%9 == 5 {
			racer = Racer{Driver: Driver{Name: racer.Name, Vehicle: racer.Vehicle, Rating: 20, CrashedEarlier: true}, From: from / 2, To: from / 2}
		}
		r.Racers = append(r.Racers, racer)
	}
	return r
}

func won(r *Race, to int) *Race {
	r.Racers[0].From, r.Racers[0].To, r.Racers[0].Winner = r.Length-1, to, true
	return r
}

func chaseOf(r *Race) *Chase {
	ch := &Chase{Title: "Out of the Old Town", Round: 3, Difficulty: 5, Runner: r.Racers[0].Driver}
	for _, racer := range r.Racers[1:] {
		ch.Pursuers = append(ch.Pursuers, Pursuer{Driver: racer.Driver, From: 10 - racer.From, To: 10 - racer.To, DroppedOut: racer.To == 0})
	}
	return ch
}

// chartOf runs a field from the grid until someone passes the end.
func chartOf(r *Race) *Chart {
	random := rand.New(rand.NewPCG(2, 5))
	ch := &Chart{Title: r.Title, Length: r.Length, Dash: r.Dash}
	for i, racer := range r.Racers {
		ch.Lines = append(ch.Lines, Line{Name: racer.Name, Start: i / 5 % 2 * 2, Positions: []int{0}})
	}
	for round, over := 1, false; !over; round++ {
		for i := range ch.Lines {
			if l := &ch.Lines[i]; !l.Crashed && round > l.Start {
				l.Positions = append(l.Positions, l.last()+random.IntN(3))
				l.Winner = !over && l.last() >= r.Length
				l.Crashed = !l.Winner && i%5 == 2 && l.last() > r.Length*(i+6)/30
				over = over || l.Winner
			}
		}
	}
	return ch
}

func withFeatures(r *Race, features int) *Race {
	for i := range features {
		r.Features = append(r.Features, Feature{Space: 4 * (i + 1), Name: []string{"hairpin", "long straight", "the bridge over the old canal"}[i%3], Change: 1 - i%2*2})
	}
	return r
}

func season(racers int) *Standings {
	s := &Standings{Title: "The Sunday League", Season: "Winter 2026"}
	for i, racer := range crowd(racers, 10, 5).Racers {
		place := i + 1 - i%4/3
		s.Racers = append(s.Racers, Standing{Name: racer.Name, Place: place, Points: 120 / place, Races: 14, Wins: 6 / place, Crashes: i % 3})
	}
	return s
}

func threeRunners() *Chase {
	driver := func(name, vehicle string) Driver { return Driver{Name: name, Vehicle: vehicle, Pool: 9, Rating: 20} }
	shaw := driver("Shaw", "interceptor")
	shaw.Hidden = true
	return &Chase{Title: "Split Up!", Round: 4, Difficulty: 5, Runners: []Runner{
		{Driver: driver("Dom", "muscle car"), Pursuers: []Pursuer{{Driver: shaw, From: 5, To: 3}, {Driver: driver("Hobbs", "truck"), From: 5, To: 6}}},
		{Driver: driver("Letty", "motorcycle"), Escaped: true},
		{Driver: driver("Han", "sports car"), Pursuers: []Pursuer{{Driver: driver("Elena", "van"), From: 1, Caught: true}}},
	}}
}

// convoy is four runners, each with four pursuers.
func convoy() *Chase {
	ch := &Chase{Round: 2, Difficulty: 4}
	for racers := range slices.Chunk(crowd(20, 10, 8).Racers, 5) {
		one := chaseOf(&Race{Racers: racers})
		one.Pursuers[0].Hidden = true
		ch.Runners = append(ch.Runners, Runner{Driver: one.Runner, Pursuers: one.Pursuers})
	}
	return ch
}

func worldRace() *Race {
	r := won(crowd(8, 10, 8), 11)
	r.Title = "東京ドリフト 2026"
	for i, name := range []string{"محمد عبد الله", "高橋 さくら", "张伟 (張偉)", "김민준", "שָׂרָה כהן (2)", "Ali علي 7", "علی\u200cرضا پناهی", "عبد الرحمن بن خالد بن عبد العزيز بن محمد الهاشمي القرشي المكي"} {
		r.Racers[i].Name = name
	}
	return r
}

// samples are the cases that a change to the drawing should be looked at in.
func samples() map[string]Spec {
	caught := chaseOf(crowd(2, 10, 9))
	caught.Pursuers[0].From, caught.Pursuers[0].To, caught.Pursuers[0].Caught = 2, 0, true
	escaped := chaseOf(crowd(3, 10, 1))
	escaped.Escaped, escaped.Runner.Move = true, "dash"
	dashed := sixRacers()
	dashed.Racers[0] = Racer{Driver: Driver{Name: "Dom", Vehicle: "car", Rating: 20, Move: "dash"}, From: 7, To: 7, Winner: true}
	return map[string]Spec{
		"race-scripts":      {Race: worldRace()},
		"chase-runners-6":   {Chase: threeRunners()},
		"chase-runners-20":  {Chase: convoy()},
		"race-features-6":   {Race: withFeatures(sixRacers(), 2)},
		"race-features-12":  {Race: withFeatures(crowd(12, 50, 20), maxFeatures)},
		"standings-6":       {Standings: season(6)},
		"standings-100":     {Standings: season(MaxStandings)},
		"standings-0":       {Standings: season(0)},
		"race-dashed-6":     {Race: dashed},
		"race-long-names-6": {Race: crowd(6, 20, 12)},
		"race-6":            {Race: sixRacers()},
		"race-2-drag":       {Race: won(crowd(2, 5, 5), 7)},
		"race-8-long":       {Race: crowd(8, 100, 46)},
		"race-20":           {Race: won(crowd(20, 10, 9), 12)},
		"race-20-long":      {Race: won(crowd(20, 100, 99), 103)},
		"chase-6":           {Chase: chaseOf(sixRacers())},
		"chase-caught":      {Chase: caught},
		"chase-escaped":     {Chase: escaped},
		"chase-20":          {Chase: chaseOf(crowd(20, 10, 8))},
		"chart-2":           {Chart: chartOf(crowd(2, 5, 0))},
		"chart-6":           {Chart: chartOf(sixRacers())},
		"chart-20":          {Chart: chartOf(crowd(20, 10, 0))},
		"chart-20-long":     {Chart: chartOf(crowd(20, 100, 0))},
	}
}
