package command

import (
	"maps"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/view"
)

func sayCommand() command {
	return command{
		name: "say", run: offeringParents(playerLacksCharacter, say),
		options: []option{text("text"), character(controlled), text("as").suggesting(speakers)},
		buttons: map[button.Verb]handler{button.Say: say, button.Retell: retell},
	}
}

func addToStoryCommand() command {
	return command{name: "Add to the story", localName: "post.add_command", run: addToStory}
}

func revisePostCommand() command {
	return command{name: "Edit or retract", localName: "post.revise_command", run: revisePost, buttons: map[button.Verb]handler{button.Revise: revisePost}}
}

// speakers offers a GM the narrator and the NPCs. Any other name can be typed.
func speakers(r *request, s table.Seen) []chat.Choice {
	if !s.IsGM() {
		return nil
	}
	npcs := s.Cast.Where(func(c *sheet.Character) bool { return c.NPC })
	return named(append([]string{r.lang.Label("post.narrator")}, npcs.Names()...)...)
}

// speakerOf reads whom a post is from. The word for the narrator is taken in any language.
func speakerOf(r *request) table.Speaker {
	as := typed.Fold(r.text("as"))
	isNarrator := func(l *lang.Language) bool { return as == typed.Fold(l.Label("post.narrator")) }
	if isNarrator(lang.English) || slices.ContainsFunc(lang.Translations(), isNarrator) {
		return table.Speaker{Character: r.who(), Narrator: true}
	}
	return table.Speaker{Character: r.who(), As: r.text("as")}
}

// prose is a field of a form or an option, with the server's emoji. In a form they can
// only be typed by name. Known has the codes of any others that may be named.
func prose(r *request, name string, known map[string]string) string {
	text := r.text(name)
	if r.Kind != chat.Submit || r.Place.Guild == "" || !chat.NamesEmoji(text) {
		return text
	}
	codes := map[string]string{}
	maps.Copy(codes, r.Emoji(r.ctx, r.Place.Guild))
	maps.Copy(codes, known)
	return chat.CodeEmoji(text, codes)
}

// say is never its own public reply, which would show a spoiler among its options.
func say(r *request) (chat.Reply, error) {
	if r.Kind == chat.Submit || r.has("text") {
		text := prose(r, "text", nil)
		return r.act(func(a *table.Action) error { return a.Story().Say(speakerOf(r), text) })
	}
	// Whatever would be refused is refused now, before anything long is typed.
	return r.openForm(func(s table.Seen) (chat.Form, error) {
		id := button.ID{Verb: button.Say, Table: r.table}
		if err := s.CheckSpeaker(speakerOf(r)); err != nil {
			return chat.Form{}, err
		}
		if r.who() != (sheet.Ref{}) {
			c, err := s.Character(r.who())
			if err != nil {
				return chat.Form{}, err
			}
			id.Who = c.ID
		}
		if r.has("as") {
			if _, err := sheet.Name("what.name", r.text("as")); err != nil {
				return chat.Form{}, err
			}
		}
		return view.PostForm(r.lang, s, id, chat.Clean(r.text("as"))), nil
	})
}

// retell is a reveal's Narrate.
func retell(r *request) (chat.Reply, error) {
	if r.Kind != chat.Submit {
		return showForm(view.RetellingForm(r.lang, r.id)), nil
	}
	text := prose(r, "narration", nil)
	return r.act(func(a *table.Action) error { return a.Story().Retell(r.id.N, text) })
}

func addToStory(r *request) (chat.Reply, error) {
	message := *r.Target
	switch {
	case message.Author.ID == r.User.ID:
		message.Author = r.User
	case !message.Webhook && !message.Own:
		if nickname := r.Nickname(r.ctx, r.Place.Guild, message.Author.ID); nickname != "" {
			message.Author.Name = nickname
		}
	}
	return r.report(r.Referee.Posts().Add(r.ctx, r.visit(), message))
}

// revisePost opens a form on a post, and then takes it. The form's Epoch is the message's id.
func revisePost(r *request) (chat.Reply, error) {
	id := r.id
	if r.Target != nil {
		id = button.ID{Verb: button.Revise, Table: r.table, Epoch: r.Target.ID}
	}
	seen, err := r.look()
	if err != nil {
		return chat.Reply{}, err
	}
	post, err := r.Referee.Posts().Changeable(r.ctx, seen, id.Epoch)
	switch {
	case err != nil:
		return chat.Reply{}, err
	case r.Kind != chat.Submit:
		return showForm(view.RevisionForm(r.lang, id, post)), nil
	case r.flag("retract"):
		return retractPost(r)
	}
	text := prose(r, "text", chat.EmojiIn(post.Narration))
	_, err = r.Referee.Posts().Change(r.ctx, r.visit(), id.Epoch, func(s table.Seen, post *journal.Say) (err error) {
		post.Edited = true
		post.Narration, err = s.PostText(text, sheet.MaxKeptPost)
		return err
	})
	if !post.Written.IsZero() {
		return private(view.Say(r.lang, "post.copy_edited")), err
	}
	return private(view.Say(r.lang, "post.edited")), err
}

func retractPost(r *request) (chat.Reply, error) {
	was, err := r.Referee.Posts().Change(r.ctx, r.visit(), r.id.Epoch, func(_ table.Seen, post *journal.Say) error {
		post.Retract()
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	r.Referee.AwaitWipe(r.ctx)
	if !was.Written.IsZero() {
		return private(view.Say(r.lang, "post.copy_retracted")), nil
	}
	return private(view.Say(r.lang, "post.retracted")), nil
}
