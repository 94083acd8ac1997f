package archive

import (
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/rules/dice"
)

const secretDanger = 12

// playedSecretCheck ends with Dom's roll against secret Danger. The seed is that of the private dice.
func playedSecretCheck(t *testing.T, seed uint64) *played {
	p := newPlayed(t)
	p.rand = rand.New(rand.NewPCG(seed, 0))
	p.act(mia, func(a *table.Action) error {
		return a.Requests().Ask(table.Asking{Secret: true, Action: 2, Danger: new(secretDanger)})
	})
	p.act(dom, func(a *table.Action) error {
		return cmp.Or(a.Requests().BuildAsked(0, 0), a.Noir().RollBuilder(a.Noir().Builder().ID))
	})
	return p
}

func (p *played) lastCheck(viewer chat.User) journal.Check {
	var file struct{ Log []json.RawMessage }
	var check journal.Check
	if err := json.Unmarshal(p.exportFor(viewer)[0].Data, &file); err != nil {
		p.t.Fatal(err)
	}
	if err := json.Unmarshal(file.Log[len(file.Log)-1], &check); err != nil {
		p.t.Fatal(err)
	}
	return check
}

func TestAChecksLinkSaysNothingOfItsSecretDanger(t *testing.T) {
	p, other := playedSecretCheck(t, 1), playedSecretCheck(t, 2)
	shown, whole := p.lastCheck(dom), p.lastCheck(mia)
	if len(shown.Danger) != 0 || len(shown.DangerTags) != 0 || len(whole.Danger) != secretDanger {
		t.Fatalf("the player has the Danger dice %v and the GM %v", shown.Danger, whole.Danger)
	}
	link, err := dice.ParseLink(shown.Link)
	if err != nil {
		t.Fatal(err)
	}
	derived := link.Roller().Roll(len(shown.Action)+secretDanger, 6)
	if !slices.Equal(derived[:3], shown.Action) || len(shown.Rolled) != 3 {
		t.Errorf("the link gives %v, but the Action dice are %v, rolled as %v", derived, shown.Action, shown.Rolled)
	}
	if slices.Equal(derived[3:], whole.Danger) {
		t.Errorf("the link gives away the Danger dice %v", whole.Danger)
	}
	if twin := other.lastCheck(mia); twin.Link != whole.Link || slices.Equal(twin.Danger, whole.Danger) {
		t.Errorf("one chain fixes the Danger dice: %s gave %v, and %s gave %v", whole.Link, whole.Danger, twin.Link, twin.Danger)
	}
}

func TestASecretCheckVerifiesForEveryoneAndIsPointedOut(t *testing.T) {
	p := playedSecretCheck(t, 1)
	p.check()
	for _, viewer := range []chat.User{mia, dom} {
		data := p.exportFor(viewer)[0].Data
		report, err := verified(data)
		if err != nil || !strings.Contains(report, "all 2 rolls") || !strings.Contains(report, "secret Danger dice, which are not from the chain: 1.") {
			t.Errorf("%s: got %v, and:\n%s", viewer.Name, err, report)
		}
		_, err = verified(edited(t, data, func(file map[string]any) {
			action := dig(file, "log", len(p.log)-2)["action"].([]any)
			action[0] = int(action[0].(float64))%6 + 1
		}))
		if err == nil {
			t.Errorf("%s: a changed Action die verifies", viewer.Name)
		}
	}
}
