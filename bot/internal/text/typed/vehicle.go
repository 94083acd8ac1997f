package typed

import (
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

const vehicleForms words.Key = "vehicle.forms"

const (
	// unnamed is the name of a vehicle given by its scores alone.
	unnamed = "custom car"

	beforeScoreName = `(?i)\b(?:and |with |et |e )?`
	scoreGroup      = `((?:\B-)?\d+(?:[.,]\d+)?)`
)

var (
	scoresLast  = pattern(`^(.*?)` + scoreGroup + ` ?[/\\|] ?` + scoreGroup + `[ )\].!"'` + "`" + `]*$`)
	scoresFirst = pattern(`^[(\[]?` + scoreGroup + ` ?/ ?` + scoreGroup + `[)\],:]* (.*)$`)
	speed       = pattern(beforeScoreName + `(?:speed|spd|vitesse|velocidade)[ :=]*` + scoreGroup + `\.?`)
	maneuver    = pattern(beforeScoreName + `(?:mano?euv[a-z]*|manœuvre|maniabilité|manobra|man|mnv|handling)[ :=]*` + scoreGroup + `\.?`)
	withPreset  = pattern(`^(.*)(?:[(\[,:]| - )([^(\[]+)$`)
)

// Vehicle reads a preset, or a name with scores or with a preset.
func Vehicle(text string) (fury.Vehicle, error) {
	line := chat.Clean(withoutLookalikes(unwrap(text)))
	if m := scoresLast().FindStringSubmatch(line); m != nil {
		return scored(m[1], m[2], m[3])
	}
	if m := scoresFirst().FindStringSubmatch(line); m != nil {
		return scored(m[3], m[1], m[2])
	}
	s, m := speed().FindStringSubmatch(line), maneuver().FindStringSubmatch(line)
	switch {
	case s != nil && m != nil:
		return scored(strings.Replace(strings.Replace(line, s[0], "", 1), m[0], "", 1), s[1], m[1])
	case s != nil || m != nil:
		return fury.Vehicle{}, refusal.Unreadable.Say("vehicle.needs_both", text, vehicleForms)
	}
	if m := withPreset().FindStringSubmatch(line); m != nil {
		v, err := preset(strings.Trim(m[2], strayMarks))
		if err != nil {
			return v, err
		}
		return named(v, m[1])
	}
	return preset(line)
}

func preset(text string) (fury.Vehicle, error) {
	if english, ok := vocabulary()["vehicle"][Fold(text)]; ok {
		text = english
	}
	presets := fury.Vehicles()
	names := make([]string, len(presets))
	for i, v := range presets {
		names[i] = v.Name
	}
	i, err := Match("noun.preset", text, names)
	if r := refusal.As(err); r != nil && r.Code == refusal.Unknown && Fold(text) != "" {
		// The list is given in the reader's language.
		shown := make([]words.Phrase, len(names))
		for i, name := range names {
			shown[i] = words.Vehicle(name)
		}
		err = refusal.Unknown.Say("match.unknown", words.Key("noun.preset"), text, words.Commas(shown...))
	}
	if r := refusal.As(err); r != nil {
		return fury.Vehicle{}, r.Code.Saying(words.Lines(r.Says, words.Say(vehicleForms)))
	}
	return presets[i], nil
}

func scored(name, speed, maneuver string) (fury.Vehicle, error) {
	s, speedOK := whole(speed)
	m, maneuverOK := whole(maneuver)
	if !speedOK || !maneuverOK || min(s, m) < 0 || max(s, m) > fury.MaxVehicleScore {
		return fury.Vehicle{}, refusal.Limit.Say("vehicle.range",
			fury.MaxVehicleScore, speed, maneuver)
	}
	if strings.HasSuffix(name, "/") && len(name) > 1 && isDigit(name[len(name)-2]) {
		return fury.Vehicle{}, refusal.Ambiguous.Say("vehicle.three_scores", vehicleForms)
	}
	v, err := named(fury.Vehicle{Name: unnamed, Speed: s, Maneuver: m}, name)
	// A stock vehicle is stored under its English name, in whichever language a sheet showed it.
	stock := fury.Vehicle{Name: vocabulary()["vehicle"][Fold(v.Name)], Speed: s, Maneuver: m}
	if stock.Name == unnamed || slices.Contains(fury.Vehicles(), stock) {
		return stock, nil
	}
	return v, err
}

// named gives v a name, if there is one once the punctuation that parted it
// from the scores is gone.
func named(v fury.Vehicle, name string) (fury.Vehicle, error) {
	const parting = " ,;:=-/|\""
	name = strings.Trim(name, parting)
	if open := strings.LastIndexAny(name, "(["); open >= 0 && strings.Trim(name[open:], parting+"()[].") == "" {
		name = strings.Trim(name[:open], parting)
	}
	name = chat.Clean(name)
	if length := len([]rune(name)); length > MaxName {
		return fury.Vehicle{}, refusal.Limit.Say("vehicle.long_name", name, length, MaxName)
	}
	if Fold(name) != "" {
		v.Name = name
	}
	return v, nil
}

// vehicleIn returns the vehicle that a text describes, or nil.
func vehicleIn(text string) *fury.Vehicle {
	v, err := Vehicle(text)
	if err != nil {
		return nil
	}
	return &v
}
