package table

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/campaign"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/noir"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
	"github.com/jehu/jehu/bot/internal/words"
)

// Gap is the log entries of an export that an import has yet to be given.
type Gap struct {
	// Export tells that export's files from any other's.
	Export string `json:"export"`
	From   int64  `json:"from"`
	To     int64  `json:"to"`
}

// Saved is a table as an export has it.
type Saved struct {
	Game
	Setup
	Paused bool `json:"paused,omitempty"`
	// BySilence says that the pause is not a GM's, so any player's action ends it.
	BySilence bool `json:"paused_by_silence,omitempty"`
	// Screened says that the log has entries for GMs only.
	Screened bool `json:"gm_only,omitempty"`
	// LacksNotes says that the exporter was no GM, whether or not an NPC has notes.
	LacksNotes bool `json:"npc_notes_left_out,omitempty"`
}

// maxID bounds ids from a file, so that counting on from them can't overflow.
const maxID = 1 << 30

var userID = regexp.MustCompile(`^\d{1,20}$`)

// Vet refuses a table from a file that play could not have reached, and cleans
// its text. Its characters must each have been through sheet.Vet.
func (s *Saved) Vet() error {
	if err := vetOwners(s.Cast); err != nil {
		return err
	}
	tracks, err := s.Tracks.Vetted()
	if s.Tracks = tracks; err != nil {
		return refusal.AtKey("tracks", err)
	}
	if s.Scene != nil {
		if err := s.Field().Vet(); err != nil {
			return refusal.AtKey("scene", err)
		}
	}
	return cmp.Or(refusal.AtKey("tags", s.vetTags()), refusal.AtKey("trackers", s.vetTrackers()), refusal.AtKey("initiative", s.vetInitiative()),
		refusal.AtKey("asks", s.vetAsks()), s.vetSetup())
}

