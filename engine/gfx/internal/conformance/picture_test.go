package conformance

import (
	"flag"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/mullion/mullion/engine/gfx/headless"
)

var pictureFolder = flag.String("pictures", "", "write each back end's picture to this folder")

// Rounding differs between renderers, and a pixel whose centre lies on an edge may go either way.
const (
	toleratedLevels = 5
	toleratedPixels = 30
)

func differingPixels(a, b image.Image) (count int) {
	if a.Bounds() != b.Bounds() {
		return a.Bounds().Dx() * a.Bounds().Dy()
	}
	apart := func(p, q uint32) bool { return (max(p, q)-min(p, q))>>8 > toleratedLevels }
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			r1, g1, b1, _ := a.At(x, y).RGBA()
			r2, g2, b2, _ := b.At(x, y).RGBA()
			if apart(r1, r2) || apart(g1, g2) || apart(b1, b2) {
				count++
			}
		}
	}
	return count
}

func save(t *testing.T, name string, picture image.Image) {
	if *pictureFolder == "" {
		return
	}
	file, err := os.Create(filepath.Join(*pictureFolder, name+".png"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := png.Encode(file, picture); err != nil {
		t.Fatal(err)
	}
}

// settled waits until the window shows what the software renderer paints at that size.
func (s *subject) settled(name string, width, height int) (picture image.Image) {
	s.t.Helper()
	window := headless.New(width, height)
	want := window.Capture(newCard(window).draw)
	save(s.t, "software", want)
	differing := 0
	defer func() {
		s.t.Logf("at %d by %d, %d pixels differ from the software renderer's", width, height, differing)
	}()
	s.Wait("the test card", func() bool {
		picture = s.Screenshot()
		save(s.t, name, picture)
		differing = differingPixels(picture, want)
		return differing <= toleratedPixels
	})
	return picture
}

func TestBackendsDrawTheSamePicture(t *testing.T) {
	pictures := map[string]image.Image{}
	for _, backend := range backends() {
		t.Run(backend.Name, func(t *testing.T) {
			s := open(t, backend)
			picture := s.settled(backend.Name, startWidth, startHeight)
			for name, other := range pictures {
				if n := differingPixels(picture, other); n > toleratedPixels {
					t.Errorf("%d pixels differ from %s's", n, name)
				}
			}
			pictures[backend.Name] = picture

			s.Resize(800, 600)
			s.settled(backend.Name, 800, 600)
		})
	}
}
