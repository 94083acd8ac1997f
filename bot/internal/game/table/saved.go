package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

// Saved is a table as an export has it.
type Saved struct {
	Game
	Setup
	Book notebook.Book `json:"notebook,omitzero"`
	// Clues repeats the notebook's open clues. It is all that an older file has.
	Clues  []string `json:"clues,omitempty"`
	Paused bool     `json:"paused,omitempty"`
	// BySilence says that the pause is not a GM's, so any player's action ends it.
	BySilence bool `json:"paused_by_silence,omitempty"`
	// Screened says that the log has entries for GMs only.
	Screened bool `json:"gm_only,omitempty"`
	// LacksNotes says that the exporter was no GM, whether or not an NPC has notes.
	LacksNotes bool `json:"npc_notes_left_out,omitempty"`
	// FromCampaign are those of its characters that belong to a campaign's cast.
	FromCampaign []sheet.ID `json:"-"`
}

// Saved returns the table as the viewer may export it. Its characters are its
// Regulars, and those whom its own notebook concerns.
func (s Seen) Saved() Saved {
	saved := Saved{
		Game: s.Game, Setup: s.Setup, Screened: s.Screened, LacksNotes: !s.IsGM(),
		Paused: s.Clock.Paused != "", BySilence: s.Clock.Paused == PausedBySilence,
	}
	saved.MetHere, saved.Asks, saved.Consequences = nil, s.OpenAsks(), s.Owed()
	saved.Book = s.exportedBook()
	saved.Clues = saved.Book.Clues()
	saved.Locals = s.sheets.Where(func(c *sheet.Character) bool { return s.isRegular(c) || saved.Book.Concerns(c.ID) })
	// One of the cast is out of view while a character of the table's own has its name.
	for _, member := range s.members() {
		if s.IsGM() && saved.Locals.Get(member.ID) == nil && saved.Book.Concerns(member.ID) {
			c := member.Stored()
			c.Name = saved.Locals.FreeName(c.Name)
			saved.Locals = append(saved.Locals, c)
		}
	}
	for _, c := range saved.Locals {
		if s.Locals.Get(c.ID) == nil {
			saved.FromCampaign = append(saved.FromCampaign, c.ID)
		}
	}
	if len(turnDuties(s.Open)) == 0 {
		saved.Turn = nil
	}
	return saved
}

// Vet refuses a table from a file that play could not have reached, and cleans
// its text. Its characters must each have been through sheet.Vet.
func (s *Saved) Vet() error {
	if err := vetOwners(s.Locals); err != nil {
		return err
	}
	tracks, err := s.Tracks.Vetted()
	s.Tracks = tracks
	if err != nil {
		return refusal.AtKey("tracks", err)
	}
	if s.Scene != nil {
		if err := (scene.Field{Scene: s.Scene, Cast: s.Locals}).Vet(); err != nil {
			return refusal.AtKey("scene", err)
		}
	}
	return cmp.Or(
		refusal.AtKey("seat_stats", s.vetSeatStats()),
		refusal.AtKey("tags", s.vetTags()),
		s.vetNotebook(),
		refusal.AtKey("prize", s.Prize.vet()),
		refusal.AtKey("trackers", s.vetTrackers()),
		refusal.AtKey("initiative", s.vetInitiative()),
		refusal.AtKey("asks", s.vetAsks()),
		refusal.AtKey("turn", s.vetTurn()),
		refusal.AtKey("consequences", s.vetConsequences()),
		s.vetSetup(),
	)
}

// vetOwners refuses a file's characters unless each has an owner, an id and a name of its own.
func vetOwners(characters sheet.Cast) error {
	var cast sheet.Cast
	for i, c := range characters {
		c.NPC = c.NPC || c.Owner == ""
		if c.NPC {
			c.Owner = ""
		}
		var err error
		switch {
		case !c.NPC && !c.Owner.WellFormed():
			err = refusal.Unreadable.Say("import.bad_owner", string(c.Owner))
		case c.ID < 0 || c.ID > sheet.MaxID || (c.ID != 0 && cast.Get(c.ID) != nil):
			err = refusal.Illegal.Say("import.bad_id", c.ID)
		default:
			err = cast.Add(c)
		}
		if err != nil {
			return refusal.At(words.Say("import.character", i+1), err)
		}
	}
	return nil
}

