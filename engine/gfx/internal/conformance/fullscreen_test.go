package conformance

import (
	"strings"
	"testing"

	"github.com/mullion/mullion/engine/input"
)

func TestBackendsReportFullScreenSetFromOutside(t *testing.T) {
	for _, backend := range backends() {
		t.Run(backend.Name, func(t *testing.T) {
			s := open(t, backend)
			manager := s.tool("openbox", "--sm-disable")
			if err := manager.Start(); err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = manager.Wait() })
			// The list has each window's size.
			listed := func(text string) func() bool {
				return func() bool {
					list, _ := s.tool("wmctrl", "-lG").Output()
					return strings.Contains(string(list), text)
				}
			}
			outside := func(change string, fullscreen bool) {
				t.Helper()
				s.after(func() { s.run("wmctrl", "-r", "Conformance", "-b", change+",fullscreen") }, printed(input.FullscreenEvent{Fullscreen: fullscreen}))
			}
			s.Wait("the window manager", listed("Conformance"))

			outside("add", true)
			s.order("fullscreen off")
			s.Wait("the game to undo it", listed(" 640  360 "))
			s.order("fullscreen on")
			s.Wait("the game's own full screen", listed(" 1920 1200 "))
			outside("remove", false)
			s.order("fullscreen on")
			s.Wait("the game to redo it", listed(" 1920 1200 "))
		})
	}
}
