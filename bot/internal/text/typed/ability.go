package typed

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/fury"
)

// investigative are GUMSHOE's Investigative abilities, folded.
const investigative = "accounting anthropology archaeology archeology architecture art arthistory astronomy ballistics " +
	"bargain biology botany bullshitdetector bureaucracy chemistry coptalk criminology cryptography dataretrieval " +
	"datarecovery diagnosis documentanalysis electronicsurveillance evidencecollection fingerprinting flattery " +
	"flirting forensicaccounting forensicanthropology forensicentomology forensicpathology forensicpsychology " +
	"forensics forgery geology highsociety history humanterrain impersonate inspiration interrogation intimidation " +
	"languages law libraryuse linguistics locksmith militaryscience naturalhistory negotiation notice occult " +
	"occultstudies oralhistory outdoorsurvival pathology pharmacy photography physics reassurance research " +
	"streetwise textualanalysis tradecraft trafficanalysis trivia urbansurvival vampirology"

func isInvestigative(name string) bool { return among(Fold(name), investigative) }

// Ability reads the name of a General ability, or its beginning.
func Ability(text string) (fury.Ability, error) {
	if isInvestigative(text) {
		return "", refusal.Illegal.Say("build.investigative", text)
	}
	if a, ok := AbilityCalled(text); ok {
		return a, nil
	}
	i, err := choose("noun.ability", "ability", text, abilityNames, where(abilityKeys, beginning(Fold(text))))
	if err != nil {
		return "", err
	}
	return fury.Ability(abilityNames[i]), nil
}

// AbilityCalled finds the General ability that has text for a whole name, in
// any game or language.
func AbilityCalled(text string) (fury.Ability, bool) {
	key := Fold(text)
	if i := slices.Index(abilityKeys, key); i >= 0 {
		return fury.Ability(abilityNames[i]), true
	}
	name, ok := vocabulary()["ability"][key]
	return fury.Ability(name), ok
}

// beginsAbility reports whether text names or begins just one ability, without
// the cost of wording a refusal.
func beginsAbility(text string) bool {
	_, ok := AbilityCalled(text)
	return ok || len(where(abilityKeys, beginning(Fold(text)))) == 1
}

var (
	abilityNames = func() (names []string) {
		for _, a := range fury.Abilities() {
			names = append(names, string(a))
		}
		return names
	}()
	abilityKeys = foldAll(abilityNames)
)
