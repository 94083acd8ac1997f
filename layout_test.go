package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/jehu/jehu/"

// sources parses the program's files, tests aside, by path.
func sources(t *testing.T) map[string]*ast.File {
	files := map[string]*ast.File{}
	err := filepath.WalkDir(".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || strings.HasPrefix(path, ".") {
			return err
		}
		files[filepath.ToSlash(path)], err = parser.ParseFile(token.NewFileSet(), path, nil, 0)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// imports maps each package's folder to what its files import.
func imports(t *testing.T) map[string][]string {
	found := map[string][]string{}
	for name, file := range sources(t) {
		for _, spec := range file.Imports {
			found[path.Dir(name)] = append(found[path.Dir(name)], strings.Trim(spec.Path.Value, `"`))
		}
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
			case strings.HasSuffix(path, "/discordgo") && dir != "bot/internal/discord" && !under("bot/internal/harness"):
				t.Errorf("%s imports discordgo, which only the connector and the benchmark's baseline may", dir)
			case under("rules") && !under("rules/internal") && outside && !strings.HasPrefix(path, module+"rules/"):
				t.Errorf("%s imports %s, and the rules use the standard library alone", dir, path)
			case (under("rules") || under("bot/internal/game") || under("bot/internal/modes") || under("bot/internal/view")) && slices.Contains([]string{"os", "net", "net/http", "database/sql", "log/slog", module + "store"}, path):
				t.Errorf("%s imports %s, and must stay pure", dir, path)
			}
		}
	}
}

func TestOnlyTheModesKnowTheKindsOfScene(t *testing.T) {
	compared := regexp.MustCompile(`(?i)(scene|sc|field\(\)|traits\(\))\.Kind$|^"(race|chase|combat)"$`)
	for name, file := range sources(t) {
		if name == "bot/internal/game/scene/mode.go" || !regexp.MustCompile(`^bot/internal/(game|view|command|referee|archive)/`).MatchString(name) || strings.Contains(name, "/picture/") {
			continue
		}
		for node := range ast.Preorder(file) {
			var found []ast.Expr
			switch node := node.(type) {
			case *ast.ImportSpec:
				if strings.Contains(node.Path.Value, "/modes/") {
					t.Errorf("%s imports %s", name, node.Path.Value)
				}
			case *ast.BinaryExpr:
				found = []ast.Expr{node.X, node.Y}
			case *ast.SwitchStmt:
				found = []ast.Expr{node.Tag}
			case *ast.CaseClause:
				found = node.List
			}
			for _, e := range found {
				if e != nil && compared.MatchString(types.ExprString(e)) {
					t.Errorf("%s compares %s", name, types.ExprString(e))
				}
			}
		}
	}
}

func TestTheTableRendersNoText(t *testing.T) {
	renders := regexp.MustCompile(`^chat\.(Markup|Escape|Mention|Compose|Verbatim|Finish)$`)
	sentence := regexp.MustCompile(`\pL \pL+ \pL+ \pL`)
	for name, file := range sources(t) {
		if !strings.HasPrefix(name, "bot/internal/game/") {
			continue
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.CallExpr: // A fault's text is for the host's log.
				return !slices.Contains([]string{"errors.New", "fmt.Errorf", "panic"}, types.ExprString(node.Fun))
			case *ast.SelectorExpr:
				if renders.MatchString(types.ExprString(node)) {
					t.Errorf("%s uses %s", name, types.ExprString(node))
				}
			case *ast.BasicLit:
				if sentence.MatchString(node.Value) {
					t.Errorf("%s holds the sentence %s, which belongs in the catalogue", name, node.Value)
				}
			}
			return true
		})
	}
}

func TestNoTypeHasTooManyMethods(t *testing.T) {
	const most = 70
	methods := map[string]int{}
	for name, file := range sources(t) {
		for _, d := range file.Decls {
			if f, ok := d.(*ast.FuncDecl); ok && f.Recv != nil {
				methods[path.Dir(name)+"."+strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*")]++
			}
		}
	}
	for name, n := range methods {
		if n > most {
			t.Errorf("%s has %d methods, and so more than one job", name, n)
		}
	}
}

// Copies of a sheet share one map of abilities. Only archive fills one in, as it reads a file.
func TestNothingChangesASheetsAbilitiesInPlace(t *testing.T) {
	for name, file := range sources(t) {
		ast.Inspect(file, func(n ast.Node) bool {
			var changed []ast.Expr
			switch n := n.(type) {
			case *ast.AssignStmt:
				for _, left := range n.Lhs {
					if entry, ok := left.(*ast.IndexExpr); ok {
						changed = append(changed, entry.X)
					}
				}
			case *ast.CallExpr:
				if slices.Contains([]string{"delete", "clear", "maps.Copy", "maps.DeleteFunc", "maps.Insert"}, types.ExprString(n.Fun)) {
					changed = n.Args[:1]
				}
			}
			for _, e := range changed {
				if strings.HasSuffix(types.ExprString(e), ".Abilities") && path.Dir(name) != "bot/internal/archive" {
					t.Errorf("%s changes %s in place", name, types.ExprString(e))
				}
			}
			return true
		})
	}
}
