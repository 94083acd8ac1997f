package page_test

import "github.com/jehu/jehu/bot/internal/harness/standin"

func labelledForm(b tab) {
	label := func(text, note string, c standin.Component) standin.Component {
		return standin.Component{Type: standin.Label, Label: text, Description: note, Component: &c}
	}
	terrains := []standin.MenuOption{{Label: "Open", Value: "o"}, {Label: "Cramped", Value: "c", Description: "alleys", Default: true}}
	fields := standin.Form{Rows: []standin.Component{
		label("Name", "On the card", standin.Component{Type: standin.TextInput, CustomID: "name", Style: 1, Value: "Canyon"}),
		label("Terrain", "", standin.Component{Type: standin.Menu, CustomID: "terrain", Options: terrains}),
		label("Rival", "", standin.Component{Type: standin.Menu, CustomID: "rival", Options: terrains[:1], Required: new(false)}),
		label("Attacks", "Guns are allowed", standin.Component{Type: standin.Checkbox, CustomID: "attacks"}),
		label("Hidden", "", standin.Component{Type: standin.Checkbox, CustomID: "hidden", Default: true}),
	}}.Fields()
	fill := func(want string, change func()) {
		b.t.Helper()
		b.eval(`import("/web/dialog.js").then(({fill}) => fill({title: "Settings", fields: %s}, (values) => window.sent = JSON.stringify(values), window.sent = ""))`, fields)
		b.see("dialog", "NameOn the card.*TerrainOpenCramped.*alleysRival optional.*AttacksGuns are allowed")
		b.fits()
		change()
		b.press("dialog button", "Submit")
		if got := b.wait(`!find("dialog") && sent`); got != want {
			b.t.Errorf("the form sent %s, want %s", got, want)
		}
	}
	fill(`{"name":"Canyon","terrain":"c","rival":"","attacks":"false","hidden":"true"}`, func() {})
	fill(`{"name":"Docks","terrain":"o","rival":"o","attacks":"true","hidden":"false"}`, func() {
		b.paste("dialog .field input", "Docks")
		b.eval(`document.querySelectorAll("dialog select").forEach((menu) => menu.value = "o")`)
		b.press("dialog label", "Attacks")
		b.press("dialog label", "Hidden")
	})
}

func commandMention(b tab) {
	b.see("article .text", "")
	b.eval(`import("/web/markdown.js").then(({markdown}) => {
		find("article .text").append(...markdown("Try </character show:12>."));
		find("a.command").click();
	})`)
	b.line("/character show ")
	b.see("#about b", "/character show")
}
