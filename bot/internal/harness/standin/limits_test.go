package standin

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"
)

// long is n UTF-16 units, in fewer code points.
func long(n int) string { return strings.Repeat("🚗", n/2) + strings.Repeat("x", n%2) }

func several[T any](n int, build func(name string) T) []T {
	items := make([]T, n)
	for i := range items {
		items[i] = build("n" + strconv.Itoa(i))
	}
	return items
}

// limit is a request that Discord takes at most, and refuses at one more.
type limit struct {
	name string
	most int
	try  func(n int) response
}

func checkLimits(r *rig, limits []limit) {
	r.t.Helper()
	for _, l := range limits {
		if got := l.try(l.most); got.status/100 != 2 {
			r.t.Errorf("%s of %d: got %d, %q", l.name, l.most, got.status, r.Violations()[r.checked:])
		}
		r.blamed("")
		if got := l.try(l.most + 1); got.status/100 != 4 {
			r.t.Errorf("%s of %d: got %d", l.name, l.most+1, got.status)
		}
		r.blamed(l.name)
	}
}

func menu(options ...MenuOption) Component {
	return Component{Type: Menu, CustomID: "menu", Options: options}
}

func menuOption(name string) MenuOption { return MenuOption{Label: name, Value: name} }

func TestMessageLimits(t *testing.T) {
	r := newRig(t, Config{})
	with := func(key string, value any) response { return r.send(r.table, say("x", key, value)) }
	one := func(c Component) response { return with("components", []Component{row(c)}) }
	embed := func(key string, value any) response { return with("embeds", []object{{key: value}}) }
	file := func(name string) File { return File{Name: name, Data: []byte("x")} }
	checkLimits(r, []limit{
		{"content", 2000, func(n int) response { return with("content", long(n)) }},
		{"nonce", 25, func(n int) response { return with("nonce", long(n)) }},
		{"allowed_mentions.users", 100, func(n int) response { return with("allowed_mentions", object{"users": several(n, stableID)}) }},
		{"number of rows", 5, func(n int) response {
			return with("components", several(n, func(name string) Component { return row(button(name)) }))
		}},
		{"width of a row", 5, func(n int) response { return with("components", []Component{row(several(n, button)...)}) }},
		{"width of a row", 0, func(n int) response {
			return with("components", []Component{row(append(several(n, button), menu(menuOption("a")))...)})
		}},
		{"is repeated", 1, func(n int) response {
			return with("components", several(n, func(string) Component { return row(button("same")) }))
		}},
		{"button's label", 80, func(n int) response { return one(button(long(n))) }},
		{"button's style", 4, func(n int) response { return one(Component{Type: Button, Style: n + n/5, Label: "a", CustomID: "a"}) }},
		{"custom_id", 100, func(n int) response { return one(Component{Type: Button, Style: 1, Label: "a", CustomID: long(n)}) }},
		{"link's url", 512, func(n int) response { return one(Component{Type: Button, Style: 5, Label: "a", URL: long(n)}) }},
		{"menu's options", 25, func(n int) response { return one(menu(several(n, menuOption)...)) }},
		{"option's label", 100, func(n int) response { return one(menu(MenuOption{Label: long(n), Value: "a"})) }},
		{"option's value", 100, func(n int) response { return one(menu(MenuOption{Label: "a", Value: long(n)})) }},
		{"option's description", 100, func(n int) response { return one(menu(MenuOption{Label: "a", Value: "a", Description: long(n)})) }},
		{"is repeated", 1, func(n int) response {
			return one(menu(several(n, func(string) MenuOption { return menuOption("a") })...))
		}},
		{"default options", 1, func(n int) response {
			return one(menu(several(n, func(name string) MenuOption { return MenuOption{Label: name, Value: name, Default: true} })...))
		}},
		{"placeholder", 150, func(n int) response { m := menu(menuOption("a")); m.Placeholder = long(n); return one(m) }},
		{"max_values", 3, func(n int) response { m := menu(several(3, menuOption)...); m.MaxValues = &n; return one(m) }},
		{"min_values", 1, func(n int) response { m := menu(several(3, menuOption)...); m.MinValues = &n; return one(m) }},
		{"embed's title", 256, func(n int) response { return embed("title", long(n)) }},
		{"embed's description", 4096, func(n int) response { return embed("description", long(n)) }},
		{"embed's footer", 2048, func(n int) response { return embed("footer", object{"text": long(n)}) }},
		{"embed's author", 256, func(n int) response { return embed("author", object{"name": long(n)}) }},
		{"field's name", 256, func(n int) response { return embed("fields", []object{{"name": long(n), "value": "a"}}) }},
		{"field's value", 1024, func(n int) response { return embed("fields", []object{{"name": "a", "value": long(n)}}) }},
		{"number of fields", 25, func(n int) response {
			return embed("fields", several(n, func(name string) object { return object{"name": name, "value": name} }))
		}},
		{"number of embeds", 10, func(n int) response {
			return with("embeds", several(n, func(name string) Embed { return Embed{Title: name} }))
		}},
		{"all embeds", 6000, func(n int) response {
			return with("embeds", []Embed{{Description: long(3000)}, {Description: long(n - 3000)}})
		}},
		{"number of files", 10, func(n int) response { return r.send(r.table, say("x"), several(n, file)...) }},
		{"over 10 MiB", 10 << 20, func(n int) response { return r.send(r.table, say("x"), File{Name: "a", Data: make([]byte, n)}) }},
		{"over 25 MiB", 2, func(n int) response {
			return r.send(r.table, say("x"), several(n, func(name string) File { return File{Name: name, Data: make([]byte, 8<<20+1<<19)} })...)
		}},
		{"alt text", 1024, func(n int) response {
			return r.send(r.table, say("x", "attachments", []object{{"id": 0, "description": long(n)}}), file("a.png"))
		}},
	})
}

