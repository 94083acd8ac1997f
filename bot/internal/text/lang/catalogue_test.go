package lang

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/feature/plural"
	"golang.org/x/tools/go/packages"

	"github.com/jehu/jehu/bot/internal/text/words"
)

var placeholder = regexp.MustCompile(`\{([1-9])\}`)

// forms gives even a plain sentence as forms.
func (e entry) forms() forms {
	if e.plural == nil {
		return forms{texts: map[plural.Form]string{plural.Other: e.other}}
	}
	return *e.plural
}

// arguments counts those that an entry uses.
func (e entry) arguments() int {
	n := e.forms().count
	for _, text := range e.forms().texts {
		for _, m := range placeholder.FindAllStringSubmatch(text, -1) {
			n = max(n, int(m[1][0]-'0'))
		}
	}
	return n
}

func sayable(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return u.Info()&(types.IsString|types.IsInteger) != 0 && u.Info()&types.IsUnsigned == 0
	case *types.Slice:
		return sayable(u.Elem())
	}
	return t.String() == "time.Time" || strings.HasSuffix(t.String(), "words.Phrase") || types.NewMethodSet(t).Lookup(nil, "Phrase") != nil
}

// builtKeys begin the keys that the code puts together, and so never spells out.
// The page of "jehu try" has its own test of its words.
var builtKeys = regexp.MustCompile(`^(between|term|page|command|option)\.`)

func TestTheCodeAndTheCatalogueAgree(t *testing.T) {
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo, Dir: "../../.."}, "./...")
	if err != nil || packages.PrintErrors(all) > 0 {
		t.Fatalf("the packages don't load: %v", err)
	}
	used := map[words.Key]bool{}
	for _, p := range all {
		keyOf := func(e ast.Expr) (words.Key, bool) {
			v := p.TypesInfo.Types[e]
			if _, literal := e.(*ast.BasicLit); !literal || v.Type == nil || !strings.HasSuffix(v.Type.String(), "words.Key") {
				return "", false
			}
			key := words.Key(constant.StringVal(v.Value))
			return key, strings.Contains(string(key), ".") && !builtKeys.MatchString(string(key)) || strings.Contains(string(key), " ")
		}
		for _, file := range p.Syntax {
			for node := range ast.Preorder(file) {
				switch node := node.(type) {
				case *ast.BasicLit:
					if key, ok := keyOf(node); ok {
						used[key] = true
						if English.entries[key] == (entry{}) {
							t.Errorf("%s: %q is not in the catalogue", p.Fset.Position(node.Pos()), key)
						}
					}
				case *ast.CallExpr:
					// A call that ends in (key, args...) must give what the entry uses.
					f, _ := p.TypesInfo.TypeOf(node.Fun).(*types.Signature)
					if f == nil || !f.Variadic() || f.Params().Len() < 2 || node.Ellipsis.IsValid() || !strings.Contains(f.String(), "words.Key, args ...any)") {
						continue
					}
					at := f.Params().Len() - 2
					for _, arg := range node.Args[at+1:] {
						if !sayable(p.TypesInfo.TypeOf(arg)) {
							t.Errorf("%s: a %s can't be said", p.Fset.Position(arg.Pos()), p.TypesInfo.TypeOf(arg))
						}
					}
					if key, ok := keyOf(node.Args[at]); ok && English.entries[key].arguments() != len(node.Args)-at-1 {
						t.Errorf("%s: %q takes %d arguments", p.Fset.Position(node.Pos()), key, English.entries[key].arguments())
					}
				}
			}
		}
	}
	for key := range English.entries {
		if !used[key] && !builtKeys.MatchString(string(key)) {
			t.Errorf("nothing says %q", key)
		}
	}
}

func TestEveryLanguageIsWhole(t *testing.T) {
	used := func(e entry) (all []string) {
		for _, text := range e.forms().texts {
			all = append(all, placeholder.FindAllString(text, -1)...)
		}
		if e.plural != nil {
			all = append(all, fmt.Sprintf("{%d}", e.plural.count))
		}
		return slices.Compact(slices.Sorted(slices.Values(all)))
	}
	pages, _ := filepath.Glob("en/help/*.md")
	for _, tag := range Tags()[1:] {
		l := For(tag)
		for key, want := range English.entries {
			if got, found := l.entries[key]; !found || !slices.Equal(used(got), used(want)) {
				t.Errorf("%s: %q has the arguments %v, and English has %v", tag, key, used(got), used(want))
			}
		}
		for key := range l.entries {
			if _, found := English.entries[key]; !found && !strings.HasPrefix(string(key), "term.") {
				t.Errorf("%s: English has no %q", tag, key)
			}
		}
		if own, _ := filepath.Glob(tag + "/help/*.md"); len(own) != len(pages) || len(own) == 0 {
			t.Errorf("%s has %d help pages, and English has %d", tag, len(own), len(pages))
		}
	}
}