func vetGMs(gms []chat.UserID) error {
	if slices.ContainsFunc(gms, func(gm chat.UserID) bool { return !gm.WellFormed() }) {
		return refusal.Unreadable.Say("import.bad_gms")
	}
	return refusal.Range("what.key_gms", len(gms), 0, maxGMs)
}

func (s *Saved) vetTags() error {
	tags := s.Tags
	s.Tags = nil
	err := noir.SceneTags.AddAll(&s.Tags, tags)
	s.GMTags = slices.DeleteFunc(slices.Clone(s.Tags), func(tag string) bool { return !slices.Contains(s.GMTags, tag) })
	return err
}

func (s *Saved) vetNotebook() (err error) {
	s.Book, err = notebook.Read(s.Book, s.Clues)
	return err
}

func (s *Saved) vetTrackers() error {
	for _, t := range s.Trackers {
		if err := cmp.Or(t, &noir.Tracker{}).Vet(); err != nil {
			return err
		}
	}
	return refusal.Range("what.trackers", len(s.Trackers), 0, noir.MaxTrackers)
}

func (s *Saved) vetInitiative() (err error) {
	if s.Initiative == nil {
		return nil
	}
	s.Initiative.TurnSince = 0
	s.Initiative.KeepOnlyIDsOf(s.Locals)
	for i := range s.Initiative.Declared {
		d := &s.Initiative.Declared[i]
		d.Name, err = sheet.Name("what.name", d.Name)
		if err != nil {
			return err
		}
	}
	return refusal.Range("what.declarations", len(s.Initiative.Declared), 0, scene.MaxSeats)
}

func (s *Saved) vetSetup() (err error) {
	s.Language, err = sheet.Shorten(s.Language, sheet.MaxName), cmp.Or(s.Deadline.CheckDeadline(), s.Pace.Check())
	q := &s.Quiet
	if q.Zone != "" && err == nil {
		q.Zone, err = typed.Zone(q.Zone)
	}
	const lastMinute = 24*60 - 1
	err = cmp.Or(err, refusal.Range("what.key_quiet_from", q.From, 0, lastMinute), refusal.Range("what.key_quiet_to", q.To, 0, lastMinute),
		refusal.Range("what.key_quiet_days", len(q.Days), 0, 6), vetGMs(s.GMs))
	for _, day := range q.Days {
		err = cmp.Or(err, refusal.Range("what.key_quiet_day", int(day), 0, 6))
	}
	return err
}

// OpenAsks returns the requests that someone can still roll, as an export has them.
func (g *Game) OpenAsks() (open []*Ask) {
	for _, ask := range g.Asks {
		if ask.Anyone || slices.ContainsFunc(ask.Players, func(p Asked) bool { return !p.Rolled }) {
			// Any number can answer a request to anyone, and a file's lists are bounded.
			kept := *ask
			kept.Players = ask.Players[max(0, len(ask.Players)-sheet.MaxCharacters):]
			open = append(open, &kept)
		}
	}
	return open
}

func (s *Saved) vetAsks() error {
	for i, ask := range s.Asks {
		if err := s.vetAsk(ask); err != nil {
			return refusal.At(words.Say("import.request", i+1), err)
		}
	}
	err := refusal.Range("what.requests", len(s.Asks), 0, maxAsks)
	s.Asks = s.OpenAsks()
	return err
}

func (s *Saved) vetAsk(ask *Ask) (err error) {
	if ask == nil {
		return refusal.Unreadable.Say("import.null")
	}
	for i, p := range ask.Players {
		if !p.User.WellFormed() {
			return refusal.Unreadable.Say("import.bad_user", string(p.User))
		}
		// A deleted character's id may be given out again.
		if s.Locals.Get(p.Character) == nil {
			ask.Players[i].Character = 0
		}
	}
	ask.For, err = sheet.Text("what.reason", ask.For)
	if err != nil {
		return err
	}
	if ask.Secret && ask.Difficulty == 0 && ask.Ability != "" {
		ask.Difficulty = fury.StandardDifficulty // a player's export lacks it
	}
	if s.Locals.Get(ask.Against) == nil {
		ask.Against = 0
	}
	ask.Tracker = sheet.Shorten(ask.Tracker, sheet.MaxName)
	if ask.Ability != "" {
		ask.Action, ask.Danger, ask.Against = 0, 0, 0
		ask.Ability, err = typed.Ability(string(ask.Ability))
		return cmp.Or(err, scene.CheckDifficulty(ask.Difficulty))
	}
	return ask.checkDice()
}
