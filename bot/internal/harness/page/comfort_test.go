package page_test

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	devtools "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/jehu/jehu/bot/internal/text/lang"
)

var screenshots = flag.String("screenshots", "", "a folder in which to save the page on each small screen")

func TestThePageAndTheCatalogueAgree(t *testing.T) {
	scripts, _ := filepath.Glob("web/*.js")
	code, _ := filepath.Glob("*.go")
	key := regexp.MustCompile(`(?:\bsay\(|data-say=|data-label=|dataset\.say = )"(\w+)"|refuse\("page\.(\w+)"`)
	unused, all := lang.English.Section("page"), lang.English.Section("page")
	for _, path := range append(append(scripts, code...), "web/index.html") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range key.FindAllStringSubmatch(string(text), -1) {
			delete(unused, m[1]+m[2])
			if all[m[1]+m[2]] == "" {
				t.Errorf("%s: the catalogue has no page.%s", path, m[1]+m[2])
			}
		}
	}
	for name := range unused {
		t.Errorf("nothing says page.%s", name)
	}
}

// browseIn reloads the page in a browser of another language and size of text.
func (b tab) browseIn(language string, textSize int64) {
	b.t.Helper()
	set := func(language string, textSize int64) chromedp.Action[chromedp.Void] {
		return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
			if _, err := chromedp.Call(ctx, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: "test", AcceptLanguage: language}); err != nil {
				return err
			}
			_, err := chromedp.Call(ctx, devtools.SetFontSizes, devtools.SetFontSizesParams{FontSizes: &devtools.FontSizes{Standard: textSize}})
			return err
		})
	}
	b.t.Cleanup(func() { b.do(set("en-US", 16)) })
	b.do(set(language, textSize), chromedp.Navigate(b.url+"/?key="+b.key))
	b.see(".awaiting", "")
}

func ownLanguages(b tab) {
	b.browseIn("de,fr-CA", 16)
	b.see("#turn", "À toi, Mia")
	b.wait(`document.documentElement.lang === "fr" && document.title === "Essayer Jehu"`)
	b.keys("/tur")
	b.see("#offers div", "Passer la main")
	b.paste("#line", "/table list")
	b.press("#composer button", "Envoyer")
	b.see(".private", "Visible de Mia seulement[^]*Tes tables")

	b.become("Dom")
	b.press("#language", "FR")
	b.press("dialog button", "^Portugu")
	b.see("#turn", "Esperando Mia")
	b.paste("#line", "/table list")
	b.press("#composer button", "Enviar")
	b.see(".private", "Suas mesas")
	b.become("Mia")
	b.see("#turn", "À toi, Mia")
}

func badgesInStoryPlay(b tab) {
	b.press("#channels button", "garage")
	b.awaits("")
	b.slash("mia", b.eval(`find("#channels [aria-pressed=true]").value`), "/gm claim")
	b.send("/turn to:@Dom @Han")
	b.awaits("Dom Han")
	b.become("Han")
	b.press(".awaiting button", "^Done")
	b.awaits("Dom")
	b.become("Dom")
	b.send("/noir create")
	b.paste("dialog .field input[maxlength='64']", "Marlowe")
	b.press("dialog button", "Submit")
	b.wait(`!find("dialog")`)
	b.press(".awaiting button", "^Done")
	b.awaits("Mia")
	b.become("Mia")
	b.press(".awaiting button", "^Done")
	b.awaits("")

	b.send("/noir initiative")
	b.awaits("Dom")
	b.become("Dom")
	b.press(".awaiting button", "^Fight")
	b.awaits("Mia")
	b.become("Mia")
	b.press(".awaiting button", "^End")
	b.awaits("")

	for _, wound := range []string{"lip", "hand", "rib", "knee"} {
		b.send("/noir injury character:Marlowe severity:light description:" + wound)
		b.see("article:not(.private) .text", wound)
	}
	b.awaits("Dom")
	b.become("Dom")
	b.see(".awaiting", "knee")
}

// byKeyboardAlone plays from the lobby to a sealed order, and on to the next player.
func byKeyboardAlone(b tab) {
	enterOn := func(selector, text string) {
		b.t.Helper()
		b.see(selector+":focus", text)
		b.do(chromedp.KeyEvent(kb.Enter))
	}
	b.do(chromedp.KeyEvent(kb.Tab))
	b.press("#turn button", "marked message")
	enterOn("button", "^Start")
	enterOn("#turn button", "Play as Dom")
	enterOn(".awaiting button", "^Order")
	b.see(".private:focus", "Narrate")
	b.wait(`((e) => e && (e.focus(), true))(find(".private button", "^3\\b"))`)
	enterOn(".private button", "^3")
	enterOn("#turn button", "Play as Letty")
	b.see(".awaiting button:focus", "^Order")
}

// smallScreen checks a race in French, whose words are the longest.
func smallScreen(b tab, textSize int64) {
	b.browseIn("fr", textSize)
	b.press(".awaiting button", "^Start")
	b.awaits("Dom Letty Han")
	b.suitsFingers("lobby")
	b.become("Dom")
	b.press(".awaiting button", "^Order")
	b.see(".private button", "^3")
	b.suitsFingers("panel")
	b.press("#places button", "Nouveau fil")
	b.see("dialog", "")
	b.suitsFingers("dialog")
}

func (b tab) suitsFingers(step string) {
	b.t.Helper()
	if *screenshots != "" {
		b.photograph(filepath.Join(*screenshots, strings.ReplaceAll(b.t.Name(), "/", "-")+"-"+step+".png"))
	}
	faults := b.eval(`[
		...[...document.querySelectorAll("button, #line, .option, .field input")].filter((e) => {
			const {width, height} = e.getBoundingClientRect();
			return width > 0 && Math.min(width, height) < 43.5;
		}).map((e) => "too small: " + e.outerHTML),
		...[...document.querySelectorAll("html, #scroller, #people, #people button, footer, #turn, dialog, article button")]
			.filter((e) => e.scrollWidth > e.clientWidth + 1 || e.getBoundingClientRect().right > screen.width + .5).map((e) => "too wide: " + e.outerHTML),
		find("#scroller").clientHeight < screen.height / 2 && "the messages have under half the screen",
		find("footer").getBoundingClientRect().bottom > screen.height + .5 && "the composer is off the screen",
	].filter(Boolean).map((fault) => fault.slice(0, 90)).join("\n")`)
	if faults != "" {
		b.t.Errorf("at the %s:\n%s", step, faults)
	}
}
