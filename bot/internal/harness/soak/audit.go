package soak

import (
	"regexp"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/harness/program"
	"github.com/jehu/jehu/bot/internal/harness/standin"
)

var (
	sceneName = regexp.MustCompile(`(?m)^#+ .*\b(([A-Z][a-z]+)\d+x\d+)\b`)
	callMade  = regexp.MustCompile(`calls a save on .*(mark\d+x\d+x)`)
	saveMade  = regexp.MustCompile(`\*\* saves with`)
)

// undosPerRace is how often the GM of an undoneRace steps back.
const undosPerRace = 2

// auditor holds the stand-in's record against the tables' ledgers.
type auditor struct {
	Report
	// reveals gives the round that each message reveals, by the message's id.
	reveals map[string]round
}

func audit(ledgers []*ledger, shown []standin.Entry, log string) Report {
	a := auditor{reveals: map[string]round{}}
	posts := finalPosts(shown)
	for _, l := range ledgers {
		a.checkOrders(l, a.checkReveals(l, posts[l.channel]))
		a.checkSaves(l, posts[l.channel])
		a.checkStory(l, posts[l.channel])
		a.Played.Outlasted += l.outlasted
		a.CutShort.add(l.cutShort)
		for _, state := range l.halfDone {
			a.count(&a.Splits, 1, "a kill left a campaign half changed:\n%s", state)
		}
	}
	a.findLeaks(ledgers, shown, log)
	return a.Report
}

// finalPosts lists each channel's public messages in the order of posting, as they were last edited.
func finalPosts(shown []standin.Entry) map[string][]standin.Message {
	posts, place := map[string][]standin.Message{}, map[string]int{}
	for _, entry := range shown {
		switch m := entry.Message; {
		case m.OnlyFor != "":
		case entry.Kind == standin.Posted:
			place[m.ID] = len(posts[m.ChannelID])
			posts[m.ChannelID] = append(posts[m.ChannelID], m)
		case entry.Kind == standin.Edited:
			posts[m.ChannelID][place[m.ID]] = m
		}
	}
	return posts
}

// checkReveals returns the text of each round's reveal. A round may be revealed again only
// after the GM has undone it, and after the post that says so.
func (a *auditor) checkReveals(l *ledger, posts []standin.Message) map[round]string {
	texts := map[round]string{}
	var last round
	var reopened []round
	var undos int
	for _, m := range posts {
		undos += strings.Count(m.Content, "↩️")
		a.Played.Deadlines += strings.Count(m.Content, "⌛ Time is up")
		if strings.Contains(m.Content, "is open again") && slices.Contains(l.undone, last) {
			reopened = append(reopened, last)
		}
		name := sceneName.FindStringSubmatch(m.Content)
		if program.Revealed(m) == 0 || name == nil {
			continue
		}
		last = round{scene: name[1], number: program.Revealed(m)}
		for slices.Contains(reopened, last) {
			last.take++
		}
		a.reveals[m.ID] = last
		if texts[last] != "" {
			a.count(&a.Repeated, 1, "%+v was revealed again", last)
			continue
		}
		texts[last] = m.Content
		a.countReveal(kind(name[2]), last)
	}
	a.count(&a.Lost, undosPerRace*len(l.undone)-undos, "table %d lacks the post of an undo", l.number)
	a.count(&a.Repeated, undos-undosPerRace*len(l.undone), "table %d has too many posts of undos", l.number)
	return texts
}

func (a *auditor) countReveal(k kind, r round) {
	a.Reveals++
	if k == chase {
		a.Played.Chases++
	} else {
		a.Played.Races++
	}
	if k == hiddenRace {
		a.Played.Hidden++
	}
	if r.take > 0 {
		a.Played.Replays++
	}
}

func (a *auditor) checkOrders(l *ledger, reveals map[round]string) {
	revealed := map[string][]round{}
	for r, text := range reveals {
		for _, mark := range marks.FindAllString(text, -1) {
			revealed[mark] = append(revealed[mark], r)
		}
	}
	in := func(o *order, r round) bool { return slices.ContainsFunc(revealed[o.mark], r.mayBe) }
	a.Sent += len(l.orders)
	for i, o := range l.orders {
		// A change that got no answer may have been saved just before the deadline.
		changed := func(later *order) bool {
			return later.fate == unanswered && later.user == o.user && later.round == round{scene: o.round.scene} && in(later, o.round)
		}
		switch o.fate {
		case refused:
			a.Refused++
		case sealed, withdrawn:
			a.Acknowledged++
		}
		if o.fate == sealed && !in(o, o.round) && !slices.ContainsFunc(l.orders[i+1:], changed) {
			a.count(&a.Lost, 1, "the order %s is not in the reveal of %+v", o.mark, o.round)
		}
	}
}

// checkSaves wants each call posted once, and one roll for each.
func (a *auditor) checkSaves(l *ledger, posts []standin.Message) {
	calls, saves := map[string]int{}, 0
	var playing kind
	for _, m := range posts {
		if name := sceneName.FindStringSubmatch(m.Content); name != nil {
			playing = kind(name[2])
		}
		for _, call := range callMade.FindAllStringSubmatch(m.Content, -1) {
			calls[call[1]]++
			a.count(&a.Repeated, min(1, calls[call[1]]-1), "the call %s was posted again", call[1])
		}
		made := len(saveMade.FindAllString(m.Content, -1))
		saves += made
		if playing == combat {
			a.Played.CombatSaves += made
		} else {
			a.Played.ChaseSaves += made
		}
	}
	for _, hazard := range l.hazards {
		a.count(&a.Lost, 1-calls[hazard], "the call %s was never posted", hazard)
	}
	a.count(&a.Lost, max(l.saves, len(calls))-saves, "table %d shows %d saves, for %d calls and %d acknowledged saves", l.number, saves, len(calls), l.saves)
	a.count(&a.Repeated, saves-len(calls), "table %d shows %d saves, for %d calls", l.number, saves, len(calls))
}

// checkStory wants each post and turn shown once, and each entry of the notebook kept.
func (a *auditor) checkStory(l *ledger, posts []standin.Message) {
	shown := map[string]int{}
	for _, m := range posts {
		m.Invocation = "" // Discord shows the command above a reply.
		for _, mark := range marks.FindAllString(wording(standin.Entry{Message: m}), -1) {
			shown[mark]++
		}
	}
	for _, mark := range slices.Concat(l.posts, l.turns) {
		a.count(&a.Lost, 1-shown[mark], "%s was never posted", mark)
		a.count(&a.Repeated, shown[mark]-1, "%s was posted again", mark)
	}
	a.count(&a.Lost, l.lostPages, "table %d lost entries of its notebook", l.number)
	a.Played.Posts += len(l.posts)
	a.Played.Turns += len(l.turns)
	a.Played.Pages += l.pages
}
