package view

import (
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view/picture"
)

// The most tables that /campaign show names, with something open and without.
const (
	MostBusyTables = 40
	mostIdleTables = 40
)

// Campaign shows a campaign's cast and tables. Busy are those with something open.
func Campaign(l *lang.Language, s table.Seen, c *campaign.Campaign, busy []table.Seen, now time.Time) []chat.Message {
	p := page{lang: l}
	p.line("campaign.heading", c.Name)
	p.put(words.Dots(words.Say("campaign.home", c.Home), words.If(len(c.Links) > 0, "campaign.linked", c.Links),
		words.If(len(c.GMs) > 0, "campaign.gms", c.GMs), words.Text(c.Seasons[c.Season()].Name)))
	p.put(words.If(c.HomeGone(), "campaign.home_gone", c.Name))
	p.line("line.small", table.DescribeCampaign(&c.Saved))
	p.gap()
	p.line("campaign.cast")
	for _, member := range c.Cast {
		p.put(castEntry(member, c.SeatedAt[member.ID]))
	}
	p.put(words.If(len(c.Cast) == 0, "cast.empty"))
	p.counters(s.Known().CountersOf(0))
	p.gap()
	p.line("campaign.tables")
	for _, t := range byUrgency(busy) {
		p.put(tableEntry(l, t, now))
	}
	var idle []chat.ChannelID
	unnamed := -len(busy)
	for _, t := range slices.Backward(c.Tables) {
		if !t.Busy && !t.Gone && len(idle) < mostIdleTables {
			idle = append(idle, t.Channel)
		} else if !t.Gone {
			unnamed++
		}
	}
	p.put(words.If(len(idle) > 0, "campaign.idle", words.Commas(idle...)))
	p.put(words.If(unnamed > 0, "campaign.more_tables", unnamed))
	if locals := s.Bringable(); len(locals) > 0 {
		var names []words.Phrase
		for _, c := range locals {
			names = append(names, words.Say("line.with_aside", c.Name, words.Aside(hiddenMark(c))))
		}
		p.gap()
		p.line("bring.locals", names)
		p.buttons(labelled("button.bring", chat.Blue, button.ID{Verb: button.Bring, Table: s.Channel}))
	}
	return p.messages()
}

func castEntry(c *sheet.Character, seats []campaign.Seat) words.Phrase {
	name := words.Say("cast.entry", c.Name, c.Owner)
	if c.NPC {
		name = npcEntry(c)
	}
	var places []words.Phrase
	for _, seat := range seats {
		if seat.State == campaign.Running {
			places = append(places, words.If(seat.Table != "", "line.plain", seat.Table), words.If(seat.Table == "", "campaign.private_thread"))
		}
	}
	return words.Dots(name, ailments(c), words.If(len(places) > 0, "campaign.sits", places))
}

// Standings shows a season as text, and describes its picture unless nobody has raced.
func Standings(l *lang.Language, c *campaign.Campaign, season int, share button.ID) ([]chat.Message, *picture.Spec) {
	p := page{lang: l}
	name, standings := c.Seasons[season].Name, c.Standings(season)
	p.line("season.heading", c.Name, name)
	if len(standings) == 0 {
		p.line("season.empty")
		return p.messages(), nil
	}
	spec := &picture.Standings{Title: c.Name, Season: name}
	for _, s := range standings {
		p.line("season.entry", s.Place, s.Name, words.Say("count.points", s.Points),
			words.Commas(words.Say("count.races", s.Races), words.Say("count.wins", s.Wins), words.Say("count.crashes", s.Crashes)))
		if len(spec.Racers) < picture.MaxStandings {
			spec.Racers = append(spec.Racers, picture.Standing{Name: s.Name, Portrait: s.Portrait, Place: s.Place, Points: s.Points, Races: s.Races, Wins: s.Wins, Crashes: s.Crashes})
		}
	}
	p.line("line.small", words.Say("campaign.points", words.Commas(c.Seasons[season].Points...)))
	if share.Verb != "" {
		p.buttons(labelled("button.share", chat.Blue, share))
	}
	return p.messages(), &picture.Spec{Standings: spec, Language: l.Tag()}
}

// Tracks lists the saved tracks.
func Tracks(l *lang.Language, s table.Seen) []chat.Message {
	p := page{lang: l}
	for _, t := range s.SavedTracks() {
		p.line("line.item", t)
	}
	p.put(words.If(len(p.text) == 0, "track.none"))
	return p.messages()
}
