package view

import (
	"slices"
	"strconv"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// The steps of the GM's screen, each the Word of a button.
const (
	StepAsk        = "ask"
	StepAskCheck   = "askcheck"
	StepAskTest    = "asktest"
	StepRequests   = "requests"
	StepHandTurn   = "turn"
	StepHazard     = "hazard"
	StepOpponent   = "opponent" // Flag: its form was made for a scene
	StepNarrate    = "narrate"
	StepScenes     = "scenes"
	StepPause      = "pause"
	StepResume     = "resume"
	StepReveal     = "reveal"
	StepUndo       = "undo"
	StepOpenSheet  = "sheet" // a menu of characters
	StepMore       = "more"
	StepRollDice   = "dice"
	StepInitiative = "initiative"
	StepTag        = "tag"
	StepTracker    = "tracker"
	StepCounter    = "counter"
	StepExtend     = "extend"
	StepCorrect    = "correct"
	StepBringCard  = "card"
	StepEnd        = "end"
)

// NeedsRound reports whether a step's form is only for a scene that is under way.
func NeedsRound(step string) bool {
	return step == StepHazard || step == StepExtend || step == StepCorrect
}

// The screen spells out so many of each, to fit a phone. The rest are a tap away.
const (
	shownRequests = 3
	shownNames    = 8
)

var theScreen = button.Panel{Screen: true}

// screenStep is the id of a step. Only one that must not reach a later round has the epoch.
func screenStep(s table.Seen, step string) button.ID {
	id := button.ID{Verb: button.Screen, Table: s.Channel, Word: step}
	if step == StepReveal || step == StepEnd {
		id.Epoch = s.Epoch
	}
	return id
}

// UnclaimedScreen offers the screen to someone at a table that has no GM.
func UnclaimedScreen(l *lang.Language, s table.Seen) []chat.Message {
	p := page{lang: l}
	p.line("screen.unclaimed")
	p.buttons(labelled("button.claim", chat.Blue, button.ID{Verb: button.Claim, Table: s.Channel, From: theScreen}))
	return p.messages()
}

// Screen shows a GM where the table stands, with the buttons that apply now. It is one
// message: a row for what waits on them, one for a request, two of steps, and the sheets.
func Screen(l *lang.Language, s table.Seen, undoable bool) []chat.Message {
	p := page{lang: l}
	p.line("screen.heading")
	p.sceneLine(s)
	mine := s.Waiting().On(s.User.ID)
	p.duties(s, mine)
	others := s.Waiting().Where(func(d table.Duty) bool { return !slices.Contains(s.ActingGMs(), d.User) })
	var awaited []words.Phrase
	for _, user := range others.Users() {
		awaited = append(awaited, s.NameOf(others.On(user)[0]))
	}
	p.someOf("screen.waits_on_others", awaited)
	p.put(words.If(len(s.Waiting()) == 0, "screen.nothing_waits"))
	asks := requestsInOrder(s)
	for i, ask := range asks[:min(len(asks), shownRequests)] {
		p.raw(p.brief(words.Sentences(words.If(i == 0 && len(asks) > 1, "screen.buttons_below"), askLine(s, ask))))
	}
	var npcs, pregens []words.Phrase
	for _, c := range screenCast(s) {
		if c.WaitsForPlayer() {
			pregens = append(pregens, markedName(c))
		} else if c.NPC {
			npcs = append(npcs, markedName(c))
		}
	}
	p.someOf("screen.npcs", npcs)
	p.someOf("screen.pregens", pregens)

	p.buttons(dutyControls(s, mine, 0)...)
	p.requestRow(s, asks)
	p.screenSteps(s, undoable)
	var sheets []entry
	for _, c := range screenCast(s) {
		sheets = append(sheets, choice(markedName(c), strconv.Itoa(int(c.ID)), false))
	}
	p.menu(screenStep(s, StepOpenSheet), "screen.sheet_menu", sheets)
	markRows(p.rows, theScreen)
	return p.messages()
}

// screenCast lists everyone whom a GM may want, those who are in play at this table first.
func screenCast(s table.Seen) sheet.Cast {
	regulars := s.Regulars()
	distance := func(c *sheet.Character) int {
		switch {
		case s.Scene.Live() && s.Scene.Seat(c.ID) != nil:
			return 0
		case regulars.Get(c.ID) != nil && !c.OutOfAction():
			return 1
		}
		return 2
	}
	cast := slices.Clone(s.Cast)
	slices.SortStableFunc(cast, func(a, b *sheet.Character) int { return distance(a) - distance(b) })
	return cast
}

// someOf adds a line that names the first few of a list, unless the list is empty.
func (p *page) someOf(key words.Key, names []words.Phrase) {
	if len(names) > shownNames {
		names = append(names[:shownNames:shownNames], words.Say("count.others", len(names)-shownNames))
	}
	p.put(words.If(len(names) > 0, key, names))
}

func (p *page) sceneLine(s table.Seen) {
	switch {
	case s.Scene.Underway():
		p.line("screen.round", emblem(s), s.Scene.Name, s.Scene.Round)
		p.deadline(s)
	case s.Scene.Live():
		p.line("screen.lobby", emblem(s), s.Scene.Name)
	}
}

// requestsInOrder lists the open requests: those that wait on someone, oldest first, and then those to anyone, newest first.
func requestsInOrder(s table.Seen) []*table.Ask {
	var named, toAnyone []*table.Ask
	for _, ask := range s.OpenAsks() {
		if ask.Anyone {
			toAnyone = slices.Insert(toAnyone, 0, ask)
		} else {
			named = append(named, ask)
		}
	}
	return append(named, toAnyone...)
}

// requestRow has the buttons of the first request, and leads to any others.
func (p *page) requestRow(s table.Seen, asks []*table.Ask) {
	if len(asks) == 0 {
		return
	}
	const mostRollers = 2
	first := asks[0]
	rollers := rollForControls(s, first)
	controls := slices.Clone(rollers[:min(len(rollers), mostRollers)])
	if len(s.Waiting().For(table.NeedRoll)) > 0 {
		controls = append(controls, nudgeControl(s, 0))
	}
	controls = append(controls, withdrawControl(s, first))
	if len(asks) > 1 || len(rollers) > mostRollers {
		controls = append(controls, labelled("button.all_requests", chat.Grey, screenStep(s, StepRequests)))
	}
	p.buttons(controls...)
}

func (p *page) screenSteps(s table.Seen, undoable bool) {
	road, hardCity := gamesInUse(s)
	ask := StepAsk
	if !road {
		ask = StepAskCheck
	} else if !hardCity {
		ask = StepAskTest
	}
	live, underway := s.Scene.Live(), s.Scene.Underway()
	inPlay := underway && !s.Scene.Between
	p.buttonsThatApply(
		optional{true, "button.ask", chat.Blue, screenStep(s, ask)},
		optional{s.CheckHanding() == nil && len(playersCharacters(s)) > 0, "button.hand_turn", chat.Blue, screenStep(s, StepHandTurn)},
		optional{inPlay, "button.hazard", chat.Red, screenStep(s, StepHazard)},
		optional{true, "button.narrate", chat.Grey, screenStep(s, StepNarrate)},
		optional{true, "button.add_opponent", chat.Grey, screenStep(s, StepOpponent)},
		optional{s.Initiative == nil, "button.notebook", chat.Grey, notebookID(s.Channel, "", 0)}, // Two rows have no room for both.
		optional{s.Initiative != nil, "button.initiative", chat.Grey, screenStep(s, StepInitiative)},
		optional{!live, "button.open_scene", chat.Grey, screenStep(s, StepScenes)},
		optional{!live && hardCity, "button.board", chat.Grey, screenStep(s, StepBoard)},
		optional{live && !underway, "button.settings", chat.Grey, inRound(s, button.Settings)},
		optional{underway && s.Clock.Paused == "", "button.pause", chat.Grey, screenStep(s, StepPause)},
		optional{underway && s.Clock.Paused != "", "button.resume", chat.Green, screenStep(s, StepResume)},
		optional{inPlay && !s.Scene.Idle, "button.reveal_now", chat.Grey, screenStep(s, StepReveal)},
		optional{undoable, "button.undo", chat.Grey, screenStep(s, StepUndo)},
		optional{true, "button.more_steps", chat.Grey, screenStep(s, StepMore)},
		optional{true, "button.update", chat.Grey, screenStep(s, "")},
	)
}

// MoreScreen has the steps that a GM needs less often.
func MoreScreen(l *lang.Language, s table.Seen) []chat.Message {
	_, hardCity := gamesInUse(s)
	live, underway := s.Scene.Live(), s.Scene.Underway()
	p := page{lang: l}
	p.line("screen.heading")
	p.sceneLine(s)
	p.buttonsThatApply(
		optional{hardCity && live, "button.board", chat.Grey, screenStep(s, StepBoard)},
		optional{hardCity && s.Initiative == nil, "button.initiative", chat.Grey, screenStep(s, StepInitiative)},
		optional{s.Initiative != nil, "button.notebook", chat.Grey, notebookID(s.Channel, "", 0)},
		optional{hardCity, "tags.form_title", chat.Grey, screenStep(s, StepTag)},
		optional{true, "button.tracker", chat.Grey, screenStep(s, StepTracker)},
		optional{true, "button.counter", chat.Grey, screenStep(s, StepCounter)},
		optional{true, "button.any_dice", chat.Grey, screenStep(s, StepRollDice)},
		optional{!live && s.PlayersNeedRefresh(), "button.refresh_cast", chat.Grey, screenStep(s, StepRefresh)},
		optional{live, "button.refresh_all", chat.Grey, inRound(s, button.Refresh)},
		optional{live, "button.rival", chat.Grey, inRound(s, button.Rival)},
		optional{underway, "button.settings", chat.Grey, inRound(s, button.Settings)},
		optional{underway && s.Scene.Deadline != 0, "button.extend", chat.Grey, screenStep(s, StepExtend)},
		optional{underway && s.Scene.Traits().Vehicles, "button.correct", chat.Grey, screenStep(s, StepCorrect)},
		optional{live, "button.bring_card", chat.Grey, screenStep(s, StepBringCard)},
		optional{live, "button.end_scene", chat.Red, screenStep(s, StepEnd)},
	)
	return p.messages()
}

// SceneChoice offers each kind of scene, and the last one again.
func SceneChoice(l *lang.Language, s table.Seen) []chat.Message {
	p := page{lang: l}
	p.line("screen.which_scene")
	var controls []control
	for _, mode := range scene.Modes {
		kind := string(mode.Traits().Kind)
		controls = append(controls, control{words.Term("scene_name", kind), chat.Blue, button.ID{Verb: button.Open, Table: s.Channel, Word: kind}})
	}
	if s.Scene != nil && !s.Scene.Live() {
		controls = append(controls, labelled("button.rematch", chat.Grey, inRound(s, button.Rematch)))
	}
	p.buttons(controls...)
	return p.messages()
}

// RequestChoice asks which game's roll a GM wants, at a table that plays both.
func RequestChoice(l *lang.Language, s table.Seen) []chat.Message {
	p := page{lang: l}
	p.line("screen.which_roll")
	p.buttons(labelled("button.a_check", chat.Blue, screenStep(s, StepAskCheck)), labelled("button.a_test", chat.Blue, screenStep(s, StepAskTest)))
	return p.messages()
}
