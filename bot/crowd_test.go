package bot

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/harness/scenario"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

const crowdSize = 20

// crowdText is exactly so many characters, as costly in a message as any can be.
func crowdText(racer, length int) string {
	noise := []string{"🏎", "*", "_~", "`", "||", "@everyone", "[a](b)", "<@&7>#", `\`, "```🔥"}[racer%10]
	head, tail := fmt.Sprintf("%c", 'A'+racer), fmt.Sprintf("%02d", racer)
	return head + string([]rune(strings.Repeat(noise, length))[:length-len(head+tail)]) + tail
}

func crowdShown(text string) string { return chat.Finish(chat.Escape(text)) }

// crowdRace starts a race of twenty, and returns the players.
func crowdRace(t *testing.T, settings string) (*scenario.Driver, []string) {
	d := scenario.NewDriver(t, start)
	d.As("mia", "/race length:100 deadline:30d name:"+crowdText(1, sheet.MaxName)+" "+settings)
	var players []string
	for i := range crowdSize {
		players = append(players, fmt.Sprintf("racer%02d", i))
		d.Do("nick", players[i], crowdText(i, sheet.MaxName))
		d.As(players[i], "press", "Join")
	}
	d.As("late", "press", "Join")
	d.Do("refused", "20")
	lobby := crowdCard(d)
	if n := strings.Count(lobby.Content, "Driving 20"); n != crowdSize {
		t.Errorf("the lobby shows %d entrants:\n%s", n, lobby.Content)
	}
	d.As("mia", "press", "Start")
	d.Do("pinged", players...)
	return d, players
}

func crowdCard(d *scenario.Driver) standin.Message {
	messages := slices.DeleteFunc(d.Discord().Channel("table").Messages(), func(m standin.Message) bool { return len(m.Rows) == 0 })
	return messages[len(messages)-1]
}

// crowdCheckCard sees that the card has the whole track, and names just the awaited.
func crowdCheckCard(t *testing.T, d *scenario.Driver, awaited []string) {
	t.Helper()
	card := crowdCard(d).Content
	if lanes := regexp.MustCompile(`(?m)^[A-T].*\d\d +[█░]{10} `).FindAllString(card, -1); len(lanes) != crowdSize || strings.Count(card, "```") != 2 {
		t.Errorf("the card's track has %d lanes:\n%s", len(lanes), card)
	}
	var mentions []string
	for _, player := range awaited {
		mentions = append(mentions, "<@"+d.Discord().User(player).ID+">")
	}
	if got := regexp.MustCompile(`<@\d+>`).FindAllString(card, -1); !slices.Equal(got, mentions) {
		t.Errorf("the card waits for %v, not %v", got, mentions)
	}
}

// The stand-in fails the test for any message past Discord's limits.
func TestCrowdSealingAtOnceGetsOneWholeReveal(t *testing.T) {
	t.Parallel()
	d, players := crowdRace(t, "")
	crowdCheckCard(t, d, players)

	// Every fourth racer sends a second order, which may or may not be in time.
	type sent struct{ racer, spend int }
	var orders []sent
	for i, player := range players {
		spends := []int{12}
		if i%4 == 0 {
			spends = append(spends, 13)
		}
		for _, spend := range spends {
			move := []string{"raise:true", "move:swerve", "move:ram target:" + crowdText((i+1)%crowdSize, sheet.MaxName)}[i%7%3]
			d.As(player, "hold", fmt.Sprintf("/spend points:%d %s narration:%s", spend, move, crowdText(i, sheet.MaxText)))
			orders = append(orders, sent{i, spend})
		}
	}
	held, before := d.Held(), len(d.Discord().Channel("table").Messages())
	d.Do("release", "-together")
	d.Do("said", "-count=1", "^## Round 1")
	spent := map[int]int{}
	for i, action := range held {
		if strings.Contains(action.Reply().Messages[0].Content, "Sealed for") {
			spent[orders[i].racer] = orders[i].spend
		}
	}

	posted := d.Discord().Channel("table").Messages()[before:]
	var reveal strings.Builder
	for _, m := range posted[:len(posted)-1] {
		reveal.WriteString(m.Content + "\n")
		if len(m.Pinged) > 0 || strings.Count(strings.ReplaceAll(m.Content, "\\`", ""), "```")%2 != 0 {
			t.Errorf("a part of the reveal pings %v, or leaves a code block open:\n%s", m.Pinged, m.Content)
		}
	}
	for i := range players {
		told := regexp.MustCompile(fmt.Sprintf(`\*\*%s\*\* spends %d .*\n%s\n↳ `,
			regexp.QuoteMeta(crowdShown(crowdText(i, sheet.MaxName))), spent[i], regexp.QuoteMeta(chat.Finish(chat.Quote(crowdText(i, sheet.MaxText))))))
		if !slices.ContainsFunc(posted, func(m standin.Message) bool { return told.MatchString(m.Content) }) {
			t.Errorf("no message tells racer %d's spend of %d, narration and move", i, spent[i])
		}
	}
	if rolls, lanes := strings.Count(reveal.String(), ", margin "), regexp.MustCompile(`[█░]{10}`).FindAllString(reveal.String(), -1); rolls != crowdSize || len(lanes) != 0 {
		t.Errorf("the reveal has %d rolls and %d lanes", rolls, len(lanes))
	}
	d.Do("picture", "-count=1", "round 1")
	// Nobody can fail at these spends, so nobody crashes, and no late order is carried over.
	crowdCheckCard(t, d, players)
	d.Do("pinged", players...)
	d.As("mia", "/table log")
	d.As("mia", "/table export")
}

func TestCrowdMentionsInNarrationPingNobody(t *testing.T) {
	t.Parallel()
	d := scenario.NewDriver(t, start)
	d.As("mia", "/race")
	d.As("dom", "press", "Join")
	d.As("letty", "press", "Join")
	d.As("mia", "press", "Start")
	d.As("dom", "dm", fmt.Sprintf("3: @everyone @here <@&7> <@%s> <@%s>", d.Discord().User("letty").ID, d.Discord().User("mia").ID))
	d.As("mia", "/gm resolve")
	d.Do("said", `^> \\@everyone \\@here \\<\\@&7\\> Letty \\@someone$`)
	d.Do("pinged", "dom", "letty")
}

func TestCrowdCardKeepsItsTrackAndTheAwaited(t *testing.T) {
	t.Parallel()
	for name, settings := range map[string]string{"plain": "", "with adrenaline and attacks": "adrenaline:setback attacks:true"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d, players := crowdRace(t, settings)
			for i, player := range players[:crowdSize-1] {
				crowdCheckCard(t, d, players[i:])
				if i%5 == 0 {
					d.As(player, "/scene status")
					d.As(player, "press", "Lower")
					d.As(player, "press", "Order")
					d.As(player, "press", "Ram")
				}
				d.As(player, "/spend points:1")
			}
			crowdCheckCard(t, d, players[crowdSize-1:])
			d.As("mia", "/scene end")
			d.As("mia", "press", "Confirm")
			d.Do("said", "is over")
		})
	}
}
