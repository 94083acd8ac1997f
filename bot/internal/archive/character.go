package archive

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
	"github.com/jehu/jehu/rules/fury"
)

// WriteCharacter returns a character's sheet as a file, with nothing that ties
// it to a table or a player.
func WriteCharacter(c *sheet.Character) (chat.File, error) {
	c = c.Clone()
	c.ID, c.Owner, c.Active, c.Extra = 0, "", false, false
	data, err := indent(struct {
		Format int `json:"format"`
		*sheet.Character
	}{Format, c})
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
	var file struct {
		Format     int               `json:"format"`
		Characters []json.RawMessage `json:"characters"`
	}
	var whole json.RawMessage
	if err := cmp.Or(decode(data, &file), checkFormat(file.Format), decode(data, &whole)); err != nil {
		return nil, err
	}
	switch n := len(file.Characters); {
	case file.Characters == nil:
		return readCharacter(whole)
	case n == 1:
		return readCharacter(file.Characters[0])
	default:
		return nil, refusal.Ambiguous.Say("That is a whole table, with %d characters. Use `/table import` for it, or `/character export` to get one sheet.", n)
	}
}

// readCharacter takes what a file leaves out from the ready-made character.
func readCharacter(text json.RawMessage) (*sheet.Character, error) {
	raw := sheet.New("")
	written := struct {
		*sheet.Character
		Abilities json.RawMessage `json:"abilities"`
		Vehicle   json.RawMessage `json:"vehicle"`
	}{Character: raw}
	if err := explain(text, json.Unmarshal(text, &written)); err != nil {
		return nil, err
	}
	if err := cmp.Or(refusal.At("`abilities`", readAbilities(raw, written.Abilities)), refusal.At("`vehicle`", readVehicle(raw, written.Vehicle))); err != nil {
		return nil, err
	}
	return sheet.Vet(raw)
}

func absent(text json.RawMessage) bool { return text == nil || string(text) == "null" }

// readAbilities takes each as a rating and a pool or, for a full pool, a number.
func readAbilities(c *sheet.Character, text json.RawMessage) error {
	if absent(text) {
		return nil
	}
	var written map[fury.Ability]json.RawMessage
	if err := explain(text, json.Unmarshal(text, &written)); err != nil {
		return err
	}
	c.Abilities = map[fury.Ability]sheet.Score{}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		var score struct{ Rating, Pool *int }
		text := written[name]
		var into any = &score.Rating
		if bytes.HasPrefix(text, []byte("{")) {
			into = &score
		}
		err := explain(text, json.Unmarshal(text, into))
		if err == nil && score.Rating == nil {
			err = refusal.Unreadable.Say("It needs a `rating`.")
		}
		if err != nil {
			return refusal.At(chat.Format("%s", chat.Cut(string(name), sheet.MaxName)), err)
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
		Name            string
		Speed, Maneuver *int
	}
	var into any = &written
	if bytes.HasPrefix(text, []byte(`"`)) {
		into = &written.Name
	}
	switch err := explain(text, json.Unmarshal(text, into)); {
	case err != nil:
		return err
	case written.Speed == nil && written.Maneuver == nil:
		vehicle, err := typed.Vehicle(written.Name)
		c.Vehicle = sheet.Vehicle(vehicle)
		return err
	case written.Speed == nil || written.Maneuver == nil:
		return refusal.Unreadable.Say("It needs both `speed` and `maneuver`.")
	}
	c.Vehicle = sheet.Vehicle{Name: written.Name, Speed: *written.Speed, Maneuver: *written.Maneuver}
	return nil
}
