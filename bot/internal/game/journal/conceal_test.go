package journal

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/words"
)

type prize struct {
	Name  string `players:"read"`
	Worth string
}

// A heist has a field that nobody has opened, wherever a field can be.
type heist struct {
	Head
	Trial
	Target   string           `players:"read"`
	Loot     []prize          `players:"read"`
	Best     *prize           `players:"read"`
	ByRoom   map[string]prize `players:"read"`
	Anything any              `players:"read"`
	Guard    Wound            `players:"read"`
	Code     string
	Plan     prize
	Unstored string `json:"-"`
	private  string
}

func (*heist) Summary() words.Phrase { return words.Text("a heist") }
func (*heist) Tell() words.Phrase    { return words.Text("A heist.") }

func TestAFieldIsHiddenUntilItIsOpened(t *testing.T) {
	gem, head := prize{"gem", "hush"}, Head{Seq: 3, Type: "heist"}
	loot := []prize{gem}
	e := &heist{
		Head: head, Target: "vault", Loot: loot, Best: &gem, ByRoom: map[string]prize{"hall": gem}, Anything: gem,
		Code: "hush", Plan: gem, Unstored: "hush", private: "hush",
	}
	concealed := Conceal(e)
	want := &heist{Head: head, Target: "vault", Loot: []prize{{Name: "gem"}}, Best: &prize{Name: "gem"}}
	if !concealed || !reflect.DeepEqual(e, want) {
		t.Errorf("players read %+v, and Conceal reports %t", e, concealed)
	}
	if loot[0] != gem || gem.Worth != "hush" {
		t.Error("Conceal changed what the event shares with the game")
	}
	if Conceal(want) {
		t.Error("Conceal reports a secret in an event that has none")
	}
}

func TestASecrecyHoldsInAModesOwnEvent(t *testing.T) {
	e := &heist{
		Trial: Trial{Die: 5, Difficulty: 2, Margin: 3, Pool: 9, Sheet: Secret, Terms: Secret},
		Guard: Wound{Damage: 2, Health: 17, Sheet: Secret},
	}
	concealed := Conceal(e)
	want := &heist{
		Trial: Trial{Die: 5, Sheet: Withheld, Terms: Withheld},
		Guard: Wound{Damage: 2, Health: sheet.TypicalHealth(17), Sheet: Withheld},
	}
	if !concealed || !reflect.DeepEqual(e, want) {
		t.Errorf("players read %+v, and Conceal reports %t", e, concealed)
	}
}

func TestPlayersReadOnlyThatARollWentToTheGM(t *testing.T) {
	e := &Screened{Name: "Dom", Test: &Test{For: "hush"}, Check: &Check{For: "hush"}, Roll: &Roll{For: "hush"}}
	Conceal(e)
	if stored, _ := json.Marshal(e); strings.Contains(string(stored), "hush") || e.Name != "Dom" {
		t.Errorf("players read %s", stored)
	}
}

// A field that is hidden by mistake would show players a zero, with no other sign.
func TestTheFieldsHiddenFromPlayersAreMeantToBe(t *testing.T) {
	meant := []string{"Note.Public", "Note.PublicText", "Screened.Check", "Screened.Roll", "Screened.Test"}
	var visit func(reflect.Type)
	visit = func(of reflect.Type) {
		switch {
		case isPlain(of):
		case of.Kind() != reflect.Struct:
			visit(of.Elem())
		default:
			for field := range of.Fields() {
				if name := of.Name() + "." + field.Name; isOpen(field) {
					visit(field.Type)
				} else if !slices.Contains(meant, name) {
					t.Errorf("%s is hidden from players: tag it `players:\"read\"`, or list it here", name)
				}
			}
		}
	}
	for _, shape := range Shapes {
		visit(reflect.TypeOf(shape.New()))
	}
}

func TestTheLogTakesNoEventThatItCouldNotReadBack(t *testing.T) {
	for _, as := range []Type{"heist", TypeScene, TypeAttack} {
		t.Run(string(as), func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("the event was logged")
				}
			}()
			log := Log{Seq: new(int64)}
			log.Add(as, &heist{})
		})
	}
}
