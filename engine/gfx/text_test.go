package gfx_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/internal/pixelfont"
	"github.com/mullion/mullion/internal/private/hook"
	"github.com/mullion/mullion/internal/testenv"
)

const (
	arabic   = "truetype/noto/NotoSansArabic-Regular.ttf"
	hindi    = "truetype/noto/NotoSansDevanagari-Regular.ttf"
	latin    = "truetype/noto/NotoSans-Regular.ttf"
	japanese = "opentype/noto/NotoSansCJK-Regular.ttc"
)

// slate is a canvas with a pixel to a unit, whose pictures show its top left corner.
type slate struct {
	*gfx.Canvas
	window *headless.Window
	style  gfx.TextStyle
}

func newSlate(t testing.TB, fonts ...string) *slate {
	s := &slate{window: headless.New(700, 240), style: gfx.TextStyle{Size: 64, Color: gfx.White()}}
	s.Canvas = gfx.NewCanvas(s.window)
	for _, name := range fonts {
		if _, err := s.AddFont(testenv.Font(t, name)); err != nil {
			t.Fatal(err)
		}
	}
	s.begin()
	return s
}

func (s *slate) begin() {
	s.Begin()
	s.Fit(gfx.Resolution{Width: s.window.Width, Height: s.window.Height})
}

func (s *slate) paint(draw func()) *image.RGBA {
	return s.window.Capture(func() {
		s.begin()
		draw()
		s.Flush()
	})
}

func (s *slate) write(text string) *image.RGBA {
	return s.paint(func() { s.Text(text, 20, 120, s.style) })
}

// leftToRight returns the clusters of text as they stand on the screen.
func (s *slate) leftToRight(text string) string {
	clusters := s.TextClusters(nil, text, s.style)
	slices.SortStableFunc(clusters, func(a, b gfx.Cluster) int { return int(a.X - b.X) })
	var shown string
	for _, c := range clusters {
		shown += strings.Trim(text[c.Start:c.End], "\u202e\u200f\u2067\u2068\u2069")
	}
	return shown
}

func (s *slate) wrap(text string, width float32) string {
	var lines []string
	for text != "" {
		var line string
		line, text = s.WrapText(text, width, s.style)
		lines = append(lines, line)
	}
	return strings.Join(lines, "|")
}

func TestNamesLookAsHarfBuzzDrawsThem(t *testing.T) {
	viewer, s := testenv.Program(t, "hb-view"), newSlate(t, arabic, hindi, japanese)
	for name, font := range map[string]string{
		"عبدالله": arabic, "مُحَمَّد": arabic, "السلام": arabic, "क्षत्रिय": hindi, "कीर्ति": hindi, "श्रीकृष्ण": hindi, "山田さくらか\u3099": japanese,
	} {
		view := exec.Command(viewer, "--font-size=64", "--background=000000", "--foreground=ffffff", "--output-format=png", "--text-file=-", "/usr/share/fonts/"+font)
		view.Stdin = strings.NewReader(name)
		file, err := view.Output()
		if err != nil {
			t.Fatal(err)
		}
		theirs, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		if share := testenv.InkDifference(s.write(name), theirs); share > 0.02 {
			t.Errorf("%s: %.0f%% of the ink is elsewhere", name, 100*share)
		}
		if size := s.TextClusters(nil, name, s.style)[0].End; testenv.InkDifference(s.write(name[size:]+name[:size]), theirs) < 0.1 {
			t.Errorf("%s looks the same with its first letter last", name)
		}
	}
}