// vetOwners refuses a file's characters unless each has an owner, an id and a name of its own.
func vetOwners(characters sheet.Cast) error {
	var cast sheet.Cast
	for i, c := range characters {
		if c.NPC = c.NPC || c.Owner == ""; c.NPC {
			c.Owner = ""
		}
		var err error
		switch {
		case !c.NPC && !userID.MatchString(string(c.Owner)):
			err = refusal.Unreadable.Say("import.bad_owner", string(c.Owner))
		case c.ID < 0 || c.ID > maxID || (c.ID != 0 && cast.Get(c.ID) != nil):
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
	if slices.ContainsFunc(gms, func(gm chat.UserID) bool { return !userID.MatchString(string(gm)) }) {
		return refusal.Unreadable.Say("import.bad_gms")
	}
	return refusal.Range("what.key_gms", len(gms), 0, maxGMs)
}

func (s *Saved) vetTags() error {
	tags := s.Tags
	s.Tags = nil
	clues := s.Clues
	s.Clues = nil
	err := cmp.Or(noir.SceneTags.AddAll(&s.Tags, tags), refusal.AtKey("clues", noir.AddClues(&s.Clues, clues...)))
	s.GMTags = slices.DeleteFunc(slices.Clone(s.Tags), func(tag string) bool { return !slices.Contains(s.GMTags, tag) })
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
	for i := range s.Initiative.Declared {
		d := &s.Initiative.Declared[i]
		if d.Name, err = sheet.Name("what.name", d.Name); err != nil {
			return err
		}
	}
	return refusal.Range("what.declarations", len(s.Initiative.Declared), 0, scene.MaxSeats)
}

func (s *Saved) vetSetup() (err error) {
	if s.Deadline != 0 {
		_, err = scene.ReadDeadline(fmt.Sprint(s.Deadline, "s"))
	}
	s.Language, err = sheet.Shorten(s.Language, sheet.MaxName), cmp.Or(err, s.Pace.Check())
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

// Blank reports whether the table has nothing that an import would destroy.
func (o *Open) Blank() bool {
	return len(o.Cast.Onstage())+len(o.Tracks)+len(o.Clues)+len(o.Tags)+len(o.Trackers) == 0 && o.Scene == nil && o.Seq <= 1
}

// CheckImporter refuses anyone but a GM, unless the table is blank and has none.
func (v Visitor) CheckImporter() error {
	if v.Blank() && v.unclaimed() {
		return nil
	}
	return v.CheckGM("deed.import_over")
}

// Restore replaces the table with a vetted one whose log ends at lastSeq. The
// actor is among its GMs. A running round reopens with no orders.
func (a Records) Restore(s Saved, lastSeq int64, gap Gap) error {
	if err := a.CheckImporter(); err != nil {
		return err
	}
	a.Game, a.Setup, a.Host, a.Seq, a.Gap = s.Game, s.Setup, "", lastSeq, gap
	a.Born, a.Challenger, a.away = a.stamp, "", nil
	a.Screened = s.Screened
	if a.table.secrets, a.Clock = (secrets{}), (Clock{}); s.Paused && s.BySilence {
		a.Clock.Paused = PausedBySilence
	} else if s.Paused {
		a.Clock.Paused = PausedByGM
	}
	if !a.IsGM() {
		a.GMs = append(a.GMs[:min(len(a.GMs), maxGMs-1)], a.User.ID)
	}
	for _, c := range a.Cast.Where(func(c *sheet.Character) bool { return c.ID < campaign.FirstID }) {
		a.Serial = max(a.Serial, int(c.ID))
	}
	for _, c := range a.Cast.Where(func(c *sheet.Character) bool { return c.ID == 0 }) {
		c.ID = sheet.ID(a.newID())
	}
	restored := len(a.Cast) - len(a.Cast.Where(a.unknown))
	a.Campaign().rejoin()
	if a.Scene != nil {
		for _, save := range a.Scene.Saves {
			save.ID = a.newID()
		}
	}
	if a.Initiative != nil {
		a.Initiative.ID = a.newID()
	}
	a.newEpoch()
	more := words.Phrase{}
	if a.Scene.Underway() {
		more = words.Say("import.round_reopens", a.Scene.Round, a.Scene.Name)
	}
	a.Log.Announce(journal.TypeTable, words.Sentences(words.Say("import.restores", a.actor(), words.Say("count.characters", restored)), more,
		words.If(s.LacksNotes, "import.lacks_notes")))
	a.Log.Anchor()
	a.warnTheAway()
	a.askAgain()
	a.tellGap()
	return nil
}

// warnTheAway tells everyone who could have left a standing order that it is
// gone. No export says who did.
func (a Records) warnTheAway() {
	if !a.Scene.Live() {
		return
	}
	var users []chat.UserID
	for _, seat := range a.Scene.Seats {
		if !seat.Away || !seat.Running() || !a.Field().GivesOrders(seat) {
			continue
		}
		for _, user := range a.Answerers(scene.Wait{Seat: seat, Need: scene.NeedOrder}) {
			if !slices.Contains(users, user) {
				users = append(users, user)
			}
		}
	}
	if len(users) > 0 {
		a.Log.Note(journal.TypeTable, "import.standing_gone", a.persons(users)).Pings = users
	}
}

// FillGap accounts for a further file of an imported log.
func (a Records) FillGap(export string, first, last int64) error {
	switch err := a.CheckGM("deed.import"); {
	case err != nil:
		return err
	case a.Gap.Export != export || a.Gap == (Gap{}):
		return refusal.Illegal.Say("import.unexpected_part")
	case first != a.Gap.From || last > a.Gap.To:
		return refusal.Illegal.Say("import.out_of_order", first, a.Gap.From)
	}
	if a.Gap.From = last + 1; a.Gap.From > a.Gap.To {
		a.Gap = Gap{}
	}
	a.tell("import.part_restored", first, last)
	a.tellGap()
	return nil
}

func (a Records) tellGap() {
	if a.Gap != (Gap{}) {
		a.tell("import.next_part", a.Gap.From)
	}
}
