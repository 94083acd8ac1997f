//go:build linux

package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// hog is a costly request. A case spreads it evenly so many times, in batches of atOnce.
type hog struct {
	name          string
	times, atOnce int
	do            func(i int) error
}

// prepareHogs sets up each hog's tables, and leaves the bot stopped with 500 MB
// of ballast in its database.
func (s *subject) prepareHogs() ([]hog, error) {
	at := func(user string, n int) standin.Client {
		return s.Discord.User(user).In(s.Discord.Channel(fmt.Sprint(user, "-", n)))
	}
	const importFile = "/table import file:table.json"
	importer := func(user, file string) func(int) error {
		s.Discord.User(user).Upload("table.json", []byte(file))
		return func(i int) error { return s.ask(at(user, i), importFile) }
	}
	const opening, logged = `{"format":1,"characters":[`, `],"log":[{"seq":1,"at":"2026-01-01T00:00:00Z",`
	const almostMax = 8<<20 - 1000
	racers := importer("racers", opening+logged+`"type":"reveal","round":1,"racers":[{}`+strings.Repeat(",{}", almostMax/3)+`]}]}`)
	dice := importer("dice", opening+logged+`"type":"save","name":"Dom","dice":[1`+strings.Repeat(",1", 50_000)+`]}]}`)
	seat := importer("seat", opening+`{"id":1,"name":"Shaw","npc":true}],"scene":{"kind":"race","seats":[{"character":1,"type":"`+strings.Repeat("x", almostMax)+`"}]},"log":[]}`)
	empty := importer("empty", opening+`],"log":[]}`)

	var err error
	for i := range 20 {
		err = errors.Join(err, s.ask(at("leaver", i), "/character create name:Dom"))
	}
	leaver, parked := at("leaver", 0), at("parked", 0)
	err = errors.Join(err, s.ask(leaver, "/me forget"), s.ask(parked, "/race"))
	prompts := leaver.Channel.SeenBy(leaver.User)
	prompt := slices.IndexFunc(prompts, func(m standin.Message) bool { return strings.HasPrefix(m.Content, "Forget you") })
	if err != nil || prompt < 0 {
		return nil, errors.Join(errors.New("the hogs' tables could not be set up"), err)
	}
	exporter := at("exporter", 0)
	err = s.importLog(exporter, 50_000)
	starry, angular := at("starry", 0), at("angular", 0)
	err = errors.Join(err, importer("starry", storyOf(300, strings.Repeat("*", 1000)))(0))
	angles := strings.Repeat("<", 3500)
	importAngles := importer("angular", storyOf(2300, angles))
	angular.User.Upload("campaign.json", []byte(`{"format":1,"campaign":"C","characters":[],"stories":[{"scene":"S","beats":[`+
		strings.Repeat(`{"kind":"says","narration":"`+angles+angles[:600]+`"},`, 1890)+`{"kind":"says"}]}]}`))
	err = errors.Join(err, s.Drain(s.ctx))
	if err != nil {
		return nil, err
	}
	parked.Channel.Deny(standin.SendMessages)
	err = s.stopToPad(addBallast)

	return []hog{
		{"Imports 8 MiB whose reveal has millions of racers", 5, 1, racers},
		{"Imports a save of 50,000 dice, and reads the log", 5, 1, func(i int) error { return errors.Join(dice(i), s.ask(at("dice", i), "/table log")) }},
		{"Imports a seat whose type is 8 MiB long, and acts", 5, 1, func(i int) error {
			return errors.Join(seat(i), s.ask(at("seat", i), "/character create name:Dom"))
		}},
		{"Imports an empty table every 0.6 s", 17, 1, func(int) error { return empty(0) }},
		{"Makes eight exports at once of a 50,000-entry log", 8, 8, func(int) error { return s.ask(exporter, "/table export") }},
		{"Sends 600 `/scene status` at a parked table", 600, 1, func(i int) error {
			// Ten accounts take turns, since one may make only 60 requests in that time.
			return s.ask(s.Discord.User(fmt.Sprint("asker", i%10)).In(parked.Channel), "/scene status")
		}},
		{"Recaps 300 posts of 1,000 asterisks, two at a time", 20, 2, func(int) error { return s.ask(starry, "/recap") }},
		{"Imports, recaps and exports 8 MB of `<`, as a log and as a story", 1, 1, func(int) error {
			home := at("angular", 1)
			return errors.Join(
				importAngles(0), s.ask(angular, "/recap"), s.ask(angular, "/table export"),
				s.ask(home, "/campaign import file:campaign.json"), s.ask(home, "/recap"), s.ask(home, "/campaign export"),
			)
		}},
		// This comes last, since the next start would rebuild the file.
		{"Presses `/me forget` 50 times, with 20 tables", 50, 1, func(int) error {
			return s.answer(leaver.Use(prompts[prompt], prompts[prompt].Controls()[0].CustomID))
		}},
	}, err
}

// storyOf is a table's file whose log is one post, so many times.
func storyOf(posts int, text string) string {
	entries := make([]string, posts)
	for i := range entries {
		entries[i] = fmt.Sprintf(`{"seq":%d,"at":"2026-01-01T00:00:00Z","type":"say","narration":%q}`, i+1, text)
	}
	return `{"format":1,"characters":[],"log":[` + strings.Join(entries, ",") + `]}`
}