func TestTextRunsInItsDirection(t *testing.T) {
	s := newSlate(t)
	// Capitals stand for Hebrew letters, so that this table can be read.
	hebrew := func(text string) string {
		return strings.Map(func(char rune) rune {
			if 'A' <= char && char <= 'Z' {
				return 'א' + char - 'A'
			}
			return char
		}, text)
	}
	for text, want := range map[string]string{
		"ABC DEF":         "FED CBA",
		"ABC 120 DEF!":    "!FED 120 CBA",
		"ABC bob DEF":     "FED bob CBA",
		"AB CD EF bob":    "bob FE DC BA",
		"ABC wins":        "CBA wins",
		"see ABC 1.5 now": "see 1.5 CBA now",
		"\u2068ABC\u2069 120 beat \u2068DE\u2069: 3": "CBA 120 beat ED: 3",
		"bob\u202e joined, 12 - 3":                   "bob joined, 12 - 3",
		"bob\u200f 12 - 3 to ABC":                    "bob 12 - 3 to CBA",
		"bob\u2067 beat ABC, 12!":                    "bob beat 12 ,CBA!",
	} {
		if got := s.leftToRight(hebrew(text)); got != hebrew(want) {
			t.Errorf("%+q stands as %+q, want %+q", text, got, hebrew(want))
		}
	}
}

func TestATowerOfMarksStaysInItsLine(t *testing.T) {
	s := newSlate(t, latin, arabic, "truetype/noto/NotoSansThai-Regular.ttf")
	for _, parts := range [][2]string{{"Z", "\u0301\u0316"}, {"Z", "\u0308\u200d"}, {"Z", "\u0302\u034f"}, {"ก", "\u0e47"}, {"ب", "\u064e\u0651"}} {
		_, box := ink(s.write(parts[0] + strings.Repeat(parts[1], 100)))
		if _, bare := ink(s.write(parts[0])); box == bare || box.Min.Y < 120-58 || box.Max.Y > 120+58 {
			t.Errorf("%+q covers %v, and its letter %v", parts, box, bare)
		}
	}
}

func TestLinesEndWhereTheScriptAllows(t *testing.T) {
	s := newSlate(t, japanese, hindi)
	for text, want := range map[string]string{
		"今日は、晴れです。また「明日」": "今日は、|晴れで|す。また|「明日」",
		"勝者はAlexです\n以上":   "勝者は|Alexで|す|以上",
	} {
		if got := s.wrap(text, 4*64); got != want {
			t.Errorf("wrapped as %s, want %s", got, want)
		}
	}
	if got := s.wrap("किताबें", 1); got != "कि|ता|बें" {
		t.Errorf("with no room, wrapped as %s", got)
	}
	long := strings.Repeat("あ", 12000)
	if got := s.wrap(long, 10*64); got+"|" != strings.Repeat(long[:30]+"|", 1200) {
		t.Error("a text longer than a line's limit was not wrapped evenly")
	}
	s.style.MaxWidth = s.TextWidth("किता…", s.style) + 2
	cut := s.write("किताबेंकिताबें")
	if !slices.Equal(cut.Pix, s.write("किता…").Pix) {
		t.Error("a long line was not cut between clusters")
	}
}

func TestAnyTextHasClustersThatCoverItAndKeepsToItsWidth(t *testing.T) {
	s, random := newSlate(t, arabic, hindi), rand.New(rand.NewPCG(1, 2))
	pieces := append(strings.Split("aé 19٣(.)\n\x00لامَक्षि山😀\u200d\u0301\u202e\u2067\u2068\u2069\u0600\u20e3\u2029", ""), "\xff", "\xe0\xa4")
	for range 1500 {
		text := "x"
		for range random.IntN(14) {
			piece := pieces[random.IntN(len(pieces))]
			text = [...]string{text + piece, piece + text}[random.IntN(2)]
		}
		style, end, width := gfx.TextStyle{Size: 20, Spacing: 1}, 0, float32(0)
		for _, c := range s.TextClusters(nil, text, style) {
			if c.Start != end || c.End <= c.Start {
				t.Fatalf("%+q has a cluster from %d to %d after %d", text, c.Start, c.End, end)
			}
			end, width = c.End, width+c.Width
		}
		if whole := s.TextWidth(text, style); end != len(text) || math.Abs(float64(width-whole)) > 0.01 {
			t.Fatalf("the clusters of %+q end at byte %d and %v, and the text at %v", text, end, width, whole)
		}
		style.MaxWidth = 22 + 60*random.Float32()
		if width := s.Text(text, 0, 0, style); width > style.MaxWidth+0.5 {
			t.Fatalf("%+q took %v of %v", text, width, style.MaxWidth)
		}
		if _, rest := s.WrapText(text, style.MaxWidth, style); len(rest) >= len(text) {
			t.Fatalf("wrapping %+q makes no progress", text)
		}
	}
}

