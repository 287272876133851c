//go:build linux

package browsertest

import (
	"archive/zip"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/mullion/mullion/internal/testenv"
)

func TestAPackedPagePlaysFromAStaticHostOnTheGamesServer(t *testing.T) {
	site := t.TempDir()
	static := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".gz") { // as some hosts do
			w.Header().Set("Content-Encoding", "gzip")
		}
		http.FileServer(http.Dir(site)).ServeHTTP(w, r)
	}))
	defer static.Close()
	s := serve(t, probeClient, "--web-origins", static.URL)
	testenv.Checkout(t).Run(filepath.Join(built, "mullion"), "pack", probeClient, "--platforms", "web", "--out", site)
	archive := must(zip.OpenReader(filepath.Join(site, "probe-web.zip")))
	defer archive.Close()
	if err := os.CopyFS(filepath.Join(site, "game"), archive); err != nil {
		t.Fatal(err)
	}

	b := openChromium(t)
	d, code := s.host(quietStage(900))
	p := b.visit(static.URL+"/game/?room="+code+"&name=Ada", "window.defaultServer = "+strconv.Quote(s.page))
	p.takeKeyboard()
	// The client's own icon, of 256 pixels, takes the place of the page's. Those two bytes of a PNG hold its width.
	p.expect(`escape(atob(document.querySelector("link[rel=icon]").href.split(",")[1]).slice(18, 20))`, "%01%00")
	p.press("Ready")
	p.until("Ada to be ready", func() bool { return len(d.members()) == 2 && d.members()[1].Ready })
	ada := d.members()[1].ID
	p.reload("F5")
	p.see("Friends join")
	if members := d.members(); len(members) != 2 || members[1].ID != ada {
		t.Errorf("after a reload the room has %+v", members)
	}

	p.key("Escape")
	p.see("The others can play on")
	p.press("Leave", "Disconnect", "Back", "Play online")
	p.see("Other server")
	b.checkConsole()
}
