package page_test

import (
	"encoding/json"
	"regexp"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// race starts the first race, and leaves the visitor as Dom.
func (b tab) race() {
	b.t.Helper()
	b.press(".awaiting button", "^Start")
	b.awaits("Dom Letty Han")
	b.become("Dom")
}

func (b tab) newThread(name string, private bool, guests ...string) {
	b.t.Helper()
	b.press("#places button", "New thread")
	b.paste("dialog .field input", name)
	if private {
		b.press("dialog label", "^Private")
	}
	for _, guest := range guests {
		b.press("dialog label", "^"+guest)
	}
	b.fits()
	b.press("dialog button", "Create")
	b.see("#places [aria-pressed=true]", name)
}

func (b tab) places(want string) {
	b.t.Helper()
	b.wait(`[...document.querySelectorAll("#channels button")].map((e) => e.textContent).join(", ") === %s`, want)
}

func threads(b tab) {
	b.press("#places button", "garage")
	b.newThread("Heat 1", false)
	b.send("/race name:Canyon")
	b.become("Dom")
	b.see("#places [aria-pressed=true]", "Heat 1")
	b.press("article button", "^Join")
	b.see(".text", "Canyon[^]*Dom")

	b.become("Mia")
	b.press("article button", "^Add rival")
	b.see(".text", "is in, and drives")
	b.press("article button", "^Start")
	b.awaits("Dom")

	b.become("Dom")
	b.press("#places button", "table")
	b.see(".text", "Midnight Run")
	b.press("#places button", "DMs")
	b.send("1")
	b.press("a.mention", "Heat 1")
	b.see("#places [aria-pressed=true]", "Heat 1")
	b.wait(`find(".text", "Canyon") && !find(".text", "Midnight Run")`)

	b.newThread("The den", true, "Letty")
	b.send("/race name:Secret Run")
	b.see(".text", "Secret Run")
	b.become("Han")
	b.see("#places [aria-pressed=true]", "table")
	b.places("# table, # garage, ↳ Heat 1")
	b.become("Letty")
	b.press("#places button", "The den")
	b.press("#places button", "Invite")
	b.fits()
	b.press("dialog label", "Han")
	b.press("dialog button", "Invite")
	b.wait(`!find("dialog")`)
	b.become("Han")
	b.see(".text", "Secret Run")
	b.places("# table, # garage, ↳ Heat 1, 🔒 The den")
}

// point waits for a button to be there, and returns its middle.
func (b tab) point(selector, text string) (x, y float64) {
	b.t.Helper()
	var box struct{ X, Y, Width, Height float64 }
	if err := json.Unmarshal([]byte(b.wait(`((e) => e && JSON.stringify(e.getBoundingClientRect()))(find(%s, %s))`, selector, text)), &box); err != nil {
		b.t.Fatal(err)
	}
	return box.X + box.Width/2, box.Y + box.Height/2
}

// doubleTap stops the page's clock, so that a slow machine's two taps are as
// close as a finger's.
func doubleTap(b tab) {
	b.race()
	b.eval(`(window.now = 1e6, performance.now = () => window.now, window.sent = 0, ((send) => window.fetch = (path, options) => (sent += path.includes("/act?"), send(path, options)))(fetch))`)
	x, y := b.point(".awaiting button", "^Order")
	b.do(chromedp.MouseClickXY(x, y))
	b.see(".private button", `^3\b`)
	// Wherever the panel puts it, a spend is brought under the finger.
	spendX, spendY := b.point(".private button", `^3\b`)
	b.eval(`find(".private button", "^3\\b").style.cssText = "position: relative; z-index: 1; translate: " + %s + "px " + %s + "px"`, x-spendX, y-spendY)
	b.eval("now += 200")
	b.do(chromedp.MouseClickXY(x, y))
	if sent := b.eval("sent"); sent != "1" {
		b.t.Fatalf("a double tap sent %s actions", sent)
	}
	b.eval("now += 1000")
	b.do(chromedp.MouseClickXY(x, y))
	b.awaits("Letty Han")
}

// doneIsDone crashes Dom with doubles in hand, so that the newest message asks
// for his last calls. More than six adrenaline dice always hold a double.
func doneIsDone(b tab) {
	for _, driver := range []string{"Dom", "Letty"} {
		b.slash("mia", "", "/character edit skill:6 character:"+driver)
	}
	b.send("/scene settings adrenaline:crash saves:gm")
	b.see(".text", "[Aa]drenaline")
	b.race()
	b.become("Letty")
	b.send("/adrenaline call target:Dom")
	b.become("Mia")
	b.see("article button", "^Rule")
	b.send("/gm rule ruling:fail")
	b.become("Dom")
	b.see("#turn", "^Your move, Dom")
	b.press("article:last-child button", "^Done")
	b.awaits("Letty Han")
	b.see("#turn", "^Waiting for Letty and Han")
}

func captions(b tab) {
	const gms = `[...document.querySelectorAll("#people .who")].filter((e) => e.lastChild.textContent === "GM").map((e) => e.firstChild.textContent).join(" ") === %s`
	b.wait(gms, "Mia")
	b.send("/gm claim")
	b.see(".text", "Mia.*GM")
	b.send("/gm add user:@Dom")
	b.wait(gms, "Mia Dom")
	b.send("/gm remove user:@Mia")
	b.wait(gms, "Dom")
	b.awaits("Dom")
}

func panelFocus(b tab) {
	b.race()
	b.wait(`((e) => e && (e.focus(), true))(find(".awaiting button", "^Order"))`)
	b.do(chromedp.KeyEvent(kb.Enter))
	b.see(".private:focus", "Narrate")
	b.do(chromedp.KeyEvent(kb.Tab))
	b.see(".private button:focus", "")

	// Someone who has begun to type keeps the keyboard.
	b.paste("#line", "/he")
	b.press(".awaiting button", "^Order")
	b.see(".private ~ .private button", "Narrate")
	b.see("#line:focus", "")
}

// fits fails if anything sticks out of the screen, or out of a button.
func (b tab) fits() {
	b.t.Helper()
	if out := b.eval(`[...document.querySelectorAll("html, #scroller, #people, #people button, #beside, footer, dialog, .fields, article button")]
		.filter((e) => e.scrollWidth > e.clientWidth + 1 || e.getBoundingClientRect().right > 320.5).map((e) => e.outerHTML.slice(0, 70)).join("\n")`); out != "" {
		b.t.Errorf("too wide for 320 pixels:\n%s", out)
	}
}

func narrowScreen(b tab) {
	b.fits()
	b.race()
	b.press(".awaiting button", "^Order")
	b.press(".private button", "^Narrate")
	b.see("dialog", "")
	b.fits()
	b.press("dialog button", "Cancel")
	b.become("Mia")
	b.send("/gm resolve")
	b.wait(`find(".picture img")?.naturalWidth`)
	b.keys("/")
	b.see("#offers b", "/race")
	b.fits()
}

func reload(b tab) {
	b.press("#places button", "garage")
	b.send("/check action:2 to:me for:the first")
	b.see(".private", "the first")
	b.press(".private button", "Dismiss")
	b.send("/check action:2 to:me for:the second")
	b.see(".private", "the second")
	b.do(chromedp.Reload())
	b.see(".private", "the second")
	if b.eval(`find(".private", "the first")`) != "" {
		b.t.Error("what was dismissed has come back")
	}
}

func prose(b tab) {
	b.race()
	for _, c := range []struct{ typed, order, narration string }{
		{"/spend 2 narration:His signature move: dash past the bus", "2", "His signature move: dash past the bus"},
		{"/spend narration:One move: swerve points: 1", "1", "One move: swerve"},
		{"/spend 3 narration:A bold move: left move:swerve", "3.*Swerve", "A bold move: left"},
	} {
		b.send(c.typed)
		b.see(".private:last-child blockquote", "^"+regexp.QuoteMeta(c.narration)+"$")
		b.see(".private:last-child .text", c.order)
	}
}
