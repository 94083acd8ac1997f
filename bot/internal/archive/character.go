package archive

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/portrait"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

// WriteCharacter returns a character's sheet as a file, with nothing that ties
// it to a table or a player.
func WriteCharacter(c *sheet.Character, portraits portrait.Source) (chat.File, error) {
	c = c.Clone()
	c.ID, c.Owner, c.Active, c.Extra = 0, "", false, false
	// A free rating that a sheet leaves out is read as the free one, so 0 is written out.
	scores := map[fury.Ability]sheet.Score{fury.Driving: {}, fury.Health: {}, fury.Stability: {}}
	maps.Copy(scores, c.Abilities)
	c.Abilities = scores
	data, err := indent(struct {
		Format int `json:"format"`
		*sheet.Character
		album
	}{Format, c, albumOf(sheet.Cast{c}, portraits)})
	name := strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return -1
	}, typed.Fold(c.Name))
	return chat.File{Name: cmp.Or(name, "character") + ".json", Data: data}, err
}

// ReadCharacter reads a sheet file, or a table's export that has one character.
func ReadCharacter(data []byte) (*sheet.Character, error) {
	var whole json.RawMessage
	if err := decode(data, &whole); err != nil {
		return nil, err
	}
	var file struct {
		Format     int               `json:"format"`
		Characters []json.RawMessage `json:"characters"`
		Abilities  json.RawMessage   `json:"abilities"`
	}
	if err := cmp.Or(explain(whole, unmarshal(whole, &file)), checkFormat(file.Format)); err != nil {
		return nil, err
	}
	switch n := len(file.Characters); {
	case n == 1:
		return readLoneCharacter(file.Characters[0])
	case file.Characters != nil:
		return nil, refusal.Ambiguous.Say("import.whole_table", n)
	}
	// A later version's export may add keys. In any other file a strange key is
	// a slip, and to skip it would quietly give the ready-made character.
	if err := checkKeys(whole, file.Format > 0 && !absent(file.Abilities)); err != nil {
		return nil, err
	}
	raw, err := readSheet(whole)
	if err != nil {
		return nil, err
	}
	if err := addFreeRatings(raw, file.Format > 0); err != nil {
		return nil, err
	}
	nameTheInvisible(sheet.Cast{raw}, nil)
	return sheet.Vet(raw)
}

// readLoneCharacter reads a table's only character.
func readLoneCharacter(text json.RawMessage) (*sheet.Character, error) {
	raw, err := readSheet(text)
	if err != nil {
		return nil, err
	}
	nameTheInvisible(sheet.Cast{raw}, nil)
	return sheet.Vet(raw)
}

// nameTheInvisible gives a readable name to each character or vehicle whose name has only
// invisible characters, which an earlier release could take from a nickname. A name that is
// missing is left as it is, for vetting to refuse.
func nameTheInvisible(cast sheet.Cast, initiative *noir.Initiative) {
	for _, c := range cast {
		if chat.Clean(c.Vehicle.Name) != "" && typed.Fold(c.Vehicle.Name) == "" {
			c.Vehicle.Name = fury.Car().Name
		}
		if chat.Clean(c.Name) == "" || typed.Fold(c.Name) != "" {
			continue
		}
		name := cast.FreeName(sheet.Nameless)
		initiative.Rename(c.Name, name)
		c.Name = name
	}
}

// readSheet takes what a file leaves out from the ready-made character. Its
// result has yet to be vetted.
func readSheet(text json.RawMessage) (*sheet.Character, error) {
	raw := sheet.New("")
	written := struct {
		*sheet.Character
		Abilities json.RawMessage `json:"abilities"`
		Vehicle   json.RawMessage `json:"vehicle"`
		// Portrait is an id. Another program's file may mean something else by it.
		Portrait any `json:"portrait"`
	}{Character: raw}
	if err := explain(text, unmarshal(text, &written)); err != nil {
		return nil, err
	}
	if id, ok := written.Portrait.(string); ok {
		raw.Portrait = portrait.ID(id)
	}
	return raw, cmp.Or(refusal.AtKey("abilities", readAbilities(raw, written.Abilities)), refusal.AtKey("vehicle", readVehicle(raw, written.Vehicle)))
}

// addFreeRatings gives a sheet those that it leaves out, as a typed build gets them. Unless Jehu
// exported it, a sheet is refused if one of them may only be misspelt.
func addFreeRatings(raw *sheet.Character, exported bool) error {
	named := map[fury.Ability]bool{}
	for key := range raw.Abilities {
		if a, err := typed.Ability(string(key)); err == nil {
			named[a] = true
		}
	}
	for _, key := range slices.Sorted(maps.Keys(raw.Abilities)) {
		if meant := typed.Misspelt(string(key)); meant != "" && !named[meant] && !exported {
			return refusal.Ambiguous.Say("sheets.misspelt", string(key), meant)
		}
	}
	for _, a := range fury.Abilities() {
		if a.Free() > 0 && !named[a] {
			raw.Abilities[a] = sheet.Score{Rating: a.Free(), Pool: a.Free()}
		}
	}
	return nil
}

func absent(text json.RawMessage) bool { return text == nil || string(text) == "null" }

// readAbilities takes a build as it would be typed, or an object that has for
// each ability a rating and a pool or, for a full pool, a number.
func readAbilities(c *sheet.Character, text json.RawMessage) error {
	if absent(text) {
		return nil
	}
	var line string
	if json.Unmarshal(text, &line) == nil {
		build, err := typed.Build(line)
		c.Rebuild(build)
		return err
	}
	var written map[fury.Ability]json.RawMessage
	if err := explain(text, json.Unmarshal(text, &written)); err != nil {
		return err
	}
	if most := len(fury.Abilities()) + sheet.MaxOwnAbilities; len(written) > most {
		return refusal.Limit.Say("sheets.too_many_abilities", len(written), most)
	}
	c.Abilities = map[fury.Ability]sheet.Score{}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		var score struct {
			Rating *int `json:"rating"`
			Pool   *int `json:"pool"`
		}
		text := written[name]
		var into any = &score.Rating
		if bytes.HasPrefix(text, []byte("{")) {
			into = &score
		}
		err := explain(text, unmarshal(text, into))
		if err == nil && score.Rating == nil {
			err = refusal.Unreadable.Say("import.needs_rating")
		}
		if err != nil {
			return refusal.At(words.Say("line.plain", chat.Cut(string(name), sheet.MaxName)), err)
		}
		c.Abilities[name] = sheet.Score{Rating: *score.Rating, Pool: *cmp.Or(score.Pool, score.Rating)}
	}
	return nil
}

// readVehicle takes an object, or text as it would be typed. An object that
// gives no scores is read by its name.
func readVehicle(c *sheet.Character, text json.RawMessage) error {
	if absent(text) {
		return nil
	}
	var written struct {
		Name     string `json:"name"`
		Speed    *int   `json:"speed"`
		Maneuver *int   `json:"maneuver"`
	}
	var into any = &written
	if bytes.HasPrefix(text, []byte(`"`)) {
		into = &written.Name
	}
	switch err := explain(text, unmarshal(text, into)); {
	case err != nil:
		return err
	case written.Speed == nil && written.Maneuver == nil:
		vehicle, err := typed.Vehicle(written.Name)
		c.Vehicle = sheet.Vehicle(vehicle)
		return err
	case written.Speed == nil || written.Maneuver == nil:
		return refusal.Unreadable.Say("import.needs_scores")
	}
	c.Vehicle = sheet.Vehicle{Name: written.Name, Speed: *written.Speed, Maneuver: *written.Maneuver}
	return nil
}
