package scenario

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/jehu/jehu/bot/internal/harness/standin"
)

// subject is one thing that an assertion reads. The versions of a message
// share an id, and count once.
type subject struct{ id, text string }

var personPattern = regexp.MustCompile(`\\.|\$[a-z]\w*`)

func (s *stage) compile(pattern string) (*regexp.Regexp, error) {
	if pattern == "" {
		return nil, errors.New("the regexp is empty: put it in single quotes")
	}
	return regexp.Compile("(?m)" + personPattern.ReplaceAllStringFunc(pattern, func(found string) string {
		if name, ok := strings.CutPrefix(found, "$"); ok {
			return s.person(name).ID
		}
		return found
	}))
}

// match calls search on text that people are shown. It checks nothing when the
// script is played in a translation, which rewords that text.
func (s *stage) match(l line, what string, subjects ...subject) error {
	if s.options.translated() {
		return nil
	}
	return s.search(l, what, subjects...)
}

// search checks "[-count=N] REGEXP" against subjects.
func (s *stage) search(l line, what string, subjects ...subject) error {
	pattern, want := l.args[len(l.args)-1], -1
	if len(l.args) > 1 {
		n, ok := strings.CutPrefix(l.args[0], "-count=")
		var err error
		want, err = strconv.Atoi(n)
		if !ok || err != nil || want < 0 || l.not {
			return errors.New("want [-count=N] 'regexp', and no ! with a count")
		}
	}
	re, err := s.compile(pattern)
	if err != nil {
		return err
	}
	matched, example := map[string]bool{}, ""
	for _, subject := range subjects {
		if at := re.FindStringIndex(subject.text); at != nil {
			matched[subject.id], example = true, around(subject.text, at)
		}
	}
	switch {
	case want >= 0 && len(matched) != want:
		return fmt.Errorf("%d of %s match %#q, not %d", len(matched), what, pattern, want)
	case l.not && len(matched) > 0:
		return fmt.Errorf("unexpected match for %#q in %s: %q", pattern, what, example)
	case want < 0 && !l.not && len(matched) == 0:
		return fmt.Errorf("no match for %#q in %s", pattern, what)
	}
	return nil
}

func around(text string, at []int) string {
	const margin = 40
	return text[max(0, at[0]-margin):min(len(text), at[1]+margin, at[0]+5*margin)]
}

// gather reads the entries for which read gives any text.
func gather(entries []standin.Entry, read func(standin.Entry) string) []subject {
	var subjects []subject
	for i, entry := range entries {
		if text := read(entry); text != "" && entry.Kind != standin.Deleted {
			id := entry.Message.ID
			if id == "" {
				id = strconv.Itoa(i)
			}
			subjects = append(subjects, subject{id, text})
		}
	}
	return subjects
}
