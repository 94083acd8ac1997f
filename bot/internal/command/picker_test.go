package command

import (
	"testing"
)

// Discord's picker has an entry for each subcommand, and for each command that has none.
// A message command is in a message's own menu instead.
func TestThePickerListsAtMost98Entries(t *testing.T) {
	entries := 0
	for _, c := range Definitions() {
		if !c.OnMessage {
			entries += max(1, len(c.Subcommands))
		}
	}
	if entries > 98 {
		t.Errorf("the picker lists %d entries: put what is new on a panel", entries)
	}
	t.Logf("%d entries", entries)
}
