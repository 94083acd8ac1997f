package view

import (
	"fmt"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// postName is the Name of a post's letter, by its entry's seq and which of its messages it is.
const postName = "post/%d/%d"

// PostNamed returns the seq of the post that a letter's Name stands for, or 0.
func PostNamed(name string) (seq int64) {
	_, _ = fmt.Sscanf(name, postName, &seq, new(int)) // Any other name leaves seq alone.
	return seq
}

// said sets off a post.
func said(name, narration string) words.Phrase {
	return words.Lines(words.If(name != "", "line.bold", name), narrated(narration))
}

// narrated quotes narration, if there is any.
func narrated(text string) words.Phrase {
	if text == "" {
		return words.Phrase{}
	}
	return words.Prose(text)
}

// postLetters shows a post in its channel. A wide message is used only where the
// length or a portrait needs one. A message that was added to the story is there already.
func postLetters(l *lang.Language, s table.Seen, e *journal.Say) (letters []chat.Letter) {
	if e.Retracted || !e.Written.IsZero() {
		return nil
	}
	text, face := string(l.Markup(said(e.Name, e.Narration))), portraitOf(l, s.Cast.Get(s.CurrentID(e.Character)))
	messages := chat.Compose(text, nil)
	if len(messages) > 1 || face != nil {
		messages = chat.ComposeWide(text)
	}
	for i, m := range messages {
		letters = append(letters, chat.Letter{Name: fmt.Sprintf(postName, e.Seq, i), Message: m})
	}
	letters[0].Picture = face
	return letters
}

// Repost brings the channel up to date with a post that has been edited or retracted.
func Repost(l *lang.Language, s table.Seen, was, is *journal.Say) []chat.Letter {
	letters := postLetters(l, s, is)
	for i := range letters {
		letters[i].Errand = chat.Rewrite
	}
	old := postLetters(l, s, was)
	for _, spare := range old[min(len(letters), len(old)):] {
		letters = append(letters, chat.Letter{Errand: chat.Remove, Name: spare.Name})
	}
	return letters
}

// PostForm asks for a post. A GM who has named no character is also asked whom it is from.
func PostForm(l *lang.Language, s table.Seen, id button.ID, as string) chat.Form {
	form := chat.Form{ID: id.String(), Title: l.Label("post.title"), Fields: []chat.Field{
		{Name: "text", Label: l.Label("post.text"), Note: l.Label("post.text_note"), Paragraph: true, Required: true, MaxLength: sheet.MaxPost},
	}}
	if s.IsGM() && id.Who == 0 {
		form.Fields = append(form.Fields, chat.Field{Name: "as", Label: l.Label("post.as"), Note: l.Label("post.as_note"), Value: as, MaxLength: 2 * sheet.MaxName})
	}
	return form
}

// RevisionForm offers to edit or retract a post. One that the form has no room for must be typed anew.
func RevisionForm(l *lang.Language, id button.ID, post *journal.Say) chat.Form {
	text := chat.Field{Name: "text", Label: l.Label("post.text"), Value: chat.NameEmoji(post.Narration), Paragraph: true, MaxLength: sheet.MaxKeptPost}
	if chat.Length(text.Value) > text.MaxLength {
		text.Value, text.Note = "", l.Label("post.too_long_to_show")
	}
	return chat.Form{ID: id.String(), Title: l.Label("post.revise_title"), Fields: []chat.Field{
		text, {Name: "retract", Label: l.Label("post.retract"), Note: l.Label("post.retract_note"), Checkbox: true, Value: "false"},
	}}
}
