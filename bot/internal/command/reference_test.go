package command

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/bot/internal/discord/chat"
)

var rewrite = flag.Bool("rewrite", false, "rewrite docs/commands.md from the commands' definitions")

const referencePath = "../../../docs/commands.md"

const referenceIntro = `# Commands

Options in **bold** are required. Options are text unless marked, and those marked ✎ autocomplete. In a typed name, case, accents,
spaces and hyphens don't matter, and its start is enough if no other shares it.

A test keeps this page equal to what the bot registers. After changing a command, rewrite it with
` + "`go test ./bot/internal/command -run Reference -rewrite`.\n"

func reference() string {
	var b strings.Builder
	b.WriteString(referenceIntro)
	var onMessages []string
	for _, c := range Definitions() {
		if c.OnMessage {
			onMessages = append(onMessages, "`"+c.Name+"`")
			continue
		}
		fmt.Fprintf(&b, "\n## /%s\n\n%s.\n", c.Name, c.Description)
		if c.Subcommands == nil {
			describe(&b, c)
		}
		for _, sub := range c.Subcommands {
			fmt.Fprintf(&b, "\n### /%s %s\n\n%s.\n", c.Name, sub.Name, sub.Description)
			describe(&b, sub)
		}
	}
	fmt.Fprintf(&b, "\n## On a message\n\nA message's Apps menu has %s. See [the story](story.md).\n", strings.Join(onMessages, " and "))
	return b.String()
}

func describe(b *strings.Builder, c chat.Command) {
	if c.InDM {
		b.WriteString("It works in a DM too.\n")
	}
	if len(c.Options) > 0 {
		b.WriteString("\n| Option | Takes | Meaning |\n|---|---|---|\n")
	}
	for _, o := range c.Options {
		name := "`" + o.Name + "`"
		if o.Required {
			name = "**" + name + "**"
		}
		takes := []string{map[chat.OptionType]string{chat.IntegerOption: "integer", chat.BooleanOption: "true or false", chat.UserOption: "user", chat.FileOption: "file"}[o.Type]}
		for _, choice := range o.Choices {
			takes = append(takes, "`"+choice.Value+"`")
		}
		if o.Suggested {
			takes = append(takes, "✎")
		}
		fmt.Fprintf(b, "| %s | %s | %s |\n", name, strings.TrimSpace(strings.Join(takes, " ")), o.Description)
	}
}

func TestReferenceEqualsTheRegisteredCommands(t *testing.T) {
	if *rewrite {
		if err := os.WriteFile(referencePath, []byte(reference()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if page, err := os.ReadFile(referencePath); err != nil || strings.ReplaceAll(string(page), "\r", "") != reference() {
		t.Errorf("docs/commands.md is out of date (%v): run go test ./bot/internal/command -run Reference -rewrite", err)
	}
}

// Every command that a message, a help page or a doc names must exist, with the options given.
func TestEveryMentionedCommandExists(t *testing.T) {
	known := New(Config{}).commands
	mention, optionName := regexp.MustCompile("`/([a-z]+)(?: ([a-z]+)\\b)?([^`]*)`"), regexp.MustCompile(`(?:^| )([a-z_]+):`)
	definitions, mentions := Definitions(), 0
	err := filepath.WalkDir("../../..", func(path string, _ fs.DirEntry, err error) error {
		if ext := filepath.Ext(path); err != nil || (ext != ".md" && ext != ".go" && ext != ".toml") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		text, err := os.ReadFile(path)
		for _, m := range mention.FindAllStringSubmatch(string(text), -1) {
			if !slices.ContainsFunc(definitions, func(c chat.Command) bool { return c.Name == m[1] }) {
				continue // a route or a path
			}
			mentions++
			c, found := known[m[1]+" "+m[2]]
			rest := m[3]
			if top, plain := known[m[1]]; plain {
				c, found, rest = top, true, m[2]+m[3]
			}
			if !found && m[2] != "" {
				t.Errorf("%s names %s, which is no command", path, m[0])
			}
			for _, name := range optionName.FindAllStringSubmatch(rest, -1) {
				if !slices.ContainsFunc(c.options, func(o option) bool { return o.Name == name[1] }) {
					t.Errorf("%s names %s, which has no option %s", path, m[0], name[1])
				}
			}
		}
		return err
	})
	if err != nil || mentions == 0 {
		t.Fatalf("found %d mentions: %v", mentions, err)
	}
}
