package page_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience is for one step, on a machine that is very busy.
const patience = 90 * time.Second

// tab is the page, open in a headless browser. Each of its steps waits for
// what it needs, and ends the test if that never comes.
type tab struct {
	site
	ctx context.Context
}

func findBrowser(t *testing.T) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") == "true" {
		t.Fatal("there is no Chromium on PATH, and CI must run this test")
	}
	t.Skip("there is no Chromium on PATH")
	return ""
}

// launch starts a browser. chromedp drops its sandbox for root alone.
func launch(t *testing.T) context.Context {
	ctx, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findBrowser(t)), chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience), chromedp.Flag("lang", "en-US"),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("force-dark-mode", true))...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("starting the browser: %v", err)
	}
	return ctx
}

// open shows a fresh "jehu try". The test fails if the page throws, or breaks
// its Content-Security-Policy.
func open(t *testing.T, browser context.Context, screen chromedp.Action[chromedp.Void]) tab {
	b := tab{tryOn(t, filepath.Join(t.TempDir(), "game.db")), browser} // a kept game, whose link has a key
	listening, stop := context.WithCancel(browser)
	console, heard := chromedp.Console(listening), make(chan struct{})
	go func() {
		defer close(heard)
		for m, err := range console {
			if err == nil && (m.IsException() || m.Source == "security") {
				t.Errorf("the page logged: %s", m)
			}
		}
	}()
	t.Cleanup(func() {
		b.do(chromedp.Navigate("about:blank"))
		stop()
		<-heard
	})
	b.do(screen, chromedp.Navigate(b.url+"/?key="+b.key))
	b.see("#turn", "Your move, Mia")
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// eval runs JavaScript, in which each %s is an argument, and find(selector,
// regexp) is the last such element whose text matches.
func (b tab) eval(script string, args ...any) string {
	b.t.Helper()
	quoted := make([]any, len(args))
	for i, arg := range args {
		data, _ := json.Marshal(arg) // They are all plain data.
		quoted[i] = data
	}
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, chromedp.Evaluate[string](`(async () => {
		const find = (selector, text = "") => [...document.querySelectorAll(selector)].findLast((e) => new RegExp(text).test(e.textContent));
		return String(await (`+fmt.Sprintf(script, quoted...)+`) || "");
	})()`, chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatalf("%s %q: %v", script, args, err)
	}
	return result
}

// wait repeats eval until its result is true, and returns it.
func (b tab) wait(script string, args ...any) string {
	b.t.Helper()
	for end := time.Now().Add(patience); time.Now().Before(end); time.Sleep(15 * time.Millisecond) {
		if result := b.eval(script, args...); result != "" {
			return result
		}
	}
	b.t.Fatalf("never true: %s %q\n%s", script, args, b.eval("document.body.innerText"))
	return ""
}

func (b tab) see(selector, text string) {
	b.t.Helper()
	b.wait("find(%s, %s)", selector, text)
}

// press finds and clicks in one step, since an edit may replace a button at any time.
func (b tab) press(selector, text string) {
	b.t.Helper()
	b.wait("((e) => e && !e.ariaBusy && (e.click(), true))(find(%s, %s))", selector, text)
}

func (b tab) become(name string) {
	b.t.Helper()
	b.press("#people button", name)
	b.see("article", "")
}

// keys types into the composer, and line waits for what it then holds.
func (b tab) keys(keys string) {
	b.t.Helper()
	b.do(chromedp.SendKeys(chromedp.ID("line"), keys))
}

func (b tab) line(want string) {
	b.t.Helper()
	b.wait(`find("#line").value === %s`, want)
}

// paste is quicker than keys, for long text.
func (b tab) paste(selector, text string) {
	b.t.Helper()
	b.wait(`((e) => e && (e.focus(), e.select(), document.execCommand("insertText", false, %[2]s)))(find(%[1]s))`, selector, text)
}

func (b tab) send(text string) {
	b.t.Helper()
	b.paste("#line", text)
	b.press("#composer button", "Send")
}

// photograph saves the screen once its pictures have loaded.
func (b tab) photograph(path string) {
	b.t.Helper()
	b.wait("[...document.images].every((image) => image.complete)")
	data, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(path, data, 0o644)
	}
	if err != nil {
		b.t.Fatal(err)
	}
}