func TestMalformedMessages(t *testing.T) {
	r := newRig(t, Config{})
	for breach, m := range map[string]object{
		"can't be ephemeral":   say("x", "flags", 64),
		"can't have content":   say("x", "flags", 32768),
		"outside a row":        say("x", "components", []Component{button("a")}),
		"width of a row is 0":  say("x", "components", []Component{row()}),
		"menu's options is 0":  say("x", "components", []Component{row(menu())}),
		"component of type 4":  say("x", "components", []Component{row(field("a"))}),
		"link's custom_id":     say("x", "components", []Component{row(Component{Type: Button, Style: 5, Label: "a", URL: "u", CustomID: "a"})}),
		"both parses and":      say("x", "allowed_mentions", object{"parse": []string{"users"}, "users": []string{"1"}}),
		"matches no file":      say("x", "attachments", []object{{"id": "0"}}),
		"bad JSON":             say("x", "components", "none"),
		"label has length 1, ": say("x", "components", []Component{row(button(" "))}),
	} {
		r.send(r.table, m).is(400, 50035)
		r.blamed(breach)
	}
	r.send(r.table, say(" \n")).is(400, 50006)
	r.blamed("empty")
	r.send(r.table, say("x"), File{Name: "a"}).is(400, 50035)
	r.blamed("file's size")
	equal(t, len(r.Record()), 0)
}

