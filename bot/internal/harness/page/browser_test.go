package page_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// To take the README's screenshot again, with an emoji font installed:
//
//	go test ./bot/internal/harness/page -run Browser/a_whole_race -retake
//	pngquant --force --strip --ext .png docs/try.png
var retake = flag.Bool("retake", false, "retake docs/try.png")

func TestInABrowser(t *testing.T) {
	browser := launch(t)
	desktop := chromedp.EmulateViewport(1280, 1033)
	phone := chromedp.EmulateViewport(375, 740, chromedp.EmulateMobile, chromedp.EmulateTouch)
	t.Run("a whole race", func(t *testing.T) { wholeRace(open(t, browser, desktop)) })
	t.Run("hostile text", func(t *testing.T) { hostileText(open(t, browser, phone)) })
	t.Run("commands and files", func(t *testing.T) { commandsAndFiles(open(t, browser, phone)) })
	t.Run("menus", func(t *testing.T) { menus(open(t, browser, phone)) })
	t.Run("markdown", func(t *testing.T) { markdown(open(t, browser, desktop)) })
	narrow := chromedp.EmulateViewport(320, 568, chromedp.EmulateMobile, chromedp.EmulateTouch)
	t.Run("threads", func(t *testing.T) { threads(open(t, browser, narrow)) })
	t.Run("a campaign", func(t *testing.T) { campaign(open(t, browser, narrow)) })
	t.Run("the starters", func(t *testing.T) { starters(open(t, browser, desktop)) })
	t.Run("a double tap seals nothing", func(t *testing.T) { doubleTap(open(t, browser, phone)) })
	t.Run("whoever is done is not awaited", func(t *testing.T) { doneIsDone(open(t, browser, phone)) })
	t.Run("captions follow the GMs", func(t *testing.T) { captions(open(t, browser, desktop)) })
	t.Run("a new panel takes the focus", func(t *testing.T) { panelFocus(open(t, browser, desktop)) })
	t.Run("320 pixels", func(t *testing.T) { narrowScreen(open(t, browser, narrow)) })
	t.Run("a reload", func(t *testing.T) { reload(open(t, browser, phone)) })
	t.Run("the story", func(t *testing.T) { story(open(t, browser, narrow)) })
	t.Run("an option's name in a narration", func(t *testing.T) { prose(open(t, browser, phone)) })
	t.Run("a form with menus and checkboxes", func(t *testing.T) { labelledForm(open(t, browser, narrow)) })
	t.Run("a command's mention", func(t *testing.T) { commandMention(open(t, browser, phone)) })
	t.Run("each person has a language", func(t *testing.T) { ownLanguages(open(t, browser, desktop)) })
	t.Run("badges in story play", func(t *testing.T) { badgesInStoryPlay(open(t, browser, desktop)) })
	t.Run("by keyboard alone", func(t *testing.T) { byKeyboardAlone(open(t, browser, desktop)) })
	sideways := chromedp.EmulateViewport(667, 320, chromedp.EmulateMobile, chromedp.EmulateTouch)
	t.Run("fingers upright", func(t *testing.T) { smallScreen(open(t, browser, narrow), 16) })
	t.Run("fingers sideways", func(t *testing.T) { smallScreen(open(t, browser, sideways), 16) })
	t.Run("fingers and large text", func(t *testing.T) { smallScreen(open(t, browser, phone), 32) })
}

func (b tab) awaits(names string) {
	b.t.Helper()
	b.wait(`[...document.querySelectorAll("#people button:has(.badge) b")].map((e) => e.textContent).join(" ") === %s`, names)
}

// wholeRace has Dom play by taps, Letty by command and Han by DM. Whatever the
// dice, a spend of 3 moves a racer, so six rounds finish the track.
func wholeRace(b tab) {
	b.awaits("Mia")
	b.press(".awaiting button", "^Start")
	b.awaits("Dom Letty Han")
	b.press("#turn button", "Play as Dom")
	for round := 1; ; round++ {
		narration := []string{"Cuts through the night market, scattering lanterns.", "Threads the gap between two buses, mirrors folded."}[round%2]
		card := b.wait(`find(".awaiting")?.id`)
		b.press(".awaiting button", "^Order")
		panel := fmt.Sprintf("[id='%s'] ~ .private", card)
		b.see(panel+" button", "^Narrate")
		if *retake && round == 3 {
			b.photograph("../../../../docs/try.png")
		}
		b.press(panel+" button", "^Narrate")
		b.paste("dialog :is(textarea, input)", narration)
		b.press("dialog button", "Submit")
		b.see(panel, narration)
		b.wait(`!find("dialog")`)
		b.press(panel+" button", `^3\b`)
		b.awaits("Letty Han")

		b.become("Letty")
		if b.eval(`find(%s)`, panel) != "" || round == 1 && b.eval(`find("body", %s)`, narration) != "" {
			b.t.Fatal("Letty sees Dom's sealed order")
		}
		b.send("/spend points:3 narration:Takes the storm drain, flat out.")
		b.awaits("Han")

		b.become("Han")
		b.press("#places button", "DMs")
		b.send("3")
		b.see("article:last-child .tag", "bot")

		b.become("Dom")
		reveal := fmt.Sprintf("[id='%s'] ~ article:not(.private)", card)
		b.see(reveal+" blockquote", narration)
		b.wait(`((image) => image?.naturalWidth && image.alt.includes("Dom"))(find(%s))`, reveal+" .picture img")
		if b.wait(`find(%s, "^(Order|Rematch)")?.textContent`, reveal+" button") == "Rematch" {
			return
		}
		if round == 6 {
			b.t.Fatal("the race has not ended")
		}
		b.awaits("Dom Letty Han")
	}
}

