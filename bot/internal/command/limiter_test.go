package command

import (
	"strings"
	"testing"
	"time"

	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

func TestOneUserGetsSixtyActionsInAnyTenSeconds(t *testing.T) {
	l := newLimiter()
	at := func(seconds int64) time.Time { return time.Unix(seconds, 0) }
	if err := l.allow("letty", at(0)); err != nil {
		t.Fatal(err)
	}
	for range 60 {
		if err := l.allow("dom", at(5)); err != nil {
			t.Fatal(err)
		}
	}
	for _, second := range []int64{5, 10, 14} {
		if err := l.allow("dom", at(second)); err == nil || !strings.Contains(lang.English.Plain(refusal.As(err).Says), "60 actions in 10") {
			t.Errorf("one more at second %d: %v", second, err)
		}
	}
	if err := l.allow("letty", at(14)); err != nil {
		t.Errorf("another user: %v", err)
	}
	if err := l.allow("dom", at(15)); err != nil {
		t.Errorf("ten seconds on: %v", err)
	}
}
