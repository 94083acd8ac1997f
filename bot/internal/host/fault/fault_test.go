package fault

import (
	"regexp"
	"strings"
	"testing"
)

//go:noinline
func pick(faces []int, spend int) int { return faces[spend] }

func TestAPanicKeepsItsTypeAndPlaceAndNoValue(t *testing.T) {
	const spend = 0x7654321
	for kind, work := range map[string]func(){
		"string":              func() { panic("through the market") },
		"runtime.boundsError": func() { pick(nil, spend) },
	} {
		func() {
			defer func() {
				text := FromPanic(recover()).Error()
				if !strings.HasPrefix(text, "panic of type "+kind+"\n") || !regexp.MustCompile(`fault_test\.go:\d+`).MatchString(text) {
					t.Errorf("no type or place in:\n%s", text)
				}
				if leak := regexp.MustCompile(`market|124076833|7654321`).FindString(text); leak != "" {
					t.Errorf("%q is in:\n%s", leak, text)
				}
			}()
			work()
		}()
	}
}
