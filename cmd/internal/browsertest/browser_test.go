package browsertest

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/snapshot"
	"github.com/mullion/mullion/games/vitrail"
	"github.com/mullion/mullion/internal/testenv"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

const (
	down, up = input.DispatchKeyEventTypeKeyDown, input.DispatchKeyEventTypeKeyUp

	maxDownloadBytes = 8_000_000
	shortStage       = "version = 1\ntitle = \"Short\"\ntheme = \"orchard\"\nwave = [{ at = 1, enemy = \"moth\", count = 3, every = 8, y = 150 }]\n"
)

func TestABrowserJoinsADesktopPlayersRoomByLink(t *testing.T) {
	sh, dir := testenv.Checkout(t), t.TempDir()
	tab := openChromium(t)
	sh.Run("make", "web", "WEB="+dir)
	if size := len(sh.In(dir).Read("client.wasm.gz")); size >= maxDownloadBytes {
		t.Errorf("the client is %d bytes compressed", size)
	}
	sh.Run("go", "build", "-o", dir, "./cmd/mullion")
	address, serverHash := serveBrowsers(t, dir)

	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	ctx, desktop := t.Context(), must(client.New(client.Config{Game: vitrail.Game{}, Address: address}))
	defer desktop.Close()
	welcome := must(desktop.Connect(ctx).Wait())
	must(desktop.Guest(ctx, "Desktop").Wait())
	room := must(desktop.CreateRoom(ctx, lobby.RoomSettings{Name: "Shared", Private: true}).Wait())
	must(desktop.SetFile(ctx, engine.OptionStage, "short.toml", []byte(shortStage)).Wait())

	tab.do(chromedp.Navigate(welcome.Web+"?room="+room.Code+"&name=Browser"),
		chromedp.Evaluate[chromedp.Void](`addEventListener("mullion:finished", e => window.finalHash = e.detail.state_hash)`))
	var browserSeat engine.Input
	play := func(what string, done func() bool) {
		t.Helper()
		for last, deadline := time.Now(), time.Now().Add(2*time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("gave up waiting for %s", what)
			}
			room, _ = desktop.Room()
			if session := desktop.Session(); session != nil {
				session.Update(time.Since(last), []engine.Input{{}})
				browserSeat = ecs.Resource[engine.Frame](session.Feed().Confirmed()).Inputs[1]
			}
			last = time.Now()
		}
	}
	play("the browser to join", func() bool { return len(room.Members) == 2 })
	tab.frames(10)
	tab.key(down, "Enter")
	tab.frames(2)
	tab.key(up, "Enter")
	play("it to be ready", func() bool { return room.Members[1].Ready })
	must(desktop.Start(ctx).Wait())
	play("the match", func() bool { return browserSeat.Present })

	tab.frames(5)
	tab.key(down, "ArrowDown", "Space")
	play("its keys to reach the other player", func() bool { return browserSeat.Y > 0 && browserSeat.Buttons != 0 })
	tab.key(up, "ArrowDown")

	// A frozen tab is a hidden one at its worst: it runs neither frames nor timers.
	must(chromedp.Call(tab.ctx, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: page.SetWebLifecycleStateStateFrozen}))
	thaw := time.Now().Add(3 * time.Second)
	play("three seconds", func() bool { return time.Now().After(thaw) })
	must(chromedp.Call(tab.ctx, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: page.SetWebLifecycleStateStateActive}))
	must(chromedp.Call(tab.ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})) // shows it again
	tab.frames(5)
	tab.key(down, "ArrowUp")
	play("it to be in control again", func() bool { return browserSeat.Y < 0 })

	play("the end", func() bool { return desktop.Session().Over() && tab.text(`window.finalHash ?? ""`) != "" })
	desktopHash := fmt.Sprintf("%016x", must(snapshot.NewCodec(desktop.Session().Feed().Confirmed())).Hash())
	if want, got := <-serverHash, tab.text(`finalHash`); got != want || desktopHash != want {
		t.Errorf("the server ended on %s, the browser on %s, and the desktop on %s", want, got, desktopHash)
	}

	tab.do(chromedp.Navigate(welcome.Web))
	if stored := tab.text(`Object.values(localStorage).join()`); !strings.Contains(stored, "Browser") {
		t.Errorf("after a reload, the settings are %q", stored)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// serveBrowsers returns the lobby's address, and the hash that the log gives for the first match.
func serveBrowsers(t *testing.T, dir string) (address string, hash <-chan string) {
	server := exec.CommandContext(t.Context(), filepath.Join(dir, "mullion"), "serve", "--listen", "127.0.0.1:0", "--web", "127.0.0.1:0",
		"--web-files", dir, "--data", filepath.Join(dir, "data"), "--log-format", "json", "--json")
	output, log := must(server.StdoutPipe()), must(server.StderrPipe())
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	hashes := make(chan string, 1)
	go func() {
		defer close(hashes)
		for lines := bufio.NewScanner(log); lines.Scan(); {
			var logged struct {
				Hash string `json:"state_hash"`
			}
			if json.Unmarshal(lines.Bytes(), &logged) == nil && logged.Hash != "" {
				hashes <- logged.Hash
				_, _ = io.Copy(io.Discard, log)
			}
		}
	}()
	var ready struct{ Listening string }
	if err := json.NewDecoder(output).Decode(&ready); err != nil {
		t.Fatal(err)
	}
	return ready.Listening, hashes
}

type browserTab struct {
	t   *testing.T
	ctx context.Context
}

func openChromium(t *testing.T) browserTab {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testenv.Program(t, "chromium")), chromedp.WindowSize(640, 440),
		chromedp.WSURLReadTimeout(time.Minute), chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	limited, stop := context.WithTimeout(context.Background(), 8*time.Minute)
	allocator, stopBrowser := chromedp.NewExecAllocator(limited, options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(func() { closeTab(); stopBrowser(); stop() })
	return browserTab{t, ctx}
}

func (b browserTab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

func (b browserTab) text(expression string) string {
	return must(chromedp.Run(b.ctx, chromedp.Evaluate[string](expression)))
}

// frames waits until the page has drawn n more.
func (b browserTab) frames(n int) {
	b.t.Helper()
	b.do(chromedp.Evaluate[chromedp.Void](`window.drawn = 0`),
		chromedp.Poll[chromedp.Void](fmt.Sprint("++drawn > ", n), chromedp.WithPollingTimeout(time.Minute)))
}

func (b browserTab) key(kind input.DispatchKeyEventType, codes ...string) {
	for _, code := range codes {
		must(chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: code}))
	}
}