func hostileText(b tab) {
	const hostile = "<img src=x onerror=alert(1)><script>alert(2)</script> **a** _b_ `c` ||d|| [e](https://e.invalid) @everyone <t:0> &amp; \\"
	b.press("button", "^Start")
	b.awaits("Dom Letty Han")
	b.become("Dom")
	b.send("/spend 0 narration:" + hostile)
	b.see(".private .invocation code", regexp.QuoteMeta(hostile))
	b.become("Mia")
	b.send("/gm resolve")
	// Narration keeps its emphasis and its links, and nothing else.
	b.see("blockquote", regexp.QuoteMeta("<img src=x onerror=alert(1)><script>alert(2)</script> a b `c` d [e](")+".*e.invalid.*"+regexp.QuoteMeta(") @everyone <t:0> &amp; \\"))
	b.send("/" + hostile)
	b.see("#notice", "no command /<img")
	if b.eval(`find("body :is(script, img[src=x])")`) != "" {
		b.t.Error("typed text became an element")
	}
	if b.eval(`[find("html"), find("#scroller")].some((e) => e.scrollWidth > 375)`) != "" {
		b.t.Error("the page is wider than a phone")
	}
}

func commandsAndFiles(b tab) {
	b.become("Dom")
	b.keys("/char")
	b.see("#offers b", "/character give")
	b.keys("acter gi" + kb.Enter)
	b.line("/character give user:")
	b.keys(kb.ArrowDown + kb.ArrowDown + kb.Enter)
	b.line("/character give user:@Letty ")
	b.keys("char" + kb.Tab)
	b.see("#offers b", "^Dom") // from the bot
	b.do(chromedp.Tap(chromedp.ID("offer0")))
	b.line("/character give user:@Letty character:Dom ")

	b.become("Letty")
	b.line("")
	b.send("/character export")
	sheet := b.wait(`find("a.file[download$='.json']") && fetch(find("a.file[download$='.json']").href).then((r) => r.text())`)
	path := filepath.Join(b.t.TempDir(), "my sheet (1).json")
	if err := os.WriteFile(path, regexp.MustCompile("Letty").ReplaceAll([]byte(sheet), []byte("Gisele")), 0o600); err != nil {
		b.t.Fatal(err)
	}
	b.paste("#line", "/character import file:")
	b.press("#offers div", "Choose a file")
	b.do(chromedp.SetUploadFiles(chromedp.ID("file"), []string{path}))
	b.line("/character import file:my sheet (1).json ")
	b.keys(kb.Enter)
	b.see(".text", "Gisele")
}

func menus(b tab) {
	b.become("Dom")
	b.send("/noir condition name:Angry")
	b.see(".text", "Angry")
	b.send("/noir condition name:Tired")
	b.see(".text", "Tired")
	b.send("/check")
	b.press(".private .menu[title*=ondition]", "")
	b.press("dialog label", "Angry")
	b.press("dialog label", "Tired")
	b.press("dialog button", "Select")
	b.see(".menu", "Angry.*, .*Tired")

	b.become("Mia")
	b.press("button", "^Settings")
	b.press(".private .menu[title*=drenaline]", "")
	b.press("dialog button.option", "[Ss]etback")
	b.see(".menu", "[Ss]etback")
}

func markdown(b tab) {
	for text, want := range map[string]string{
		"# a\n## b\n### c\n#### d":             "<h3>a</h3><h4>b</h4><h5>c</h5>#### d",
		"-# a **b**\nc -# d":                   "<small>a <strong>b</strong></small>c -# d",
		"> a\n> *b*\nc\n>d":                    "<blockquote>a\n<em>b</em></blockquote>c\n&gt;d",
		">>> a\n# b":                           "<blockquote>a\n<h3>b</h3></blockquote>",
		"- a\n  - b\n- c\n\n2. d":              "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>\n<ol start=\"2\"><li>d</li></ol>",
		"```\n  **a** <b>\n```\n`\\*` ``a`b``": "<pre>  **a** &lt;b&gt;</pre><code>\\*</code> <code>a`b</code>",
		"***a*** __b__ _c_ ~~d~~":              "<strong><em>a</em></strong> <u>b</u> <em>c</em> <s>d</s>",
		"a_b_c 2 * 3 * 4 🎲":                    "a_b_c 2 * 3 * 4 🎲",
		"\\# **a\\*** \\\\ \\d\n1\\. b":        "# <strong>a*</strong> \\ \\d\n1. b",
		"<@1> \\<@1> <#2>":                     `<span class="mention">@Dom</span> &lt;@1&gt; <a href="#2" class="mention">#table</a>`,
		"</scene join:12> \\</a:1> </b>":       `<a href="#line" class="mention command">/scene join</a> &lt;/a:1&gt; &lt;/b&gt;`,
		"[a](javascript:alert(1))":             "[a](javascript:alert(1))",
	} {
		if got := b.render(text, "innerHTML"); got != want {
			b.t.Errorf("%q is drawn as %q, want %q", text, got, want)
		}
	}
	if got := b.render("<t:1000000000:D>, <t:1000000000:R>", "textContent"); !regexp.MustCompile(`^[^<]*2001[^<]*, [^<]*\d\d[^<]*$`).MatchString(got) {
		b.t.Errorf("timestamps are drawn as %q", got)
	}
}

func (b tab) render(text, property string) string {
	return b.eval(`import("/web/markdown.js").then(({markdown}) => {
		const box = document.createElement("div");
		box.append(...markdown(%s, {bot: {}, people: [{id: "1", name: "Dom"}], places: [{id: "2", name: "table"}]}));
		return box[%s];
	})`, text, property)
}
