package field

import (
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/language"
	"github.com/mullion/mullion/games/vitrail"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/kit"
)

// light is a colour in linear RGB.
type light [3]float64

// vision turns light into what someone sees of it.
type vision struct {
	name string
	// mode is the colour mode that is made for it.
	mode   kit.ColourMode
	matrix [3]light
}

// visions has Machado's (2010) matrices for a severity of 1, as the Colour library lists them in
// colour/blindness/datasets/machado2010.py.
var visions = []vision{
	{"usual", kit.Standard, [3]light{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
	{"protanopia", kit.Protanopia, [3]light{{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}}},
	{"deuteranopia", kit.Deuteranopia, [3]light{{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}}},
	{"tritanopia", kit.Tritanopia, [3]light{{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}}},
}

func (l light) dot(m light) float64 { return l[0]*m[0] + l[1]*m[1] + l[2]*m[2] }

func (v vision) sees(l light) (seen light) {
	for i, row := range v.matrix {
		seen[i] = min(max(row.dot(l), 0), 1)
	}
	return seen
}

func (l light) luminance() float64 { return l.dot(light{0.2126, 0.7152, 0.0722}) }

// contrast is WCAG's ratio.
func contrast(bright, dark light) float64 {
	return (bright.luminance() + 0.05) / (dark.luminance() + 0.05)
}

// difference is the distance in CIELAB.
func difference(a, b light) float64 {
	lab := func(l light) light {
		f := func(t float64) float64 {
			if t > 0.008856 {
				return math.Cbrt(t)
			}
			return 7.787*t + 16.0/116
		}
		x, y, z := f(l.dot(light{0.4124, 0.3576, 0.1805})/0.9505), f(l.luminance()), f(l.dot(light{0.0193, 0.1192, 0.9505})/1.089)
		return light{116*y - 16, 500 * (x - y), 200 * (y - z)}
	}
	a, b = lab(a), lab(b)
	return math.Hypot(a[0]-b[0], math.Hypot(a[1]-b[1], a[2]-b[2]))
}

var linear = func() (table [256]float64) {
	for i := range table {
		table[i] = float64(i) / 255 / 12.92
		if i > 10 {
			table[i] = math.Pow((float64(i)/255+0.055)/1.055, 2.4)
		}
	}
	return table
}()

// sighting is a Swift, drawn alone on a clear picture, and the pixels that are compared, from its middle.
type sighting struct {
	// shade goes under the terrain, and bird over it.
	shade, bird   *image.RGBA
	middle        image.Point
	wings, around []image.Point
}

// backdrop is a stage's window, and its terrain on a clear picture.
type backdrop struct{ window, terrain *image.RGBA }

// lightAt lays the pictures over each other as the canvas does, which saves drawing each Swift at each place.
func (s *sighting) lightAt(b backdrop, place, offset image.Point) (l light) {
	here, own := b.window.PixOffset(place.X+offset.X, place.Y+offset.Y), s.bird.PixOffset(s.middle.X+offset.X, s.middle.Y+offset.Y)
	layers := [...][]uint8{s.shade.Pix[own:], b.terrain.Pix[here:], s.bird.Pix[own:]}
	for channel := range l {
		level := int(b.window.Pix[here+channel])
		for _, layer := range layers {
			level = min(int(layer[channel])+level*(255-int(layer[3]))/255, 255)
		}
		l[channel] = linear[level]
	}
	return l
}

func (s *sighting) meanLight(b backdrop, place image.Point, offsets []image.Point) (mean light) {
	for _, offset := range offsets {
		for i, v := range s.lightAt(b, place, offset) {
			mean[i] += v
		}
	}
	return light{mean[0] / float64(len(offsets)), mean[1] / float64(len(offsets)), mean[2] / float64(len(offsets))}
}

// lightBox draws at half a pixel to a unit.
type lightBox struct {
	window *headless.Window
	canvas *gfx.Canvas
	kit    *kit.Kit
}

func (b *lightBox) capture(draw func(c *gfx.Canvas)) *image.RGBA {
	return b.window.Capture(func() {
		b.canvas.Begin()
		b.kit.Update(b.canvas, 0)
		draw(b.canvas)
		b.canvas.Flush()
	})
}

// reach is half the side of the square that holds a Swift and its surroundings, in pixels.
const reach = 48

// sight draws a seat's Swift. Its wings are their glass, without the lead, and around it is from 8 to 24 units away.
func (b *lightBox) sight(f *Field, seat uint8) *sighting {
	const near, far = 4, 12 // pixels
	s := &sighting{middle: image.Pt(200, 200)}
	f.swifts.birds = [state.Seats]bird{{present: true, x: 400, y: 400, swift: state.Swift{Seat: seat}}}
	s.shade, s.bird = b.capture(f.scenery.drawShades), b.capture(f.swifts.drawBirds)
	outline := b.capture(func(c *gfx.Canvas) {
		for i, part := range f.swifts.birdParts(&f.swifts.birds[0]) {
			part.Sprite.Draw(c, part.At, gfx.White().Shade(oneIf(i < 2))) // The body is white in every seat.
		}
	})
	var covered []image.Point
	for i := range 4 * reach * reach {
		at := image.Pt(i%(2*reach)-reach, i/(2*reach)-reach)
		if c := outline.RGBAAt(s.middle.X+at.X, s.middle.Y+at.Y); c.A > 128 {
			covered = append(covered, at)
			if max(c.R, c.G, c.B) > 100 {
				s.wings = append(s.wings, at)
			}
		}
	}
	for y := -reach; y < reach; y += 3 {
		for x := -reach; x < reach; x += 3 {
			nearest := math.MaxInt
			for _, at := range covered {
				nearest = min(nearest, (at.X-x)*(at.X-x)+(at.Y-y)*(at.Y-y))
			}
			if near*near <= nearest && nearest <= far*far {
				s.around = append(s.around, image.Pt(x, y))
			}
		}
	}
	return s
}

// fullyLit returns the view of a stage at the highest combo and with no darkness, when its window is brightest.
func (b *lightBox) fullyLit(t *testing.T, stage string) *Field {
	match, err := engine.NewLocal(vitrail.Game{}, engine.Match{Seed: 1, Options: map[string]string{engine.OptionStage: stage}}, 0)
	if err != nil {
		t.Fatal(err)
	}
	ecs.Resource[state.Team](match.Feed().World()).Combo.Bonus = fullComboBonus
	ecs.Resource[state.Stage](match.Feed().World()).Dark = false
	f := New(b.kit, match.Feed(), nil)
	f.ease(settleTime)
	for !b.kit.Ready(f.source.scenery.Theme) {
		b.kit.Update(b.canvas, 0)
		time.Sleep(time.Millisecond)
	}
	return f
}

// places visits the field every 80 units, in pixels, except where a Swift would be in the ground.
func (b backdrop) places(visit func(image.Point)) {
	for y := reach; y < b.window.Rect.Dy()-reach; y += 40 {
		for x := reach; x < b.window.Rect.Dx()-reach; x += 40 {
			if b.terrain.RGBAAt(x, y).A < 255 {
				visit(image.Pt(x, y))
			}
		}
	}
}

// WCAG asks for 3 to 1 between a graphic and what lies next to it. The difference is our own choice.
const leastContrast, leastDifference = 3, 20

// With -v this prints each figure, and with MULLION_SCREENSHOTS set to a folder it saves what is seen.
func TestEverySwiftStandsOutOfEveryStageAndFromTheOthersForEveryVision(t *testing.T) {
	b := &lightBox{window: &headless.Window{Width: gfx.Width / 2, Height: gfx.Height / 2, Transparent: true}}
	b.canvas = gfx.NewCanvas(b.window)
	b.kit = kit.New(kit.Bake(b.canvas.PixelsPerUnit()), &kit.Options{}, language.English(), b.canvas)
	var f *Field
	var stages [5]backdrop
	for i := range stages {
		f = b.fullyLit(t, fmt.Sprint(i+1))
		stages[i] = backdrop{b.capture(f.scenery.drawWindow), b.capture(f.scenery.drawTerrain)}
	}
	for _, own := range visions {
		b.kit.Options.Colours = own.mode
		var swifts [state.Seats]*sighting
		for seat := range swifts {
			swifts[seat] = b.sight(f, uint8(seat))
		}
		checkDifferences(t, own, swifts, stages[2], b.kit.Danger())
		viewers := []vision{own}
		if own.mode == kit.Standard { // with which everyone starts
			viewers = visions
		}
		for i, stage := range stages {
			checkContrast(t, fmt.Sprintf("stage %d in %s colours", i+1, kit.ColourModes()[own.mode]), viewers, swifts, stage)
		}
	}
}

func checkContrast(t *testing.T, what string, viewers []vision, swifts [state.Seats]*sighting, stage backdrop) {
	t.Helper()
	worst := slices.Repeat([][state.Seats]float64{{21, 21, 21, 21}}, len(viewers))
	for seat, s := range swifts {
		stage.places(func(at image.Point) {
			wings, around := s.meanLight(stage, at, s.wings), s.meanLight(stage, at, s.around)
			for i, v := range viewers {
				worst[i][seat] = min(worst[i][seat], contrast(v.sees(wings), v.sees(around)))
			}
		})
	}
	for i, v := range viewers {
		t.Logf("%s, %s: the least contrasts are %.1f", what, v.name, worst[i])
		if !(slices.Min(worst[i][:]) >= leastContrast) { // nor NaN
			t.Errorf("%s, %s: a Swift has less contrast than %d", what, v.name, leastContrast)
		}
		saveSeen(t, what+", "+v.name, v, swifts, stage)
	}
}

// checkDifferences compares the four Swifts' wings, and the hue of enemy shots, each with each.
func checkDifferences(t *testing.T, v vision, swifts [state.Seats]*sighting, stage backdrop, danger gfx.Color) {
	t.Helper()
	colours := [state.Seats + 1]light{state.Seats: {linear[int(255*danger.R)], linear[int(255*danger.G)], linear[int(255*danger.B)]}}
	for seat, s := range swifts {
		colours[seat] = s.meanLight(stage, s.middle, s.wings)
	}
	names, least := [...]string{"Swift 1", "Swift 2", "Swift 3", "Swift 4", "a shot"}, math.Inf(1)
	for i := range colours {
		for j := range i {
			got := difference(v.sees(colours[i]), v.sees(colours[j]))
			least = min(least, got)
			if got < leastDifference {
				t.Errorf("%s: %s and %s differ by only %.0f", v.name, names[j], names[i], got)
			}
		}
	}
	t.Logf("%s: the least difference is %.0f", v.name, least)
}

// saveSeen saves a stage with the Swifts all over it, as it is seen.
func saveSeen(t *testing.T, what string, v vision, swifts [state.Seats]*sighting, stage backdrop) {
	t.Helper()
	const pitch = 160
	folder := os.Getenv("MULLION_SCREENSHOTS")
	if folder == "" {
		return
	}
	seen := image.NewRGBA(stage.window.Rect)
	for i := 0; i < len(seen.Pix); i += 4 {
		at := image.Pt(i%seen.Stride/4, i/seen.Stride)
		place := at.Div(pitch).Mul(pitch).Add(image.Pt(pitch/2, pitch/2+20))
		for channel, level := range v.sees(swifts[(at.X/pitch+at.Y/pitch+1)%state.Seats].lightAt(stage, place, at.Sub(place))) {
			seen.Pix[i+channel], seen.Pix[i+3] = uint8(255*max(1.055*math.Pow(level, 1/2.4)-0.055, 0)), 255
		}
	}
	file, err := os.Create(filepath.Join(folder, what+".png"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := png.Encode(file, seen); err != nil {
		t.Error(err)
	}
}
