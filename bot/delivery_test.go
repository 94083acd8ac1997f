package bot

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/jehu/jehu/bot/internal/harness/scenario"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// deliveryOrder is one racer's order, and how the reveal tells it.
type deliveryOrder struct {
	who    string
	action []string
	told   string
}

// deliveryOrders come by a tap, by DM and by command.
func deliveryOrders() []deliveryOrder {
	return []deliveryOrder{
		{"dom", []string{"press", "3"}, "Dom spends 3"},
		{"han", []string{"dm", "2 raise"}, "Han spends 2 and raises"},
		{"letty", []string{"/spend points:5 narration:through the market"}, "Letty spends 5"},
	}
}

// deliveryRace opens round 1, with Dom's panel open. Its dice are the chain's own.
func deliveryRace(t *testing.T) *scenario.Driver {
	d := scenario.NewDriver(t, start)
	d.As("mia", "/race")
	for _, order := range deliveryOrders() {
		d.As(order.who, "press", "Join")
	}
	d.As("mia", "press", "Start")
	d.As("dom", "press", "Order")
	return d
}

// deliveryCheck sees that there is one reveal, with every order and with the
// dice of every attempt to post it, and after it one card for round 2.
func deliveryCheck(t *testing.T, d *scenario.Driver) {
	t.Helper()
	d.Do("public", "-count=1", "^## Round 1")
	d.Do("public", "-count=1", "round 2")
	d.Do("card", `round 2(.|\n)*Waiting for @Dom, @Han and @Letty`)
	messages := d.Discord().Channel("table").Messages()
	reveal := messages[len(messages)-2].Content
	rolls := regexp.MustCompile(`🎲 \d \+ \d+`)
	dice := rolls.FindAllString(reveal, -1)
	if len(dice) != len(deliveryOrders()) {
		t.Fatalf("the message before the card is not a reveal with three rolls:\n%s", reveal)
	}
	for _, request := range d.Discord().Requests() {
		var attempt struct{ Content string }
		if json.Unmarshal(request.Body, &attempt) == nil && strings.HasPrefix(attempt.Content, "## Round 1") {
			if got := rolls.FindAllString(attempt.Content, -1); !slices.Equal(got, dice) {
				t.Errorf("one attempt rolled %q, and the reveal %q", got, dice)
			}
		}
	}
	d.As("mia", "/table log")
	for _, order := range deliveryOrders() {
		d.Do("private", order.told)
	}
	for _, roll := range dice {
		d.Do("private", regexp.QuoteMeta(roll))
	}
}

// deliveryDeath kills a bot as far as the world can tell: its database is copied
// as it stands, and from then on Discord refuses all that it sends.
type deliveryDeath struct {
	*scenario.Driver
	t *testing.T

	mu   sync.Mutex
	left int // chances to die that are yet to be passed up
}

func (k *deliveryDeath) copyPath() string { return filepath.Join(k.Dir(), "at-death.db") }

// hook dies just before or just after one request takes effect. Others wait on
// the lock, so the copy holds nothing of their refusal.
func (k *deliveryDeath) hook(standin.Request) (cut bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.left--
	if k.left != -1 {
		return false
	}
	k.die()
	return true
}

func (k *deliveryDeath) die() {
	k.Discord().Inject(standin.Fault{Kind: standin.Forbidden, Chance: 1})
	db, err := sql.Open("sqlite3", "file:"+k.Database()+"?mode=ro&_busy_timeout=60000")
	if err == nil {
		_, err = db.Exec(`VACUUM INTO ?`, k.copyPath())
		_ = db.Close()
	}
	if err != nil {
		k.t.Error(err)
	}
}

func (k *deliveryDeath) dead() bool {
	_, err := os.Stat(k.copyPath())
	return err == nil
}

// revive starts a new bot from the copy, after an outage.
func (k *deliveryDeath) revive(outage string) {
	k.Do("stop")
	k.Discord().SetHook(nil)
	k.Discord().ClearFaults()
	if err := os.Rename(k.copyPath(), k.Database()); err != nil {
		k.t.Fatal(err)
	}
	k.Do("advance", outage)
	k.Do("start")
}

// Nobody repeats an order here, since the bot says nothing of one before it is
// saved. After the longer outage, Discord has forgotten every nonce.
func TestDeliveryAfterDeathAtEveryRequest(t *testing.T) {
	t.Parallel()
	for _, outage := range []string{"1s", "1h"} {
		t.Run(outage, func(t *testing.T) {
			t.Parallel()
			point := 0
			for died := true; died && !t.Failed(); point++ {
				t.Run(fmt.Sprint(point), func(t *testing.T) {
					k := &deliveryDeath{Driver: deliveryRace(t), t: t, left: point}
					k.Discord().SetHook(k.hook)
					died = false
					for _, order := range deliveryOrders() {
						k.As(order.who, order.action...)
						if k.dead() {
							died = true
							k.revive(outage)
						}
					}
					k.Discord().SetHook(nil)
					deliveryCheck(t, k.Driver)
				})
			}
			if least := 2 * (len(deliveryOrders()) + 2); point < least && !t.Failed() {
				t.Errorf("died at %d points, but the receipts, the reveal and the card alone make %d", point, least)
			}
		})
	}
}

