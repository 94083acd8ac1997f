package program

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// SafeRounds is how many rounds a Race is sure to outlast, if nobody makes a move.
const SafeRounds = 49

// Race is a table whose people sit at no other.
type Race struct {
	Channel *standin.Channel
	GM      standin.Client
	Racers  []standin.Client
}

// NewRaces makes the channels and the people, and tells the bot nothing.
func NewRaces(discord *standin.Server, tables, racers int) []*Race {
	races := make([]*Race, tables)
	for i := range races {
		channel := discord.Channel(fmt.Sprint("table-", i))
		races[i] = &Race{Channel: channel, GM: discord.User(fmt.Sprint("gm", i)).In(channel)}
		for seat := range racers {
			races[i].Racers = append(races[i].Racers, discord.User(fmt.Sprintf("racer%d%c", i, 'a'+seat)).In(channel))
		}
	}
	return races
}

// Gather moves some races into threads of one channel, under one GM, whom it
// returns. A GM's limit on actions allows for opening 25.
func Gather(discord *standin.Server, name string, races []*Race) standin.Client {
	gm := discord.User(name + "gm").In(discord.Channel(name))
	for i, race := range races {
		race.Channel = gm.Channel.Thread(fmt.Sprint(name, "-", i))
		race.GM = gm.User.In(race.Channel)
		for seat, racer := range race.Racers {
			race.Racers[seat] = racer.User.In(race.Channel)
		}
	}
	return gm
}

// Open takes each race through its lobby to round 1, on the longest track.
func Open(ctx context.Context, races ...*Race) error {
	return OpenWith(ctx, "", nil, races...)
}

// OpenWith is Open with more options for /race, and more commands for each racer in the lobby.
func OpenWith(ctx context.Context, options string, commands []string, races ...*Race) error {
	var tables errgroup.Group
	tables.SetLimit(16)
	for _, race := range races {
		tables.Go(func() error {
			if _, err := Do(ctx, race.GM, strings.TrimSpace("/race length:100 "+options)); err != nil {
				return err
			}
			for _, racer := range race.Racers {
				for _, command := range append([]string{"/scene join"}, commands...) {
					if _, err := Do(ctx, racer, command); err != nil {
						return err
					}
				}
			}
			_, err := Do(ctx, race.GM, "/scene start")
			return err
		})
	}
	return tables.Wait()
}

// Do runs a command, and waits for the first answer.
func Do(ctx context.Context, person standin.Client, command string) (standin.Reply, error) {
	var reply standin.Reply
	action, err := person.Slash(command)
	if err == nil {
		reply, err = action.Wait(ctx)
	}
	if err != nil {
		return reply, fmt.Errorf("%s's %s: %w", person.User.Name, command, err)
	}
	return reply, nil
}

// Text is the content of all a reply's messages.
func Text(reply standin.Reply) string {
	var text strings.Builder
	for _, m := range reply.Messages {
		text.WriteString(m.Content + "\n")
	}
	return text.String()
}

var (
	receiptRound = regexp.MustCompile(`(?m)^-# Round (\d+) of`)
	revealRound  = regexp.MustCompile(`(?m)^## Round (\d+)\b`)
)

// Receipt is what the reply to an order says.
type Receipt struct {
	// Sealed acknowledges the order, and Last says that it ended the round.
	Sealed, Last bool
	// Round is 0 if the order was the last.
	Round int
}

// ReadReceipt reads the text of a reply.
func ReadReceipt(text string) Receipt {
	return Receipt{strings.Contains(text, "Sealed for"), strings.Contains(text, "the last one in"), number(receiptRound, text)}
}

// Revealed is the round that a public message reveals, or 0 if it is no reveal.
func Revealed(m standin.Message) int {
	if m.OnlyFor != "" {
		return 0
	}
	return number(revealRound, m.Content)
}

// Reveals lists the reveals of a round that are in the channel.
func (r *Race) Reveals(round int) (found []standin.Message) {
	for _, m := range r.Channel.Messages() {
		if Revealed(m) == round {
			found = append(found, m)
		}
	}
	return found
}

func number(pattern *regexp.Regexp, text string) (n int) {
	if match := pattern.FindStringSubmatch(text); match != nil {
		n, _ = strconv.Atoi(match[1])
	}
	return n
}
