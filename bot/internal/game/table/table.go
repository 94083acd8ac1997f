// Package table is one channel's game. It decides who may do what, keeps the
// secrets apart from what everyone may see, and turns each action into public
// events. It does no I/O, and never reads the time.
package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
)

// Version is the format of what Encode writes. Both earlier releases wrote 1.
const Version = 3

// Game is the state that undo steps back through, and exports hold.
type Game struct {
	// Locals are the characters that are stored at this table, and not in a campaign.
	Locals sheet.Cast   `json:"characters"`
	Scene  *scene.Scene `json:"scene,omitempty"`
	// SeatStats has the ratings, pools and vehicle of each seat that has its own.
	SeatStats map[sheet.ID]*sheet.Stats `json:"seat_stats,omitempty"`
	// MetHere are the hidden NPCs that a private thread has met.
	MetHere []sheet.ID `json:"met_here,omitempty"`
	noir.Board
	Asks   []*Ask       `json:"asks,omitempty"`
	Tracks scene.Tracks `json:"tracks,omitempty"`

	// Turn is whose move it is in story play, and Consequences are those of the latest checks.
	Turn         *Turn         `json:"turn,omitempty"`
	Consequences []Consequence `json:"consequences,omitempty"`
	// InjuredHere have yet to place an injury that they took at this table. One who
	// settles it at another stays listed until the next action here, which closes its card.
	InjuredHere []sheet.ID `json:"injured_here,omitempty"`

	Prize Prize `json:"prize,omitzero"`
	// RevealedHere are the campaign's secret entries that a private thread has been shown.
	RevealedHere []notebook.ID `json:"revealed_here,omitempty"`
}

// Field returns the scene together with its characters.
func (o *Open) Field() scene.Field { return scene.Field{Scene: o.Scene, Cast: o.Cast} }

// Open is all of a table but its players' own secrets, such as sealed orders. What
// it holds for GMs alone, SeenBy takes out.
type Open struct {
	Game
	Channel chat.ChannelID `json:"channel"`
	Guild   chat.GuildID   `json:"guild"`
	Name    string         `json:"name"`

	// Locale is the server's language.
	Locale string `json:"locale,omitempty"`
	// Parent and Private are those of a thread.
	Parent  chat.ChannelID `json:"parent,omitempty"`
	Private bool           `json:"private,omitempty"`

	// Cast is every character that the viewer knows here, whether the table or its
	// campaign stores it. These are the stored sheets themselves. See findCast.
	Cast   sheet.Cast `json:"-"`
	viewer chat.UserID
	// Played are those of the campaign's cast who have done something here.
	Played []sheet.ID `json:"played,omitempty"`
	// LastUsed is the character that each player last acted with here.
	LastUsed map[chat.UserID]sheet.ID `json:"last_used,omitempty"`
	// Spoke has the entry of each NPC's latest post here, which no undo takes back.
	Spoke map[sheet.ID]int64 `json:"spoke,omitempty"`
	// Renumbered maps the ids on old buttons to those that the characters have now.
	Renumbered map[sheet.ID]sheet.ID `json:"renumbered,omitempty"`

	// Book is the table's own notebook. It is too large to copy into every undo step,
	// so it is no part of the Game, and a step holds its revisions.
	Book notebook.Book `json:"notebook,omitzero"`

	// Within is the campaign that the table belongs to, if any. Enter attaches that,
	// and with it other tables' secrets, so it leaves only through Seen.Campaign.
	Within   campaign.ID `json:"campaign,omitzero"`
	campaign *campaign.Campaign
	// nearby is the campaign of the table's channel, if the table stays out of it.
	nearby *campaign.Campaign
	// Greeted is the campaign about which the table has had its one notice.
	Greeted campaign.ID `json:"greeted,omitzero"`

	Setup
	// FormerGM stepped down as the last GM, and may claim the table again.
	FormerGM chat.UserID `json:"former_gm,omitempty"`
	// Host opened the latest scene, and is its GM at a table without one.
	Host chat.UserID `json:"host,omitempty"`
	// Challenger asked for the latest rematch, and may start it.
	Challenger chat.UserID `json:"challenger,omitempty"`
	// Acted are those of its people who have done something here themselves.
	// Anyone can be seated by a stranger, so only this shows their consent.
	Acted []chat.UserID `json:"acted,omitempty"`
	// Named are those whom a person has mentioned in a private thread.
	Named []chat.UserID `json:"named,omitempty"`
	Clock Clock         `json:"clock,omitzero"`
	// Followups are the reminders of what waits on a person.
	Followups []Followup `json:"followups,omitempty"`
	// LastPlayed is when a person last did something that the table can see.
	LastPlayed time.Time `json:"last_played,omitzero"`

	// Born is when the table began or was last imported, by Discord's clock.
	// Older messages in its channel are about another table.
	Born chat.Snowflake `json:"born,omitempty"`
	// Screened says that the log has something for GMs only.
	Screened bool `json:"screened,omitempty"`
	// GoneSince is when its channel was found to be deleted, or its server to have removed the bot.
	GoneSince time.Time `json:"gone_since,omitzero"`
	// CommandsOnly says that its server had the commands without the bot, when it was last used.
	CommandsOnly bool `json:"commands_only,omitempty"`
	// Restored says that the table came back from a backup, and has yet to be told.
	Restored bool `json:"restored,omitempty"`

	// Epoch names the lobby or the round, and only grows. It is never read as a time.
	Epoch chat.Snowflake `json:"epoch,omitempty"`
	// Opened is when the round opened, by Discord's clock.
	Opened chat.Snowflake `json:"opened,omitempty"`
	// Anchor is the dice anchor that the latest lobby made, if it made one. Its card shows it.
	Anchor string `json:"anchor,omitempty"`
	// Replayed is when a replay was last asked for.
	Replayed time.Time `json:"replayed,omitzero"`
	// Last is the order that came in last for the latest reveal.
	Last LastOrder `json:"last,omitzero"`
	// Feed is this round's calls, saves and attacks, as far as one message gathers them.
	Feed Feed `json:"fray,omitzero"`
	// Sealed says who has an order in, and nothing of what it is.
	Sealed []sheet.ID `json:"sealed,omitempty"`

	Seq    int64 `json:"seq"`    // of the last log entry
	Serial int   `json:"serial"` // the last id given out
	// Gap is the part of an imported log that further files have yet to bring.
	Gap Gap `json:"gap,omitzero"`
}

