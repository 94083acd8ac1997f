package view

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/story"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

const (
	// recapMessages is the most that a recap takes. Its file has the whole.
	recapMessages = 5
	// recapShown is about the Size of the stories that those messages hold.
	recapShown = 6000
)

// Telling is what a recap tells: one story, or a campaign's.
type Telling struct {
	Stories []story.Story
	// Campaign is nil for one story. Cut says that its earliest stories are missing.
	Campaign *campaign.Campaign
	Cut      bool
}

// Recap tells the stories. With a button to share them by, it is private and has its file too.
func Recap(l *lang.Language, t Telling, share button.ID) []chat.Message {
	p := page{lang: l}
	const mostBytes = (recapMessages + 1) * chat.MaxContent * 4 // more than the messages can hold
	t.lines(t.firstShown(), func(line words.Phrase) bool {
		if line.IsZero() {
			p.gap()
		}
		p.put(line)
		return len(p.text) < mostBytes
	})
	messages := chat.Compose(string(p.text), nil)
	if len(messages) > recapMessages {
		messages = append(messages[:recapMessages-1], Say(l, "recap.too_long")...)
	}
	if share.Verb != "" {
		p.buttons(labelled("button.share", chat.Blue, share))
		messages[0].Files, messages[len(messages)-1].Rows = []chat.File{t.file(l)}, p.rows
	}
	return messages
}

// firstShown is the earliest story that the messages have room for, after which come the latest.
func (t Telling) firstShown() int {
	room := recapShown
	for i, s := range slices.Backward(t.Stories) {
		room -= s.Size()
		if room < 0 {
			return min(i+1, len(t.Stories)-1)
		}
	}
	return 0
}

// file is written a line at a time, so that the text is in memory only once.
func (t Telling) file(l *lang.Language) chat.File {
	var file bytes.Buffer
	channels := channelNames(l, t.Campaign)
	t.lines(0, func(line words.Phrase) bool {
		writeMarkdown(&file, string(l.Markup(line))+"\n", channels)
		return true
	})
	return chat.File{Name: "recap.md", Data: file.Bytes()}
}

// lines words the stories from one on, for as long as take wants more. A zero phrase is a blank line.
func (t Telling) lines(from int, take func(words.Phrase) bool) {
	w := &storyWriter{take: take, wanted: true}
	if t.Campaign != nil {
		w.put(words.Say("recap.campaign", t.Campaign.Name))
		w.put(words.If(from > 0, "recap.earlier", from))
		w.put(words.If(from == 0 && t.Cut, "recap.cut"))
	}
	for _, s := range t.Stories[from:] {
		title := s.Scene
		if t.Campaign != nil {
			title = cmp.Or(title, t.Campaign.Table(s.Table).Name)
			w.gap()
		}
		w.story(s, title)
	}
}

type storyWriter struct {
	take   func(words.Phrase) bool
	wanted bool
}

func (w *storyWriter) put(line words.Phrase) {
	if w.wanted && !line.IsZero() {
		w.wanted = w.take(line)
	}
}

func (w *storyWriter) gap() { w.wanted = w.wanted && w.take(words.Phrase{}) }

func (w *storyWriter) story(s story.Story, title string) {
	w.put(words.Say("recap.heading", words.Sentences(words.If(title == "", "recap.untitled"), words.If(title != "", "line.plain", title))))
	w.put(words.If(len(s.Cast) > 0, "recap.cast", s.Cast))
	w.put(words.If(s.Cut, "recap.cut"))
	w.beats(s.Beats)
	w.gap()
	if s.Result != nil {
		w.put(verdict(s.Result))
		w.put(placings(s.Result))
	} else if s.Scene != "" {
		w.put(words.Say("recap.unfinished"))
	}
	w.beats(s.After)
}

func (w *storyWriter) beats(beats []story.Beat) {
	round := 0
	for _, b := range beats {
		if !w.wanted {
			return
		}
		if b.Round != round && b.Round > 0 {
			w.gap()
			w.put(words.Say("recap.round", b.Round))
		}
		round = b.Round
		w.put(beatWords(b))
	}
}

// A plain beat is told by its Names, and a described one by its Text too.
var (
	plainBeats = map[story.Kind]words.Key{
		story.Leads: "recap.leads", story.Closes: "recap.closes", story.Crashes: "recap.crashes", story.Thrown: "recap.thrown",
		story.Drops: "recap.drops", story.Escapes: "recap.escapes", story.Caught: "recap.caught", story.Botches: "recap.botches",
		story.Hurt: "recap.hurt", story.Wounded: "recap.wounded", story.Dies: "recap.dies", story.Out: "recap.out",
	}
	describedBeats = map[story.Kind]words.Key{
		story.Hazard: "recap.hazard", story.Wins: "recap.succeeds", story.Scrapes: "recap.scrapes", story.Fails: "recap.fails",
		story.Botches: "recap.botches_at",
	}
)

// beatWords is zero for a kind that this version doesn't know.
func beatWords(b story.Beat) words.Phrase {
	switch {
	case b.Kind == story.Says:
		return said(strings.Join(b.Names, ", "), b.Text)
	case b.Kind == story.Hits:
		return words.Say("recap.hits", b.Names[:min(1, len(b.Names))], b.Names[min(1, len(b.Names)):])
	case b.Kind == story.Happens:
		return words.Text(b.Text)
	case describedBeats[b.Kind] != "" && b.Text != "":
		return words.Say(describedBeats[b.Kind], b.Names, b.Text)
	case plainBeats[b.Kind] != "":
		return words.Say(plainBeats[b.Kind], b.Names)
	}
	return words.Phrase{}
}

// placings names those who finished a race behind its winners.
func placings(e *journal.Result) words.Phrase {
	var behind []string
	for _, s := range e.Standings {
		if s.Place > 1 && s.Out == "" {
			behind = append(behind, s.Name)
		}
	}
	return words.If(len(behind) > 0 && len(e.Winners) > 0, "recap.behind", behind)
}
