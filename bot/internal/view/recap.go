package view

import (
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/story"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// recapMessages is the most that a recap takes. Its file has the whole.
const recapMessages = 5

// said sets off an in-character post.
func said(name, narration string) words.Phrase {
	return words.Lines(words.If(name != "", "line.bold", name), narrated(narration))
}

// narrated quotes narration, which keeps its emphasis and links.
func narrated(text string) words.Phrase {
	if text == "" {
		return words.Phrase{}
	}
	return words.Prose(text)
}

func (p *page) story(s story.Story) {
	p.line("recap.heading", words.Sentences(words.If(s.Scene == "", "recap.untitled"), words.If(s.Scene != "", "line.plain", s.Scene)))
	p.list("recap.cast", s.Cast)
	p.put(words.If(s.Cut, "recap.cut"))
	p.beats(s.Beats)
	p.gap()
	if s.Result != nil {
		p.put(verdict(s.Result))
		p.put(placings(s.Result))
	} else if s.Scene != "" {
		p.line("recap.unfinished")
	}
	p.beats(s.After)
}

func (p *page) beats(beats []story.Beat) {
	round := 0
	for _, b := range beats {
		if b.Round != round && b.Round > 0 {
			p.gap()
			p.line("recap.round", b.Round)
		}
		round = b.Round
		switch b.Kind {
		case story.Says:
			p.put(said(strings.Join(b.Names, ", "), b.Text))
		case story.Leads:
			p.line("recap.leads", b.Names)
		case story.Closes:
			p.line("recap.closes", b.Names)
		case story.Crashes:
			p.line("recap.crashes", b.Names)
		case story.Thrown:
			p.line("recap.thrown", b.Names)
		case story.Drops:
			p.line("recap.drops", b.Names)
		case story.Escapes:
			p.line("recap.escapes", b.Names)
		case story.Caught:
			p.line("recap.caught", b.Names)
		case story.Hits:
			p.line("recap.hits", b.Names[:min(1, len(b.Names))], b.Names[min(1, len(b.Names)):])
		case story.Happens:
			p.put(words.Text(b.Text))
		case story.Hazard:
			p.line("recap.hazard", b.Names, b.Text)
		case story.Wins:
			p.line("recap.succeeds", b.Names, b.Text)
		case story.Scrapes:
			p.line("recap.scrapes", b.Names, b.Text)
		case story.Fails:
			p.line("recap.fails", b.Names, b.Text)
		}
	}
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

// Recap tells a story. With a button to share it by, it is private and has its file too.
func Recap(l *lang.Language, s story.Story, share button.ID) []chat.Message {
	p := page{lang: l}
	p.story(s)
	file := chat.File{Name: "recap.md", Data: []byte(p.markdown())}
	messages := chat.Compose(chat.Cut(string(p.text), (recapMessages+1)*chat.MaxContent), nil)
	if len(messages) > recapMessages {
		messages = append(messages[:recapMessages-1], Say(l, "recap.too_long")...)
	}
	if share.Verb != "" {
		p.buttons(labelled("button.share", chat.Blue, share))
		messages[0].Files, messages[len(messages)-1].Rows = []chat.File{file}, p.rows
	}
	return messages
}