// LastOrder is an order that has been revealed, and its round's epoch.
type LastOrder struct {
	Epoch     chat.Snowflake `json:"epoch"`
	Character sheet.ID       `json:"character"`
	Order     scene.Order    `json:"order"`
}

// Feed is some entries of the log, as the public may read them. First is the seq of the first.
type Feed struct {
	First   int64    `json:"first"`
	Entries []string `json:"entries"`
}

// secrets each belong to one user, and leave the table only through SeenBy
// and the reveal.
type secrets struct {
	Orders   map[sheet.ID]*envelope        `json:"orders,omitempty"`
	Builders map[chat.UserID]*noir.Builder `json:"builders,omitempty"`
	Braces   map[sheet.ID]brace            `json:"braces,omitempty"`
	// Rollers has who made each of the latest rolls to the GM, by its entry.
	Rollers     map[int64]chat.UserID `json:"rollers,omitempty"`
	RecentRolls recentRolls           `json:"recent_rolls,omitempty"`
}

// Table is the game in one channel, which may be a thread or a post.
type Table struct {
	Open
	secrets secrets
}

// New returns an empty table.
func New(channel chat.ChannelID, setup Setup) *Table {
	return &Table{Open: Open{Channel: channel, Setup: setup}}
}

// Encode writes the table as two lines of JSON: what is open, then the secrets.
func (t *Table) Encode() ([]byte, error) {
	open, openErr := json.Marshal(&t.Open)
	hidden, hiddenErr := json.Marshal(&t.secrets)
	return slices.Concat(open, []byte("\n"), hidden, []byte("\n")), errors.Join(openErr, hiddenErr)
}

// Decode reads what Encode wrote. Enter must follow, for a table in a campaign.
func Decode(doc []byte) (*Table, error) {
	t := &Table{}
	open, hidden, _ := bytes.Cut(doc, []byte("\n"))
	if json.Unmarshal(open, &t.Open) != nil || json.Unmarshal(hidden, &t.secrets) != nil || slices.Contains(t.Locals, nil) {
		// A JSON error can quote what it was reading, which may be an order.
		return nil, errors.New("the stored table is not valid JSON")
	}
	t.findCast()
	return t, t.checkKind()
}

// checkKind refuses a stored scene that has no mode, as a later version's may not.
func (g *Game) checkKind() error {
	if g.Scene == nil {
		return nil
	}
	if _, err := g.Scene.Kind.Mode(); err != nil {
		return errors.New("the stored scene is of an unknown kind")
	}
	return nil
}

// People lists every user whose id the table holds, or whose character has played here.
func (t *Table) People() []chat.UserID {
	people := slices.Concat(t.participants(), t.Acted, t.Named, t.Book.People(), []chat.UserID{t.FormerGM}, t.secrets.RecentRolls.users())
	people = slices.AppendSeq(people, maps.Keys(t.LastUsed))
	slices.Sort(people)
	return without(slices.Compact(people), "")
}

// participants lists those who have a part in the table's game, in no order and with repeats.
func (t *Table) participants() []chat.UserID {
	people := slices.Concat(t.GMs, []chat.UserID{t.Host, t.Challenger})
	people = slices.AppendSeq(people, maps.Keys(t.secrets.Builders))
	people = slices.AppendSeq(people, maps.Values(t.secrets.Rollers))
	for _, c := range t.Regulars() {
		people = append(people, c.Owner)
	}
	for _, ask := range t.Asks {
		for _, asked := range ask.Players {
			people = append(people, asked.User)
		}
	}
	if t.Turn != nil {
		for _, holder := range t.Turn.Holders {
			people = append(people, holder.User)
		}
	}
	return people
}

// prepare makes the maps that are missing. The parts of an action hold these maps,
// so from then on each is only ever changed in place.
func (s *secrets) prepare() {
	s.Orders, s.Builders, s.Braces, s.Rollers = orEmpty(s.Orders), orEmpty(s.Builders), orEmpty(s.Braces), orEmpty(s.Rollers)
}

// clear empties every map.
func (s *secrets) clear() {
	clear(s.Orders)
	clear(s.Builders)
	clear(s.Braces)
	clear(s.Rollers)
}