func TestAChangingScoreIsRightAndAllocatesNothing(t *testing.T) {
	s, score := newSlate(t, arabic, hindi), 1000
	var clusters []gfx.Cluster
	frame := func() {
		s.begin()
		for _, label := range [...]string{"Score ", "النتيجة ", "अंक", "点 "} {
			var buffer [32]byte
			text := string(strconv.AppendInt(append(buffer[:0], label...), int64(score), 10))
			s.Text(text, 0, 0, s.style)
			s.Text(text, 0, 0, gfx.TextStyle{Size: 64, MaxWidth: 150})
			s.TextIn(text, gfx.Rect{W: 200, H: 200}, s.style)
			clusters = s.TextClusters(clusters[:0], text, s.style)
		}
		s.Flush()
		score++
	}
	for range 20 {
		frame()
	}
	if allocs := testing.AllocsPerRun(1, func() {
		for range 30 {
			frame()
		}
	}); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
	for _, text := range [][2]string{{"अंक 0000", "अंक 1937"}, {"٠٠ نقطة", "٤٧ نقطة"}, {"0\u0651 ب", "7\u0651 ب"}} {
		before := s.write(text[0])
		if after := s.write(text[1]); slices.Equal(after.Pix, before.Pix) || !slices.Equal(after.Pix, newSlate(t, arabic, hindi).write(text[1]).Pix) {
			t.Errorf("%s was drawn with the digits of %s", text[1], text[0])
		}
	}
}

func TestAHeadlessWindowUsesTheSystemsFontsOnlyIfAsked(t *testing.T) {
	given, plain, asked := newSlate(t, hindi), newSlate(t), newSlate(t)
	asked.window.SystemFonts = true
	asked.Canvas = gfx.NewCanvas(asked.window)
	if !slices.Equal(plain.write("山").Pix, plain.write("क").Pix) {
		t.Error("two missing characters are not the same box")
	}
	if !slices.Equal(asked.write("Hi प्रिया").Pix, given.write("Hi प्रिया").Pix) {
		t.Error("the system's font was not used")
	}
}

func TestAPixelFontIsCrispInAnyWindow(t *testing.T) {
	for _, height := range []int{180, 333, 720, 1080} {
		for _, zoom := range []float32{1, 3} {
			var width float32
			img := picture(height*16/9, height, func(c *gfx.Canvas) {
				font, _ := c.AddFontWith(pixelfont.TTF(), gfx.FontOptions{Pixels: pixelfont.Pixels})
				c.Scale(zoom, zoom)
				width = zoom * c.PixelsPerUnit() * c.Text("HHH", 100.3, 100.7, gfx.TextStyle{Font: font, Size: 50, Color: gfx.White()})
			})
			// An H has 19 pixels, and is 7 wide in a cell of 8.
			area, box := ink(img)
			dot := box.Dy() / 7
			if dot == 0 || area != float64(3*19*dot*dot) || box.Size() != image.Pt(23*dot, 7*dot) || math.Round(float64(width)) != float64(24*dot) {
				t.Errorf("at %dp and a zoom of %v, three letters cover %v pixels of %v, and are said to be %v wide", height, zoom, area, box, width)
			}
		}
	}
}