func TestFormAndSuggestionLimits(t *testing.T) {
	r := newRig(t, Config{})
	show := func(title string, rows ...Component) response {
		return r.answer(r.spend(), ShowForm, form(title, rows...))
	}
	one := func(change func(*Component)) response { f := field("a"); change(&f); return show("t", row(f)) }
	suggest := func(choices ...Choice) response {
		return r.answer(must(r.dom.Suggest("/spend narration:")), Suggestions, object{"choices": choices})
	}
	checkLimits(r, []limit{
		{"form's title", 45, func(n int) response { return show(long(n), row(field("a"))) }},
		{"number of rows", 5, func(n int) response {
			return show("t", several(n, func(name string) Component { return row(field(name)) })...)
		}},
		{"width of a row", 1, func(n int) response { return show("t", row(several(n, field)...)) }},
		{"input's label", 45, func(n int) response { return one(func(f *Component) { f.Label = long(n) }) }},
		{"input's placeholder", 100, func(n int) response { return one(func(f *Component) { f.Placeholder = long(n) }) }},
		{"input's value", 4000, func(n int) response { return one(func(f *Component) { f.Value = long(n) }) }},
		{"input's style", 2, func(n int) response { return one(func(f *Component) { f.Style = n }) }},
		{"max_length", 4000, func(n int) response { return one(func(f *Component) { f.MaxLength = &n }) }},
		{"min_length", 4000, func(n int) response { return one(func(f *Component) { f.MinLength = &n }) }},
		{"number of choices", 25, func(n int) response {
			return suggest(several(n, func(name string) Choice { return Choice{name, name} })...)
		}},
		{"choice's name", 100, func(n int) response { return suggest(Choice{long(n), "a"}) }},
		{"choice's value", 100, func(n int) response { return suggest(Choice{"a", long(n)}) }},
	})
	show("t", row(button("a"))).is(400, 50035)
	r.blamed("other than an enabled text input")
	show("t").is(400, 50035)
	r.blamed("number of rows is 0")
	suggest(Choice{"a", 1}).is(400, 50035)
	r.blamed("not of its option's type")
	suggest().is(400, 50035)
	r.blamed("no choices array")
}

func TestCommandLimits(t *testing.T) {
	r := newRig(t, Config{})
	put := func(commands any) response { return r.call("PUT", "/applications/"+BotID+"/commands", commands) }
	command := func(name string) Command { return Command{Name: name, Description: "d"} }
	option := func(name string) Option { return Option{Type: StringOption, Name: name, Description: "d"} }
	with := func(options ...Option) response {
		return put([]Command{{Name: "c", Description: "d", Options: options}})
	}
	checkLimits(r, []limit{
		{"number of commands", 100, func(n int) response { return put(several(n, command)) }},
		{"not a valid name", 32, func(n int) response { return put([]Command{command(strings.Repeat("a", n))}) }},
		{"description of c", 100, func(n int) response { return put([]Command{{Name: "c", Description: long(n)}}) }},
		{"number of options", 25, func(n int) response { return with(several(n, option)...) }},
		{"is repeated", 1, func(n int) response { return with(several(n, func(string) Option { return option("a") })...) }},
		{"is repeated", 1, func(n int) response { return put(several(n, func(string) Command { return command("a") })) }},
		{"max_length", 6000, func(n int) response { o := option("a"); o.MaxLength = &n; return with(o) }},
		{"number of choices", 25, func(n int) response {
			o := option("a")
			o.Choices = several(n, func(name string) Choice { return Choice{name, name} })
			return with(o)
		}},
		{"whole command", 8000, func(n int) response {
			a, b := option("a"), option("b")
			a.Choices = several(25, func(string) Choice { return Choice{long(100), long(100)} })
			b.Choices = append(a.Choices[:14:14], Choice{long(100), long(n - 7906)})
			return with(a, b)
		}},
	})
	const sub, text = `"type":1,"name":"s","description":"d"`, `"type":3,"name":"t","description":"d"`
	for breach, options := range map[string]string{
		`"Big" is not a valid`:    `{"type":3,"name":"Big","description":"d"}`,
		`"a b" is not a valid`:    `{"type":3,"name":"a b","description":"d"}`,
		"description of a":        `{"type":3,"name":"a"}`,
		"follows an optional one": `{` + text + `},{"type":3,"name":"b","description":"d","required":true}`,
		"both choices and":        `{` + text + `,"autocomplete":true,"choices":[{"name":"a","value":"a"}]}`,
		"has no choices":          `{"type":5,"name":"a","description":"d","autocomplete":true}`,
		"s can't be nested in s":  `{` + sub + `,"options":[{` + sub + `}]}`,
		"t can't be nested in c":  `{` + sub + `},{` + text + `}`,
	} {
		put(json.RawMessage(`[{"name":"c","description":"d","options":[`+options+`]}]`)).is(400, 50035)
		r.blamed(breach)
	}
}
