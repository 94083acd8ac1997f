package discord

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestPassingOverAnEventChangesOnlyItsName(t *testing.T) {
	for name, want := range map[string]string{"INTERACTION_CREATE": "iNTERACTION_CREATE", "MESSAGE_UPDATE": "mESSAGE_UPDATE", "READY": "READY"} {
		event := func(name string) string {
			typed, _ := json.Marshal(`{"t":"INTERACTION_CREATE","t":"MESSAGE_CREATE"}`)
			return `{"t":"` + name + `","d":{"content":` + string(typed) + `}}`
		}
		read := []byte(strings.Repeat(event(name), 2))
		passOver(read)
		if string(read) != strings.Repeat(event(want), 2) {
			t.Errorf("two of %s became %s", name, read)
		}
	}
}
