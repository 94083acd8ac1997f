package archive

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// generalAbility is the folded type of an item that marks an actor as GUMSHOE's.
const generalAbility = "generalability"

// gumshoeFields are those of an actor or an item in Foundry's GUMSHOE system.
type gumshoeFields struct {
	// Rating and Pool are read for each item, so that a refusal can name it.
	Rating json.RawMessage `json:"rating"`
	Pool   json.RawMessage `json:"pool"`
	Damage *int            `json:"damage"`

	Stats map[string]*int `json:"stats"`
	// Older versions keep these two outside Stats. Newer ones leave them there, unused.
	HitThreshold *int `json:"hitThreshold"`
	Armor        *int `json:"armor"`

	Notes       json.RawMessage   `json:"notes"`
	LongNotes   []json.RawMessage `json:"longNotes"`
	ShortNotes  []json.RawMessage `json:"shortNotes"`
	GMNotes     json.RawMessage   `json:"gmNotes"`
	HiddenNotes []json.RawMessage `json:"hiddenShortNotes"`
}

func (s *Sheets) readGumshoeActor(text []byte) error {
	var actor document[gumshoeFields]
	if err := explain(text, unmarshal(text, &actor)); err != nil {
		return err
	}
	d := newDraft(actor.Name, actor.kind() == "npc")
	about := actor.fields()
	d.readStats(about)
	for _, item := range actor.Items {
		if err := d.readGumshoeItem(item); err != nil {
			return refusal.At(words.Text(chat.Cut(item.Name, sheet.MaxName)), err)
		}
	}
	for _, note := range slices.Concat(about.ShortNotes, []json.RawMessage{about.Notes}, about.LongNotes) {
		d.Notes += " " + d.prose(note)
	}
	for _, note := range append(about.HiddenNotes, about.GMNotes) {
		if secret := strings.TrimSpace(plainNote(noteSource(note))); secret != "" {
			d.secrets = append(d.secrets, secret)
		}
	}
	return s.add(d)
}

// readStats notes the figures that are not abilities, and keeps the two that count in attacks.
func (d *draft) readStats(about *gumshoeFields) {
	stats := about.Stats
	if stats == nil {
		stats = map[string]*int{"armor": about.Armor}
		if about.HitThreshold != nil && *about.HitThreshold > 0 {
			stats["hitThreshold"] = about.HitThreshold
		}
	}
	for _, key := range slices.Sorted(maps.Keys(stats)) {
		if n := stats[key]; n != nil && *n != 0 && key != "" {
			note := spaced(key) + " " + strconv.Itoa(*n)
			d.keepDefences(typed.Defences(note))
			d.note(note)
		}
	}
}

func (d *draft) readGumshoeItem(item document[gumshoeFields]) error {
	name, f := d.openHTML(item.Name), item.fields()
	if !strings.HasSuffix(item.kind(), "ability") {
		if f.Damage != nil {
			name += " (" + strconv.Itoa(*f.Damage) + ")"
		}
		d.note(name)
		return nil
	}
	ability, _ := typed.AbilityCalled(name)
	if absent(f.Rating) && (!absent(f.Pool) || ability.Free() > 0) {
		return refusal.Unreadable.Say("import.needs_rating")
	}
	var score typed.Score
	ratingErr := readWhole(f.Rating, &score.Rating)
	score.Pool = score.Rating
	if err := cmp.Or(ratingErr, readWhole(f.Pool, &score.Pool)); err != nil {
		return err
	}
	switch {
	case score == typed.Score{} && (!d.NPC || ability.Free() == 0):
		// An actor has every ability of its game, most at 0. A player keeps the free ratings.
	case item.kind() == generalAbility:
		d.rate(name, score)
	default:
		d.note(name + " " + score.String())
	}
	return nil
}

// readWhole leaves into as it is if the value is missing.
func readWhole(value json.RawMessage, into *int) error {
	if absent(value) {
		return nil
	}
	return explain(value, unmarshal(value, into))
}

var capital = regexp.MustCompile(`\p{Lu}`)

// spaced turns "hitThreshold" into "Hit Threshold".
func spaced(key string) string {
	if key == strings.ToUpper(key) {
		return key
	}
	letters := []rune(capital.ReplaceAllString(key, " $0"))
	letters[0] = unicode.ToUpper(letters[0])
	return string(letters)
}