func TestDeliveryAfterDeathBeforeTheCommitRollsTheSameDice(t *testing.T) {
	t.Parallel()
	k, orders := &deliveryDeath{Driver: deliveryRace(t), t: t}, deliveryOrders()
	k.As(orders[0].who, orders[0].action...)
	k.As(orders[1].who, orders[1].action...)
	k.die()
	k.As(orders[2].who, orders[2].action...)
	k.revive("1m")
	k.Do("!", "sees", "letty", "Sealed for")
	k.Do("card", "Waiting for @Letty$")
	k.As(orders[2].who, orders[2].action...)
	deliveryCheck(t, k.Driver)
}

func TestDeliveryThroughFaults(t *testing.T) {
	t.Parallel()
	for _, fault := range []string{
		"send 502 3", "send 502-after 3", "send lost 3", "send dropped 3", "send 429 2", "send 429-global", "send 429-bare", "send 429-html",
		"send 403", "send rejected", "send switched-off 3", "callback 502", "callback lost 2", "callback 403 2", "dm 502", "dm lost", "edit 502-after 3", "edit 403 3",
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			d := deliveryRace(t)
			d.Do("fault", strings.Fields(fault)...)
			for _, order := range deliveryOrders() {
				d.As(order.who, order.action...)
			}
			deliveryCheck(t, d)
		})
	}
}

func TestDeliveryWaitsOutALostPermissionAndARestart(t *testing.T) {
	t.Parallel()
	d := deliveryRace(t)
	d.Do("deny", "Send Messages")
	for _, order := range deliveryOrders() {
		d.As(order.who, order.action...)
	}
	d.Do("restart")
	d.As("mia", "/table log")
	d.Do("private", "Send Messages")
	d.Do("!", "public", "Round 1")
	d.Do("allow", "Send Messages")
	d.As("mia", "/table log")
	deliveryCheck(t, d)
}

func TestAnEditedCardStillHighlightsThoseAwaited(t *testing.T) {
	t.Parallel()
	d := deliveryRace(t)
	d.As("dom", "press", "3")
	d.Do("pinged")
	var edit struct {
		Mentions struct{ Users []string } `json:"allowed_mentions"`
	}
	for _, request := range slices.Backward(d.Discord().Requests()) {
		if request.Route == standin.Edit {
			if err := json.Unmarshal(request.Body, &edit); err != nil {
				t.Fatal(err)
			}
			break
		}
	}
	if want := []string{d.Discord().User("han").ID, d.Discord().User("letty").ID}; !slices.Equal(edit.Mentions.Users, want) {
		t.Errorf("the edit highlights %v, want %v", edit.Mentions.Users, want)
	}
}

// deliveryParked is a race whose channel takes no posts, with round 1's reveal waiting.
func deliveryParked(t *testing.T) *scenario.Driver {
	d := deliveryRace(t)
	d.Do("deny", "Send Messages")
	for _, order := range deliveryOrders() {
		d.As(order.who, order.action...)
	}
	return d
}

func TestAParkedTableDoesNotPileUpCards(t *testing.T) {
	t.Parallel()
	d := deliveryParked(t)
	for range 50 {
		d.As("dom", "/scene status")
	}
	d.Do("allow", "Send Messages")
	d.As("mia", "/table log")
	d.Do("said", "-count=1", "^## Round 1")
	d.Do("said", "-count=2", "round 2") // the card that pings, and the last that was asked for
}

func TestAParkedTableTakesOnlyOrdersOnceItsQueueIsFull(t *testing.T) {
	t.Parallel()
	d := deliveryParked(t)
	for i := range 100 {
		d.Do("advance", "1s")
		d.As("mia", fmt.Sprintf("/scene settings name:Heat %d", i))
	}
	d.Do("refused", "limit of 100 waiting messages")
	d.Do("allow", "Send Messages")
	d.As("dom", "/spend points:1")
	d.Do("private", "Sealed")
	d.Do("public", "-count=1", "^## Round 1")
	d.As("mia", "/scene status")
	d.Do("!", "reply", "limit")
}

func TestEditsOfAPostCountTowardAParkedTablesQueue(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(t, start)
	d.As("dom", "/character create name:Rex")
	d.As("dom", "/say text:first draft")
	d.Do("deny", "View Channel")
	d.As("dom", "/say text:into the void")
	for i := range 100 {
		d.Do("advance", "1s")
		d.As("dom", "apps", "Edit or retract", "draft")
		d.As("dom", "submit", fmt.Sprint("text=draft ", i))
	}
	d.Do("refused", "limit of 100 waiting messages")

	// A post can be retracted only once, so that is never refused.
	d.As("dom", "apps", "Edit or retract", "draft")
	d.As("dom", "submit", "retract=true")
	d.Do("allow", "View Channel")
	d.As("dom", "/table log")
	d.Do("!", "shows", "letty", "draft")
}

func TestOldCardsClosingEditsDoNotFillAParkedTablesQueue(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(t, start)
	d.As("mia", "/race length:100")
	d.As("dom", "/scene join")
	d.As("letty", "/scene join")
	d.As("mia", "/scene start")
	d.Do("deny", "Send Messages")
	// Each round leaves a reveal, a card that pings and a closing edit.
	for range 40 {
		d.Do("advance", "1s")
		d.As("dom", "/spend points:0")
		d.As("letty", "/spend points:0")
	}
	d.Do("advance", "1s")
	d.As("mia", "/gm pause")
	d.Do("!", "reply", "limit")
	d.Do("allow", "Send Messages")
	d.As("mia", "/table log")
	d.Do("public", "(?i)paused")
}
