package typed

import (
	"github.com/jehu/jehu/bot/internal/refusal"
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

// shortForms are folded. A beginning, such as "ath", needs no entry.
var shortForms = map[string]string{
	"h2h": "Hand-to-Hand", "hth": "Hand-to-Hand", "htoh": "Hand-to-Hand", "hand2hand": "Hand-to-Hand", "unarmed": "Hand-to-Hand",
	"drive": "Driving", "hp": "Health", "firearms": "Shooting", "guns": "Shooting", "melee": "Weapons",
	"hacking": "Digital Intrusion", "explosives": "Explosive Devices", "firstaid": "Medic", "medicine": "Medic",
}

// Ability reads the name of a General ability.
func Ability(text string) (fury.Ability, error) {
	key := Fold(text)
	if among(key, investigative) {
		return "", refusal.Illegal.Say("build.investigative", text)
	}
	if name, ok := shortForms[key]; ok {
		text = name
	}
	names := abilityNames()
	i, err := Match("noun.ability", text, names)
	if err != nil {
		return "", err
	}
	return fury.Ability(names[i]), nil
}

// beginsAbility reports whether text is a short form or begins just one
// ability, without the cost of wording a refusal.
func beginsAbility(text string) bool {
	return shortForms[Fold(text)] != "" || len(candidates(text, abilityNames())) == 1
}

func abilityNames() (names []string) {
	for _, a := range fury.Abilities() {
		names = append(names, string(a))
	}
	return names
}
