package scene

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/adrenaline"
	"github.com/jehu/jehu/rules/dice"
)

// maxCount bounds the counters of a scene that came from a file.
const maxCount = 1_000_000

// Vet refuses a scene from a file that play could not have reached, and cleans
// its text. Every other method trusts what it checks.
func (f Field) Vet() (err error) {
	if _, unknown := f.Kind.Mode(); unknown != nil || !slices.Contains([]Phase{Lobby, Running, Over}, f.Phase) {
		return refusal.Unknown.Say("import.unknown_scene", string(f.Kind), string(f.Phase))
	}
	t := f.Traits()
	if !t.Takes(StakesOption) {
		f.Stakes = t.Standard.Stakes
	}
	if !t.Takes(AttacksOption) {
		f.Attacks = t.Standard.Attacks
	}
	f.Name, err = sheet.Name("what.scene_name", f.Name)
	if err != nil {
		return err
	}
	if err := cmp.Or(f.Deadline.CheckDeadline(), f.checkSettings(), vetFeatures(f.Features, f.Length), checkTerms(f.Terms),
		refusal.Range("what.key_round", f.Round, 0, maxCount),
		refusal.Range("what.key_difficulty", f.Difficulty, 0, maxCount),
		refusal.Range("what.key_seats", len(f.Seats), 0, MaxSeats),
	); err != nil {
		return err
	}
	if slices.Contains(f.Seats, nil) || slices.Contains(f.Pools, nil) || slices.Contains(f.Saves, nil) {
		return refusal.Unreadable.Say("import.null_in_scene")
	}
	for i, seat := range f.Seats {
		if f.Who(seat) == nil || f.Seat(seat.Character) != seat {
			return refusal.Unknown.Say("import.missing_character", i+1, seat.Character)
		}
	}
	for i, seat := range f.Seats {
		if err := f.vetSeat(seat); err != nil {
			return refusal.At(words.Say("import.seat", i+1), err)
		}
	}
	if t.Runner && f.Phase == Running && f.Runner() == nil {
		return refusal.Illegal.Say("import.no_runner")
	}
	return f.vetAdrenaline()
}

func (f Field) vetSeat(seat *Seat) (err error) {
	if !slices.Contains([]Exit{"", Crashed, Thrown, Dropped, Left, Down, Escaped, Caught, Catcher}, seat.Out) || (f.Phase == Lobby && !seat.Running()) {
		return refusal.Unknown.Say("import.unknown_exit", string(seat.Out))
	}
	if !f.Who(seat).NPC {
		seat.Style, seat.InGroup = "", false
	}
	if seat.Auto() {
		seat.Style, err = ReadStyle(string(seat.Style))
		if err != nil {
			return err
		}
	}
	if seat.Vehicle != (sheet.Vehicle{}) {
		if err := seat.Vehicle.Vet(); err != nil {
			return err
		}
	}
	if seat.Faction != "" {
		seat.Faction, err = sheet.Name("what.faction", seat.Faction)
	}
	for _, position := range append([]int{seat.Position}, seat.Trail...) {
		err = cmp.Or(err, refusal.Range("what.position", position, 0, 2*MaxLength))
	}
	return cmp.Or(err, f.checkRole(seat),
		refusal.Range("what.saves", seat.MoreSetbacks, 0, maxCount), refusal.Range("what.saves", seat.LostAttacks, 0, maxCount),
		refusal.Range("what.key_trail", len(seat.Trail), 0, longestTrail),
		refusal.Range("what.key_trail_from", seat.TrailFrom, 0, f.Round))
}

func (f Field) vetAdrenaline() (err error) {
	if f.Phase != Running || f.Stakes == Off {
		f.Link, f.Pools = "", nil
		f.Saves = slices.DeleteFunc(f.Saves, func(save *Save) bool { return f.Phase != Running || !save.Forced() })
	}
	if _, bad := dice.ParseLink(f.Link); bad != nil {
		f.Link = ""
	}
	for _, pool := range f.Pools {
		pool.Name = vetLabel(pool.Name)
		pool.Doubles = len(adrenaline.Doubles(pool.Dice))
		if len(pool.Dice) > adrenaline.MaxFactionPool || pool.Left < 0 || pool.Left > pool.Doubles ||
			slices.ContainsFunc(pool.Dice, func(face int) bool { return face < 1 || face > 6 }) {
			return refusal.Illegal.Say("import.bad_pool", pool.Name)
		}
	}
	for _, save := range f.Saves {
		if target := f.Seat(save.Target); target == nil || !target.Running() || save.Pool < noPool || (save.Leap != 0 && target.Drives()) || save.Pool >= len(f.Pools) {
			return refusal.Unknown.Say("import.bad_save", save.ID)
		}
		save.Caller = vetLabel(save.Caller)
		save.Hazard, err = sheet.Text("what.hazard", save.Hazard)
		if err != nil {
			return err
		}
		if err := checkTerms(save.Terms); err != nil {
			return err
		}
	}
	for i := range f.Recap {
		r := &f.Recap[i]
		r.Caller, r.Target = vetLabel(r.Caller), vetLabel(r.Target)
	}
	most := MaxSeats * adrenaline.MaxFactionPool
	return cmp.Or(refusal.Range("what.key_pools", len(f.Pools), 0, MaxSeats), refusal.Range("what.saves", len(f.Saves)+len(f.Recap), 0, most))
}

// vetLabel cleans a name that is only ever shown.
func vetLabel(name string) string {
	return cmp.Or(sheet.Shorten(chat.Clean(name), sheet.MaxName), sheet.Nameless)
}
