package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"
)

func (s *stage) advance(l line) error {
	span, err := parseSpan(l.args[0], s.props.time())
	if err != nil || span < 0 {
		return fmt.Errorf("%q is neither a duration such as 1d12h nor a later time", l.args[0])
	}
	s.begin()
	s.props.with(func() { s.props.now = s.props.now.Add(span) })
	s.transcript.add("It is now " + s.props.time().Format(timeLayout))
	return s.settle()
}

func (s *stage) skew(l line) error {
	ahead, err := parseSpan(l.args[0], s.props.time())
	if err != nil {
		return fmt.Errorf("%q is not a duration such as 10m or -2h", l.args[0])
	}
	s.begin()
	s.props.with(func() { s.props.skew = ahead })
	s.transcript.add("The host's clock says " + s.props.hostTime().Format(timeLayout))
	return s.settle()
}

// parseSpan reads a duration, which may have days, or a time to reach from now.
func parseSpan(text string, now time.Time) (time.Duration, error) {
	if until, err := time.Parse(time.RFC3339, text); err == nil {
		return until.Sub(now), nil
	}
	days, rest, ok := strings.Cut(text, "d")
	if !ok {
		return time.ParseDuration(text)
	}
	asHours, daysErr := time.ParseDuration(days + "h")
	more, restErr := time.ParseDuration(cmp.Or(rest, "0"))
	if strings.HasPrefix(days, "-") {
		more = -more
	}
	return 24*asHours + more, errors.Join(daysErr, restErr)
}
