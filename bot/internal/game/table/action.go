package table

import (
	"math/rand/v2"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/clock"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Moment is the circumstances of one action.
type Moment struct {
	// User is who acts. The zero user is the clock.
	User chat.User
	// Stamp is when they acted, and Arrived when that reached the table, both
	// by Discord's clock. Now is by the host's, and the two are never compared.
	Stamp, Arrived chat.Snowflake
	Now            time.Time
	// Chain gives the table's dice chain, and LoadedDice lets a test pick faces.
	Chain      func() *journal.Chain
	LoadedDice func(sides int) (face int, ok bool)
	// Rand is for private rolls and NPCs' decisions.
	Rand *rand.Rand
	// Spell words what is stored as if someone had typed it, such as a scene's
	// stock name, in the table's language.
	Spell func(words.Phrase) string
	// Habits, if set, tells what a user has asked for.
	Habits func(chat.UserID) Habits
}

// Habits are when and how a user wants to be called on.
type Habits struct {
	// Prompts says that they asked for each round's panel by DM.
	Prompts bool `json:"prompts,omitempty"`
	// Night is when they get no reminder and no DM.
	Night clock.Quiet `json:"night,omitzero"`
}

// Warning is a word to one user about their own secret, by DM.
type Warning struct {
	To   chat.UserID
	Says words.Phrase
}

// Effects are what an action has caused, besides the change to the table itself.
type Effects struct {
	Log journal.Log
	// Told is for the actor alone, and Warnings are for others.
	Told     []words.Phrase
	Warnings []Warning
	// Repost asks for the scene's card to be posted again, and Recheck for each card
	// to be edited even if it looks the same, which brings back a deleted one.
	Repost, Recheck bool
	// Woken are owed their DM prompts: their night or their absence has just ended.
	Woken []chat.UserID
	// Discreet says that what the actor typed is a secret, so no public reply may show it.
	Discreet bool
	// Unlogged names a GM's change to a secret of the notebook. Even a blank entry in
	// the log would let players count those, so only the undo step tells of it.
	Unlogged words.Phrase
	// Irreversible says that no undo can reach back past this action.
	Irreversible bool
	KeptHere     KeptHere
}

// scope is what every part of an action has: the actor at the open table, and
// somewhere to put what comes of it. It holds no player's secret.
type scope struct {
	Visitor
	*Effects
	spell func(words.Phrase) string
}

// timing is when an action happens, by Discord's clock.
type timing struct {
	// stamp is when it was sent, and arrived when it reached the table.
	stamp, arrived chat.Snowflake
	// opened says that the round opened in this action, so that nobody has yet
	// had a chance to act in it.
	opened bool
}

// Action is one change to a table, by the methods of its parts and then Finish.
// After an error the table is half changed, and must be thrown away.
type Action struct {
	scope
	table *Table
	// before is a copy of the table as the action found it, with its campaign.
	before *Open
	when   *timing
	habits func(chat.UserID) Habits
	// away is who was away as the action began, and may have a standing order.
	away         []absentee
	answeredSave bool
	// scored is what the action added to the standings.
	scored *campaign.Score
}

// Begin starts an action.
func (t *Table) Begin(m Moment) *Action {
	t.viewer = m.User.ID
	t.findCast()
	t.secrets.prepare()
	log := journal.Log{Now: m.Now, Seq: &t.Seq, Chain: m.Chain, LoadedDice: m.LoadedDice, Rand: m.Rand}
	a := &Action{
		scope:  scope{Visitor: Visitor{Open: &t.Open, User: m.User}, Effects: &Effects{Log: log}, spell: m.Spell},
		table:  t,
		before: t.cloneFor(m.User.ID),
		when:   &timing{stamp: m.Stamp, arrived: max(m.Stamp, m.Arrived)},
		habits: m.Habits,
		away:   t.absentees(),
	}
	if a.habits == nil {
		a.habits = func(chat.UserID) Habits { return Habits{} }
	}
	if t.Restored {
		a.Records().announceRestore()
	}
	return a
}

// Before returns the table as its public saw it when the action began.
func (a *Action) Before() Seen { return (&Table{Open: *a.before}).SeenBy(chat.User{}) }

func (a scope) play() scene.Play {
	return scene.Play{Field: a.Field(), Log: &a.Log, Rand: a.Log.Rand, NewID: a.newID, Spell: a.spell}
}

// newID returns a number that the table has never given to a save, a request or a round of initiative.
func (a scope) newID() int {
	a.Serial++
	return a.Serial
}

func (a scope) tell(key words.Key, args ...any) {
	a.Told = append(a.Told, words.Say(key, args...))
}

// due reports whether a time has come. The zero time never does.
func (a scope) due(at time.Time) bool { return !at.IsZero() && !a.Log.Now.Before(at) }

// actor is who acts, as the log names them.
func (a scope) actor() string { return a.loggedName(a.User) }

// loggedName is a user's display name, made fit for the log.
func (a scope) loggedName(user chat.User) string {
	if name := sheet.Shorten(chat.Clean(user.Name), sheet.MaxName); name != "" {
		return name
	}
	return a.spell(words.Say("name.someone"))
}