func TestTextInAnAreaWrapsThenShrinksThenIsCut(t *testing.T) {
	s := newSlate(t)
	draw := func(text string, width, height float32) image.Rectangle {
		area := image.Rect(20, 20, 20+int(width), 20+int(height))
		_, box := ink(s.paint(func() { s.TextIn(text, gfx.Rect{X: 20, Y: 20, W: width, H: height}, s.style) }))
		if !box.In(area) {
			t.Errorf("%s covers %v of %v", text, box, area)
		}
		return box
	}
	whole, wrapped, shrunk := draw("HOME TEAM", 600, 200), draw("HOME TEAM", 200, 200), draw("HOME TEAM", 200, 60)
	if spaced := draw("HOME TEAM ", s.TextWidth("HOME TEAM", s.style), 200); spaced != whole {
		t.Errorf("a space at the end made %v of %v", spaced, whole)
	}
	cut := draw("HOME TEAM HOME TEAM", 90, 24)
	if whole.Dy() < 45 || wrapped.Dy() < 90 || shrunk.Dy() > 30 || shrunk.Dx() < 180 || cut.Dy() < 13 {
		t.Errorf("whole %v, wrapped %v, shrunk %v, cut %v", whole.Size(), wrapped.Size(), shrunk.Size(), cut.Size())
	}
}

func TestTextThatHasRoomToWrapKeepsItsSize(t *testing.T) {
	s := newSlate(t)
	var width float32
	s.paint(func() { width = s.TextIn("HOME HOME", gfx.Rect{W: 240, H: 220}, s.style) })
	if want := s.TextWidth("HOME", s.style); width != want {
		t.Errorf("a wrapped word is %g wide, and %g alone", width, want)
	}
}

func TestTextUnderAZoomIsAsSharpAsLargeText(t *testing.T) {
	s := newSlate(t)
	want := s.write("Ada")
	for _, zoom := range []float32{2, 4, 8} {
		got := s.paint(func() {
			s.Scale(zoom, zoom)
			s.Text("Ada", 20/zoom, 120/zoom, gfx.TextStyle{Size: s.style.Size / zoom, Color: s.style.Color})
		})
		if !slices.Equal(got.Pix, want.Pix) {
			t.Errorf("at a zoom of %g the picture differs", zoom)
		}
	}
}

func TestABadFontIsRefusedWithItsCause(t *testing.T) {
	s, huge := newSlate(t), slices.Clone(gomono.TTF)
	copy(huge[24:], "\xff\xff\xff\xff")
	for cause, data := range map[string][]byte{
		"does not begin": nil, "WOFF": []byte("wOF2 and so on"), "cut short": gomono.TTF[:9000], "damaged": huge, "no face 0": []byte("ttcf\x00\x01\x00\x00\x00\x00\x00\x00"),
	} {
		if _, err := s.AddFont(data); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	random, sound := rand.New(rand.NewPCG(3, 4)), pixelfont.TTF()
	for range 150 {
		data := slices.Clone(sound)
		for range 4 {
			data[random.IntN([...]int{300, len(data)}[random.IntN(2)])] = byte(random.Uint32())
		}
		replace := hook.ReplaceFont.(func(*gfx.Canvas, gfx.Font, []byte, gfx.FontOptions) error)
		if replace(s.Canvas, gfx.Mono, data, gfx.FontOptions{}) == nil {
			s.Text("Aé\u0301 (ب) z", 0, 0, gfx.TextStyle{Font: gfx.Mono, Size: 16, MaxWidth: 60}) // must not panic
		}
	}
}

func TestACollectionGivesTheFaceThatIsAsked(t *testing.T) {
	s, data := newSlate(t), testenv.Font(t, japanese)
	var pictures [][]byte
	for _, index := range []int{0, 2} { // Japanese, Simplified Chinese
		s.style.Font, _ = s.AddFontWith(data, gfx.FontOptions{Index: index})
		pictures = append(pictures, s.write("直").Pix)
	}
	if _, err := s.AddFontWith(data, gfx.FontOptions{Index: 99}); err == nil || slices.Equal(pictures[0], pictures[1]) {
		t.Errorf("the faces look the same, or face 99 gave %v", err)
	}
}

func BenchmarkText(b *testing.B) {
	for _, text := range []string{"The quick brown fox jumps over 1234", "مرحبا بالجميع، سألعب بعد 5 دقائق"} {
		b.Run(fmt.Sprintf("%.3s", text), func(b *testing.B) {
			s := newSlate(b, arabic)
			for b.Loop() {
				s.Text(text, 20, 20, s.style)
				s.Flush()
			}
		})
	}
}
