package journal

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/typed"
)

// Erasure takes one person out of stored entries and stories: their display name,
// their posts and their narration. It leaves every figure alone, so the dice still verify.
// It works on the JSON, so that it reaches the events of every mode and every release.
type Erasure struct {
	User chat.UserID
	// Names are the display names that they are known to have had, and Characters
	// are the names of their characters. Where an entry has no credits, whatever
	// was said under one of these is taken to be theirs.
	Names, Characters []string
	// Shared are names that someone else has too. Such a name is erased only from
	// the person's own entries, or anyone could erase another by taking their name.
	Shared []string
	// Instead stands in for their name.
	Instead string
}

// The keys whose values are names, in any event or story. Those of a note's
// phrases are found by their place instead.
var nameKeys = []string{"name", "names", "cast", "caller", "target", "winners", "runner", "escaped", "caught", "rammer", "loser", "follows", "leap", "about"}

type object = map[string]any

// FromEntry returns an entry and its credits without the person, and whether either
// has changed. Credits is nil for an entry that has none.
func (e Erasure) FromEntry(entry []byte, credits *Credits) (_ []byte, changed bool, _ error) {
	own := credits != nil && credits.By == e.User
	narrated := credits != nil && slices.Contains(slices.Collect(maps.Values(credits.Narrators)), e.User)
	if !own && !narrated && !e.mayBeIn(entry) {
		return entry, false, nil
	}
	edit, root, err := e.begin(entry, own)
	if err != nil {
		return entry, false, err
	}
	racers, _ := root["racers"].([]any)
	for i, item := range racers {
		racer, _ := item.(object)
		if credits != nil && credits.Narrators[i] == e.User || credits == nil && e.speaksAs(racer["name"]) {
			edit.remove(racer, "narration")
		}
	}
	if root["type"] == string(TypeSay) && (own || credits == nil && e.speaksAs(root["name"])) {
		root, edit.changed = object{"seq": root["seq"], "at": root["at"], "type": TypeSay, "narration": "", "retracted": true}, true
	}
	edit.noteWording(root, "says", "text")
	edit.noteWording(root, "public", "public_text")
	edit.namesIn(root)
	if credits != nil {
		maps.DeleteFunc(credits.Narrators, func(_ int, by chat.UserID) bool { return by == e.User })
	}
	if own {
		credits.By, credits.Name = "", ""
	}
	if !edit.changed {
		return entry, own || narrated, nil
	}
	entry, err = Encode(root)
	return entry, true, err
}

// FromStory is FromEntry for a story that was imported into a campaign.
func (e Erasure) FromStory(story []byte) (_ []byte, changed bool, _ error) {
	if !e.mayBeIn(story) {
		return story, false, nil
	}
	edit, root, err := e.begin(story, false)
	if err != nil {
		return story, false, err
	}
	for _, key := range []string{"beats", "after"} {
		beats, _ := root[key].([]any)
		kept := slices.DeleteFunc(beats, func(item any) bool {
			beat, _ := item.(object)
			names, _ := beat["names"].([]any)
			if beat["kind"] == "happens" {
				edit.wordsIn(beat, "narration")
			}
			return beat["kind"] == "says" && slices.ContainsFunc(names, e.speaksAs)
		})
		if len(kept) < len(beats) {
			root[key], edit.changed = kept, true
		}
	}
	edit.namesIn(root)
	if !edit.changed {
		return story, false, nil
	}
	story, err = Encode(root)
	return story, true, err
}

// mayBeIn spares decoding most of a log. Where there is an escape, a name may be written otherwise.
func (e Erasure) mayBeIn(text []byte) bool {
	has := func(name string) bool { return bytes.Contains(text, []byte(name)) }
	return has(`\`) || slices.ContainsFunc(e.Names, has) || slices.ContainsFunc(e.Characters, has)
}

// speaksAs reports whether a name, in an entry that has no credits, can only be the person's.
func (e Erasure) speaksAs(value any) bool {
	name, _ := value.(string)
	return slices.Contains(e.Characters, name) || slices.Contains(e.Names, name) && !slices.Contains(e.Shared, name)
}

// erasing is an Erasure at work on one piece of JSON.
type erasing struct {
	names   []string
	instead string
	changed bool
}

func (e Erasure) begin(text []byte, own bool) (_ *erasing, root object, _ error) {
	edit := &erasing{names: slices.Clone(e.Names), instead: e.Instead}
	if !own {
		edit.names = slices.DeleteFunc(edit.names, func(name string) bool { return slices.Contains(e.Shared, name) })
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err := decoder.Decode(&root)
	return edit, root, err
}

func (edit *erasing) remove(from object, key string) {
	if _, there := from[key]; there {
		delete(from, key)
		edit.changed = true
	}
}

// namesIn replaces the person's name under every one of nameKeys, at any depth.
func (edit *erasing) namesIn(value any) {
	switch value := value.(type) {
	case object:
		for key, inner := range value {
			if slices.Contains(nameKeys, key) {
				value[key] = edit.replace(inner)
			} else {
				edit.namesIn(inner)
			}
		}
	case []any:
		for _, item := range value {
			edit.namesIn(item)
		}
	}
}

// replace returns a name, or a list of them, without the person's.
func (edit *erasing) replace(value any) any {
	switch value := value.(type) {
	case string:
		if slices.Contains(edit.names, value) {
			edit.changed = true
			return edit.instead
		}
	case []any:
		for i, item := range value {
			value[i] = edit.replace(item)
		}
	}
	return value
}

// namesInPhrase replaces the person's name among the arguments of a stored phrase,
// which follow its key in a list. It reports whether the name was there.
func (edit *erasing) namesInPhrase(value any) (found bool) {
	phrase, _ := value.([]any)
	for i := 1; i < len(phrase); i++ {
		if name, ok := phrase[i].(string); ok && slices.Contains(edit.names, name) {
			phrase[i], found, edit.changed = edit.instead, true, true
		}
		inner := edit.namesInPhrase(phrase[i])
		found = found || inner
	}
	return found
}

// noteWording replaces the name in a note's phrase, and in the text that the phrase came to.
// A note that has only its text has the name replaced wherever it stands as a word.
func (edit *erasing) noteWording(note object, phraseKey, textKey string) {
	phrase, hasPhrase := note[phraseKey]
	found := edit.namesInPhrase(phrase)
	if found || !hasPhrase {
		edit.wordsIn(note, textKey)
	}
}

func (edit *erasing) wordsIn(in object, key string) {
	text, _ := in[key].(string)
	for _, name := range edit.names {
		if replaced := typed.ReplaceName(text, name, edit.instead); replaced != text {
			text, in[key], edit.changed = replaced, replaced, true
		}
	}
}
