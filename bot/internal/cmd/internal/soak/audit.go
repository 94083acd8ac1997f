package soak

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/jehu/jehu/bot/internal/cmd/internal/program"
	"github.com/jehu/jehu/bot/internal/standin"
)

// Report is what a soak counted.
type Report struct {
	Tables, Kills               int
	Sent, Acknowledged, Reveals int
	// Lost orders were acknowledged, never replaced, and are not in their round's reveal.
	Lost int
	// Repeated reveals are those after the first of one round.
	Repeated int
	// Leaks are sightings of an order anywhere but its owner's private messages
	// and its round's reveal. The bot's log is searched too.
	Leaks int
	// Splits are racers of whom a table and its campaign disagreed, after any kill.
	Splits int
	// Violations are the rules of Discord that the bot broke.
	Violations []string
}

// Clean reports whether every promise was kept.
func (r Report) Clean() bool { return r.Lost+r.Repeated+r.Leaks+r.Splits+len(r.Violations) == 0 }

// String is a Markdown table, and then any violations.
func (r Report) String() string {
	return "| Tables | SIGKILLs | Orders sent | Acknowledged | Reveals | Lost orders | Repeated reveals | Leaks | Splits |\n|---|---|---|---|---|---|---|---|---|\n" +
		fmt.Sprintf("| %d | %d | %d | %d | %d | %d | %d | %d | %d |\n", r.Tables, r.Kills, r.Sent, r.Acknowledged, r.Reveals, r.Lost, r.Repeated, r.Leaks, r.Splits) +
		strings.Join(r.Violations, "\n")
}

var marks = regexp.MustCompile(`mark\d+x\d+x`)

func audit(orders []*order, shown []standin.Entry, log string) Report {
	report := Report{Sent: len(orders), Leaks: len(marks.FindAllString(log, -1))}
	byMark := map[string]*order{}
	for _, o := range orders {
		byMark[o.mark] = o
	}
	type reveal struct {
		channel string
		round   int
	}
	posted, revealed := map[reveal]bool{}, map[*order]bool{}
	for _, entry := range shown {
		m := entry.Message
		here := reveal{m.ChannelID, program.Revealed(m)}
		if here.round != 0 && entry.Kind == standin.Posted {
			if posted[here] {
				report.Repeated++
			}
			posted[here] = true
		}
		for _, mark := range marks.FindAllString(fmt.Sprint(m.Content, m.Invocation, m.Embeds, m.Rows, altTexts(m), entry.Form, entry.Suggestions), -1) {
			switch o := byMark[mark]; {
			case m.OnlyFor == o.user:
			// An order that was never acknowledged may have been saved all the same.
			case here.round != 0 && here.channel == o.channel && !o.replaced && (o.round == here.round || o.round == 0):
				revealed[o] = true
			default:
				report.Leaks++
			}
		}
	}
	report.Reveals = len(posted)
	for _, o := range orders {
		if o.round == 0 {
			continue
		}
		if report.Acknowledged++; !o.replaced && !revealed[o] {
			report.Lost++
		}
	}
	return report
}

func altTexts(m standin.Message) (texts []string) {
	for _, file := range m.Files {
		texts = append(texts, file.Alt)
	}
	return texts
}
