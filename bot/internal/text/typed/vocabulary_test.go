package typed

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/BurntSushi/toml"

	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

func TestWhatEachCatalogueCallsItsTermsReadsBack(t *testing.T) {
	files, err := filepath.Glob("../lang/*/catalogue/common.toml")
	if err != nil || len(files) < 3 {
		t.Fatalf("found %v, %v", files, err)
	}
	for _, file := range files {
		var catalogue struct {
			Term struct{ Ability, Condition, Weapon, Day map[string]string }
		}
		if _, err := toml.DecodeFile(file, &catalogue); err != nil {
			t.Fatal(err)
		}
		for ability, name := range catalogue.Term.Ability {
			if got, err := Build(name + " 5"); err != nil || got[fury.Ability(ability)] != 5 {
				t.Errorf("%s: %q reads as %v, %v. Add it to the vocabulary.", file, name, got, err)
			}
		}
		for set, terms := range map[string]map[string]string{"condition": catalogue.Term.Condition, "weapon": catalogue.Term.Weapon} {
			for value, name := range terms {
				if got := Term(set, name); got != value {
					t.Errorf("%s: %q reads as %q. Add it to the vocabulary.", file, name, got)
				}
			}
		}
		for day, name := range catalogue.Term.Day {
			if got, err := Days(name); err != nil || Fold(fmt.Sprint(got)) != day {
				t.Errorf("%s: %q reads as %v, %v. Add it to the vocabulary.", file, name, got, err)
			}
		}
	}
}

func TestOrdersInFrenchAndPortuguese(t *testing.T) {
	reading[DM]{parse: Order, reads: map[string]DM{
		"Je dépense trois points et surenchéris": {Points: 3, Raise: true},
		"2 embardée : par le marché":             {Points: 2, Move: race.Swerve, Narration: "par le marché"},
		"va-tout à 5":                            {Move: race.Push, Push: 5},
		"j’éperonne De Niro pour 4":              ram("De Niro", 4),
		"sauvegarde 3":                           {Save: true, Points: 3},
		"gasto dois pontos e aumento":            {Points: 2, Raise: true},
		"ir ao limite 5":                         {Move: race.Push, Push: 5},
		"trombada em Dom com 4":                  ram("Dom", 4),
		"ram Biker E 4":                          ram("Biker E", 4),
		"ram Doze 4":                             ram("Doze", 4),
		"5 fuga súbita":                          {Points: 5, Move: race.Dash},
	}, refuses: map[string]because{"3: surenchère encore": ambiguous("narration")}}.test(t)
}

func TestTimesInFrenchAndPortuguese(t *testing.T) {
	reading[time.Duration]{parse: Duration, reads: map[string]time.Duration{
		"dans deux jours": 2 * day, "1j 12h": 36 * time.Hour, "une demi-heure": 30 * time.Minute, "une heure et demie de plus": 90 * time.Minute,
		"daqui a 2 dias": 2 * day, "meia hora": 30 * time.Minute, "mais um dia e meio": 36 * time.Hour, "1 hora e 30 minutos": 90 * time.Minute,
	}, refuses: map[string]because{"2 mois": limit("30 days")}}.test(t)
	reading[[2]int]{parse: quietHours.parse, reads: map[string][2]int{
		"de 23h à 8h": night, "entre 23 heures et 8 heures": night, "de 23:00 a 08:00": night, "das onze da noite às 8 da manhã": night, "de minuit à 7h": {0, 7 * 60},
	}}.test(t)
	reading[[]time.Weekday]{parse: Days, reads: map[string][]time.Weekday{
		"le samedi et le dimanche": weekend, "du vendredi au dimanche": {5, 6, 0}, "le week-end": weekend, "lun-mer": {1, 2, 3},
		"fins de semana": weekend, "de segunda-feira a quarta-feira": {1, 2, 3}, "sáb e dom": weekend,
	}}.test(t)
	if !None("aucune") || !None("Nenhum") {
		t.Error("a setting can't be turned off")
	}
}
