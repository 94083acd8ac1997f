package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// unpostedKeys are the notes about making and editing a character that were never
// posted. Earlier releases left them open for an NPC that was not hidden at the time.
var unpostedKeys = []words.Key{"character.creates", "character.adopts", "character.notes_changed", "character.marked"}

// markUnposted makes such a note a secret, unless it is about a character whom the viewer knows.
func (s Seen) markUnposted(e journal.Event) {
	note, ok := e.(*journal.Note)
	if !ok || note.Secrecy != "" || !slices.Contains(unpostedKeys, note.Says.Key) || len(note.Says.Args) < 2 {
		return
	}
	if name, _ := note.Says.Args[1].(string); s.Cast.Named(name) == nil {
		note.Secrecy = journal.Secret
	}
}

// publicPhrase names the step for a post. An earlier release's step can quote a
// note about an NPC that was never posted, and is then left unnamed.
func (s *Step) publicPhrase(cast sheet.Cast) words.Phrase {
	if quotesUnposted(s.Says, cast) {
		return words.Say("undoes.secret")
	}
	return s.Phrase()
}

// quotesUnposted looks through a phrase for one of the unpostedKeys that is not about a player's character.
func quotesUnposted(p words.Phrase, cast sheet.Cast) bool {
	if slices.Contains(unpostedKeys, p.Key) && len(p.Args) >= 2 {
		name, _ := p.Args[1].(string)
		about := cast.Named(name)
		return about == nil || about.NPC
	}
	return slices.ContainsFunc(p.Args, func(arg any) bool {
		inner, isPhrase := arg.(words.Phrase)
		return isPhrase && quotesUnposted(inner, cast)
	})
}
