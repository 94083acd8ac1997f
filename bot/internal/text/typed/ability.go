package typed

import (
	"slices"
	"strings"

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

func isAbility(text string) bool {
	_, ok := AbilityCalled(text)
	return ok
}

func hasAbility(text string) bool { return slices.ContainsFunc(strings.Fields(text), isAbility) }

// beforeAbility returns the words before a Fury's ability, as in "Thug Athletics".
func beforeAbility(text string) string {
	if isInvestigative(text) || LabelOf(text) != "" {
		return ""
	}
	before, _ := cutEnding(text, isAbility)
	return before
}

// leadingAbility parts an item such as "Driving: n/a" into the ability that it begins with, and the rest.
func leadingAbility(item string) (ability fury.Ability, rest string, ok bool) {
	ends := letterRun().FindAllStringIndex(leadingWords().FindString(item), longestPhrase)
	for _, word := range slices.Backward(ends) {
		name := item[:word[1]]
		if ability, ok := AbilityCalled(name); ok {
			return ability, strings.Trim(item[word[1]:], " :=-.|"), true
		}
		if LabelOf(name) != "" || isInvestigative(name) { // such as "Stability Loss"
			break
		}
	}
	return "", "", false
}

// Misspelt returns the ability with a free rating that a strange name may mean, or "". The name is
// one slip of the keys away from it, or begins with it as "Driving skill" does.
func Misspelt(name string) fury.Ability {
	if a, rest, ok := leadingAbility(name); ok && rest != "" && a.Free() > 0 {
		return a
	}
	for _, a := range fury.Abilities() {
		if a.Free() > 0 && !isAbility(name) && oneSlipApart(Fold(name), Fold(string(a))) {
			return a
		}
	}
	return ""
}

// oneSlipApart reports whether adding, dropping or changing one letter but the first, or swapping two, makes a into b.
func oneSlipApart(a, b string) bool {
	if a == "" || a[0] != b[0] {
		return false
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
