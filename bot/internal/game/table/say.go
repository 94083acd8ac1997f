package table

import (
	"maps"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Story is the part of an action that adds posts to the story.
type Story struct{ scope }

// Speaker is who a post is from, as its author asked. The zero one is whoever they usually speak as.
type Speaker struct {
	Character sheet.Ref
	// As is any name, which needs no sheet. It is for GMs.
	As string
	// Narrator, which is for GMs too, makes it nobody's.
	Narrator bool
}

// CheckSpeaker refuses a speaker that the visitor may not post as.
func (v Visitor) CheckSpeaker(s Speaker) error {
	switch {
	case s.As == "" && !s.Narrator:
		return nil
	case s.Character != sheet.Ref{}:
		return refusal.Ambiguous.Say("post.two_speakers")
	}
	return v.CheckGM("post.speak_as")
}

// Say makes a post.
func (a Story) Say(speaker Speaker, text string) error {
	_, err := a.say(speaker, text)
	return err
}

func (a Story) say(speaker Speaker, text string) (*journal.Say, error) {
	if err := a.CheckSpeaker(speaker); err != nil {
		return nil, err
	}
	text, err := a.PostText(text, sheet.MaxPost)
	if err != nil {
		return nil, err
	}
	e := &journal.Say{Narration: text}
	c, name, err := a.speaking(speaker)
	if err != nil {
		return nil, err
	}
	e.Name = name
	if c != nil {
		e.Name, e.Character = c.Name, c.ID
		a.UseOpenly(c)
	}
	a.Log.Add(journal.TypeSay, e)
	if c != nil && c.NPC {
		everyone := a.everyone()
		maps.DeleteFunc(a.Spoke, func(id sheet.ID, _ int64) bool { return everyone.Get(id) == nil })
		a.Spoke = orEmpty(a.Spoke)
		a.Spoke[c.ID] = e.Seq
	}
	return e, nil
}

// keepSpeakersMet follows an undo. The players still know an NPC that has spoken since the step.
func (o *Open) keepSpeakersMet(undone *Open, step *Step) {
	for _, c := range o.everyone() {
		spoke, was := o.Spoke[c.ID], undone.everyone().Get(c.ID)
		if spoke != 0 && was != nil && !was.Unmet() && (len(step.Seqs) == 0 || spoke > step.Seqs[0]) {
			o.meet(c)
		}
	}
}

// speaking returns the character who speaks or else a bare name, which is empty for the narrator.
func (a Story) speaking(s Speaker) (_ *sheet.Character, name string, err error) {
	own := a.CharacterOf(a.User.ID)
	switch {
	case s.Narrator:
		return nil, "", nil
	case s.As != "":
		name, err = sheet.Name("what.name", a.MentionsToNames(s.As))
		return a.Cast.Named(name), name, err
	case s.Character != sheet.Ref{}, own != nil && !a.onlyStoodIn(own):
		c, err := a.Character(s.Character)
		return c, "", err
	case a.IsGM():
		return nil, "", nil
	}
	return nil, a.actor(), nil
}

// onlyStoodIn reports whether a GM's character is just the one that Join made under
// their own name, and is not in play here. Such a GM goes on narrating.
func (a Story) onlyStoodIn(c *sheet.Character) bool {
	return a.IsGM() && !a.seated(c.ID) && typed.Fold(c.Name) == typed.Fold(a.actor())
}

// PostText checks the text of a post, which can't be blank.
func (o *Open) PostText(text string, limit int) (string, error) {
	text, err := o.narrationWithin(text, limit)
	if err == nil && text == "" {
		err = refusal.Unreadable.Say("prose.blank", words.Key("what.narration"))
	}
	return text, err
}

// Retell makes a post that the story files under a round that is over.
func (a Story) Retell(round int, text string) error {
	if !a.PlaysHere() {
		return refusal.Forbidden.Say("say.stranger")
	}
	// The post is from whoever the actor played in the scene, even if that has ended.
	var speaker Speaker
	for _, c := range a.Cast.Of(a.User.ID) {
		if a.Scene.Seat(c.ID) != nil && (speaker.Character.ID == 0 || c.Active) {
			speaker.Character.ID = c.ID
		}
	}
	e, err := a.say(speaker, text)
	if err == nil {
		e.Round = round
	}
	return err
}

// Keep adds to the story a message that Jehu did not post, under the name that it
// was posted with. That is only a name, even if a character has it too: anyone can
// give a webhook any name, and must not learn by it of a hidden NPC.
func (a Story) Keep(m chat.Target) (*journal.Say, error) {
	switch {
	case m.Own:
		return nil, refusal.Illegal.Say("post.own")
	case chat.Clean(m.Text) == "":
		return nil, refusal.Illegal.Say("post.no_text")
	case !m.Webhook && m.Author.ID != a.User.ID && !a.IsGM():
		return nil, refusal.Forbidden.Say("post.not_yours_to_add")
	}
	text, err := a.PostText(m.Text, sheet.MaxKeptPost)
	if err != nil {
		return nil, err
	}
	e := &journal.Say{Name: a.loggedName(m.Author), Narration: text, Written: m.ID.Time()}
	a.Log.Add(journal.TypeSay, e)
	a.tell("post.added", e.Name)
	return e, nil
}
