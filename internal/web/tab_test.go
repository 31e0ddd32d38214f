package web

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/testing/testenv"
)

// startBrowser returns a headless Chromium that lasts as long as the test.
func startBrowser(t *testing.T) context.Context {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Program(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.WSURLReadTimeout(patience), chromedp.DisableGPU, chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // it will not start as root otherwise
	}
	allocator, release := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(release)
	browser, quit := chromedp.NewContext(allocator)
	t.Cleanup(quit)
	require.NoError(t, chromedp.Do(browser))
	return browser
}

// tab works the page as a person does, by mouse and keys.
type tab struct {
	t   *testing.T
	ctx context.Context
}

// openTab loads the page, and fails the test if it ever writes to the console.
func openTab(browser context.Context, t *testing.T, url string) tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser)
	require.NoError(t, chromedp.Do(ctx))
	var listener sync.WaitGroup
	messages := chromedp.Console(ctx)
	listener.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			t.Errorf("in the console: %s", message)
		}
	})
	t.Cleanup(listener.Wait)
	t.Cleanup(closeTab)
	b := tab{t, ctx}
	b.do(chromedp.Navigate(url))
	b.expect("#headline", "Your move")
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	require.NoError(b.t, chromedp.Do(ctx, steps...))
}

// await waits until a JavaScript expression is true.
func (b tab) await(condition string) {
	b.t.Helper()
	poll := chromedp.Poll[chromedp.Void](condition, chromedp.WithPollingInterval(20*time.Millisecond), chromedp.WithPollingTimeout(patience))
	if err := chromedp.Do(b.ctx, poll); err != nil {
		require.NoError(b.t, err, "waiting for %s, the page says: %s", condition, b.text("#prompt"))
	}
}

func textOf(selector string) string {
	return fmt.Sprintf(`(e => e?.matches("input, select") ? e.value : e?.textContent ?? "")(document.querySelector(%q))`, selector)
}

func (b tab) text(selector string) string {
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](textOf(selector)))
	assert.NoError(b.t, err)
	return text
}

// expect waits until an element's text or value contains want.
func (b tab) expect(selector, want string) {
	b.t.Helper()
	b.await(fmt.Sprintf("%s.includes(%q)", textOf(selector), want))
}

func (b tab) expectCount(selector string, want int) {
	b.t.Helper()
	b.await(fmt.Sprintf("document.querySelectorAll(%q).length === %d", selector, want))
}

func (b tab) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func place(name string) chromedp.CSS { return chromedp.CSS(fmt.Sprintf("[data-place=%q]", name)) }

// touch clicks on squares and slots.
func (b tab) touch(places string) {
	b.t.Helper()
	for name := range strings.FieldsSeq(places) {
		b.do(chromedp.Click(place(name)))
	}
}

// play clicks on places, and waits for the move that they should make.
func (b tab) play(places, san string) {
	b.t.Helper()
	b.touch(places)
	b.expectMove(san)
}

func (b tab) expectMove(san string) {
	b.t.Helper()
	b.await(fmt.Sprintf("%s === %q", textOf("#moves [aria-current]"), san))
}

// enter types over the text of a field, and presses Enter.
func (b tab) enter(selector, text string) {
	b.t.Helper()
	b.click(selector)
	b.do(chromedp.KeyEvent("a", chromedp.KeyModifiers(chromedp.ModifierCtrl)), chromedp.KeyEvent(text+kb.Enter))
}

// choose picks from a menu by typing the start of an entry.
func (b tab) choose(selector, entry string) {
	b.t.Helper()
	menu := chromedp.CSS(selector)
	b.do(chromedp.Focus(menu), chromedp.KeyEvent(entry), chromedp.Blur(menu))
}

func (b tab) setFEN(fen string) {
	b.t.Helper()
	b.enter("#fen", fen)
	b.await(fmt.Sprintf("document.getElementById('fen').defaultValue.startsWith(%q)", fen))
}
