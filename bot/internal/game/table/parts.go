package table

import (
	"github.com/jehu/jehu/bot/internal/game/noir"
)

// An action has a part for each thing that it can change. These build them, and
// so show what each is given: only Orders has the sealed orders, for one, and only
// Saves has the braces. No part can reach the Action, or a part that it isn't given.

func (a *Action) attendance() attendance { return attendance{scope: a.scope, when: a.when} }

// Roster adds characters and removes them.
func (a *Action) Roster() Roster { return Roster{scope: a.scope, stamp: a.when.stamp} }

// GM appoints GMs.
func (a *Action) GM() GM { return GM{scope: a.scope} }

// Dice makes rolls that belong to no round.
func (a *Action) Dice() Dice {
	return Dice{scope: a.scope, noir: a.Noir, recent: &a.table.secrets.RecentRolls}
}

// Sheets makes and changes characters.
func (a *Action) Sheets() Sheets {
	return Sheets{scope: a.scope, roster: a.Roster(), gm: a.GM(), discardOrder: a.Orders().discard}
}

// Board keeps Hard City's threats.
func (a *Action) Board() Board { return Board{scope: a.scope, roster: a.Roster(), gm: a.GM()} }

// Story adds posts to the story.
func (a *Action) Story() Story { return Story{scope: a.scope} }

// Notebook keeps entries, counters and prizes.
func (a *Action) Notebook() Notebook {
	return Notebook{scope: a.scope, gm: a.GM(), stamp: a.when.stamp}
}

// Downtime heals the players' characters, and awards them build points.
func (a *Action) Downtime() Downtime { return Downtime{scope: a.scope} }

// Orders seals orders, and keeps standing ones.
func (a *Action) Orders() Orders {
	return Orders{attendance: a.attendance(), envelopes: a.table.secrets.Orders, away: &a.away}
}

// Mayhem makes calls and attacks, and moves people between vehicles.
func (a *Action) Mayhem() Mayhem { return Mayhem{attendance: a.attendance()} }

// Saves answers calls and hazards.
func (a *Action) Saves() Saves {
	return Saves{attendance: a.attendance(), braces: a.table.secrets.Braces, answered: &a.answeredSave, noir: a.Noir}
}

// Rulings are a GM's hazards and corrections in a scene.
func (a *Action) Rulings() Rulings { return Rulings{attendance: a.attendance()} }

// Reminders calls on people at the right time of their day.
func (a *Action) Reminders() Reminders {
	return Reminders{scope: a.scope, habits: a.habits, when: a.when, away: &a.away}
}

// Timer runs the round's clock.
func (a *Action) Timer() Timer { return Timer{scope: a.scope, reminders: a.Reminders(), when: a.when} }

// Settings keeps a table's settings and saved tracks.
func (a *Action) Settings() Settings { return Settings{scope: a.scope, timer: a.Timer()} }

// Requests asks for rolls, and answers such requests.
func (a *Action) Requests() Requests {
	return Requests{scope: a.scope, gm: a.GM(), dice: a.Dice(), reminders: a.Reminders(), noir: a.Noir}
}

// Turns hands the turn over in story play.
func (a *Action) Turns() Turns { return Turns{scope: a.scope, before: a.before} }

// Owing keeps the consequences that a GM owes.
func (a *Action) Owing() Owing { return Owing{scope: a.scope, before: a.before} }

// Round opens and closes rounds.
func (a *Action) Round() Round {
	return Round{attendance: a.attendance(), orders: a.Orders(), saves: a.Saves(), timer: a.Timer()}
}

// Lobby opens scenes, and seats people and NPCs in them.
func (a *Action) Lobby() Lobby {
	return Lobby{scope: a.scope, roster: a.Roster(), gm: a.GM(), round: a.Round(), before: a.before}
}

// Noir plays Hard City.
func (a *Action) Noir() noir.Play {
	t := noirTable{scope: a.scope, roster: a.Roster(), saves: a.Saves(), requests: a.Requests(), builders: a.table.secrets.Builders, stamp: a.when.stamp}
	return noir.Play{Table: t, Board: &a.Open.Board, Cast: &a.Cast, User: a.User.ID, Log: &a.Log, Stamp: a.when.stamp}
}

// Undoer records an action so that it can be taken back, and takes one back.
func (a *Action) Undoer() Undoer {
	return Undoer{scope: a.scope, round: a.Round(), turns: a.Turns(), owing: a.Owing(), before: a.before, scored: a.scored}
}

// Campaign starts, changes, joins and leaves a campaign. Joining gives characters
// new ids, in sealed orders too, so it has the whole table.
func (a *Action) Campaign() Campaign {
	return Campaign{scope: a.scope, table: a.table, roster: a.Roster(), gm: a.GM(), before: a.before, stamp: a.when.stamp}
}

// Records imports, restores and forgets, each of which reaches all of a table.
func (a *Action) Records() Records {
	return Records{
		scope: a.scope, table: a.table, roster: a.Roster(), gm: a.GM(), round: a.Round(),
		lobby: a.Lobby(), requests: a.Requests(), turns: a.Turns(), owing: a.Owing(),
	}
}
