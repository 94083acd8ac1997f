package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/jehu/jehu/"

// imports maps each package's folder to what its files import, tests aside.
func imports(t *testing.T) map[string][]string {
	found := map[string][]string{}
	err := filepath.WalkDir(".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || strings.HasPrefix(path, ".") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		dir := filepath.ToSlash(filepath.Dir(path))
		for _, spec := range file.Imports {
			found[dir] = append(found[dir], strings.Trim(spec.Path.Value, `"`))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// layers reads the layout table of docs/architecture.md, top to bottom.
func layers(t *testing.T) (dirs []string) {
	doc, err := os.ReadFile("docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, layout, _ := strings.Cut(string(doc), "## Layout")
	layout, _, _ = strings.Cut(layout, "\n## ")
	for _, row := range regexp.MustCompile("(?m)^\\| `([^`]+)`").FindAllStringSubmatch(layout, -1) {
		dirs = append(dirs, strings.Replace(strings.Replace(row[1], "main.go", ".", 1), "…/", "bot/internal/", 1))
	}
	return dirs
}

func TestImportsPointDownTheDocumentedLayout(t *testing.T) {
	order := layers(t)
	layer := func(dir string) int {
		for at := dir; at != "bot/internal"; at = filepath.ToSlash(filepath.Dir(at)) {
			if i := slices.Index(order, at); i >= 0 && (at != "." || dir == ".") {
				return i
			}
			if at == "." {
				break
			}
		}
		t.Fatalf("%s is not in the layout of docs/architecture.md", dir)
		return 0
	}
	for dir, paths := range imports(t) {
		own := layer(dir)
		for _, path := range paths {
			if other, ours := strings.CutPrefix(path, module); ours && layer(other) < own {
				t.Errorf("%s imports %s, which is above it", dir, other)
			}
		}
	}
}

func TestLibrariesStayWhereTheyBelong(t *testing.T) {
	for dir, paths := range imports(t) {
		for _, path := range paths {
			outside := strings.Contains(strings.Split(path, "/")[0], ".")
			switch under := func(prefix string) bool { return strings.HasPrefix(dir+"/", prefix+"/") }; {
			case strings.HasSuffix(path, "/discordgo") && dir != "bot/internal/discord" && !under("bot/internal/cmd"):
				t.Errorf("%s imports discordgo, which only the connector and the benchmark's baseline may", dir)
			case under("rules") && !under("rules/internal") && outside && !strings.HasPrefix(path, module+"rules/"):
				t.Errorf("%s imports %s, and the rules use the standard library alone", dir, path)
			case (under("rules") || under("bot/internal/table") || under("bot/internal/view")) && slices.Contains([]string{"os", "net", "net/http", "database/sql", "log/slog", module + "store"}, path):
				t.Errorf("%s imports %s, and must stay pure", dir, path)
			}
		}
	}
}
