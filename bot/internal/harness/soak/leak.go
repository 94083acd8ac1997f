package soak

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// mayShow says whether a message may hold a certain mark, the unique word that
// stands for a secret. at is the message's index in the stand-in's record.
type mayShow func(m standin.Message, at int) bool

// findLeaks searches all that was ever shown, in every version, and the bot's log.
func (a *auditor) findLeaks(ledgers []*ledger, shown []standin.Entry, log string) {
	for _, found := range append(marks.FindAllString(log, -1), labelledRating.FindAllString(log, -1)...) {
		a.count(&a.Leaks, 1, "the log holds %s", found)
	}
	rules, gms := map[string]mayShow{}, map[string]bool{}
	for _, l := range ledgers {
		gms[l.gm] = true
		for _, o := range l.orders {
			rules[o.mark] = a.orderRule(o)
		}
		for _, s := range l.secrets {
			rules[s.mark] = func(m standin.Message, at int) bool { return m.OnlyFor == l.gm || s.openFrom > 0 && at >= s.openFrom }
		}
	}
	for at, entry := range shown {
		m := entry.Message
		text, files := wording(entry), documents(m)
		for _, mark := range marks.FindAllString(text+files, -1) {
			// A hazard's mark is public, and has no rule.
			if rule := rules[mark]; rule != nil && !rule(m, at) {
				a.count(&a.Leaks, 1, "%s shows in %.300q", mark, text)
			}
		}
		if !gms[m.OnlyFor] && (shownRating.MatchString(text) || labelledRating.MatchString(files)) {
			a.count(&a.Leaks, 1, "a hidden rating shows in %.300q", text)
		}
	}
}

// orderRule lets an order's owner see it. Others may see it in its round's
// reveal, and in the log and the exports that they ask for once the round is over.
func (a *auditor) orderRule(o *order) mayShow {
	return func(m standin.Message, at int) bool {
		if m.OnlyFor == o.user {
			return true
		}
		if o.fate == refused || o.fate == withdrawn {
			return false
		}
		if r, ok := a.reveals[m.ID]; ok {
			return o.round.mayBe(r)
		}
		return m.OnlyFor != "" && o.closedAt > 0 && at >= o.closedAt
	}
}

// wording is all the text that an app shows for an entry.
func wording(entry standin.Entry) string {
	m := entry.Message
	texts := []string{m.Content, m.Invocation, fmt.Sprint(m.Embeds, entry.Form, entry.Suggestions)}
	for _, control := range m.Controls() {
		texts = append(texts, control.Label, control.Placeholder)
		for _, option := range control.Options {
			texts = append(texts, option.Label, option.Description)
		}
	}
	for _, file := range m.Files {
		texts = append(texts, file.Alt)
	}
	return strings.Join(texts, "\n")
}

// documents is the content of a message's files, other than pictures.
func documents(m standin.Message) string {
	var all bytes.Buffer
	for _, file := range m.Files {
		if !strings.HasSuffix(file.Name, ".png") {
			all.Write(file.Data)
		}
	}
	return all.String()
}
