// Package starter holds the adventures that a campaign can begin with. Each is an
// ordinary campaign file, in English, whose first entry tells the GM how to run it.
package starter

import (
	"embed"
	"slices"

	"github.com/jehu/jehu/bot/internal/archive"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

//go:embed *.json
var files embed.FS

// Names lists the starters. Each is the file NAME.json.
func Names() []string { return []string{"street", "convoy", "case"} }

// Read returns a fresh copy of a starter.
func Read(name string) (*archive.Campaign, error) {
	if !slices.Contains(Names(), name) {
		return nil, refusal.Unknown.Say("starter.unknown", name, Names())
	}
	data, err := files.ReadFile(name + ".json")
	if err != nil {
		return nil, err
	}
	return archive.ReadCampaign(data)
}
