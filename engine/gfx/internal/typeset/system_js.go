package typeset

import (
	"fmt"
	"image"
	"math"
	"syscall/js"

	"github.com/go-text/typesetting/language"
)

const maxPageWords, measuringPixels = 1 << 13, 256

// systemFonts lets the browser draw what no given font has, since a page may not read the machine's font files.
type systemFonts struct {
	context js.Value
	faces   map[bool]*Face
}

func (f *systemFonts) find(s *Setter, _ []rune, _ language.Script, bold bool) *Face {
	if f.faces == nil {
		f.faces = map[bool]*Face{}
		if document := js.Global().Get("document"); document.Truthy() {
			f.context = document.Call("createElement", "canvas").Call("getContext", "2d", map[string]any{"willReadFrequently": true})
		}
	}
	if !f.context.Truthy() {
		return nil
	}
	// A full face is replaced, and lives on only in the lines that use it.
	if face := f.faces[bold]; face == nil || len(face.source.(*pageFont).words) >= maxPageWords {
		page := &pageFont{context: f.context, weight: regularWeight, ids: map[pageWord]uint32{}}
		if bold {
			page.weight = boldWeight
		}
		f.faces[bold] = s.newFace(page)
	}
	return f.faces[bold]
}

func (*systemFonts) poll(*Setter) bool { return false }

// pageFont is the browser's sans-serif. Each of its glyphs is a whole word, which the browser shapes.
type pageFont struct {
	context js.Value
	weight  int
	words   []pageWord
	ids     map[pageWord]uint32
}

type pageWord struct {
	text        string
	rightToLeft bool
}

func (*pageFont) has(rune) bool { return true }

func (p *pageFont) letter(char rune) (id uint32, advance float32) {
	return p.word(pageWord{text: string(char)})
}

func (p *pageFont) shape(to []shaped, r run) []shaped {
	id, advance := p.word(pageWord{string(r.text[r.from:r.to]), r.rightToLeft})
	return append(to, shaped{id: id, char: r.from, advance: advance})
}

func (p *pageFont) word(w pageWord) (id uint32, advance float32) {
	id, known := p.ids[w]
	if !known {
		id = uint32(len(p.words))
		p.ids[w], p.words = id, append(p.words, w)
	}
	return id, float32(p.measure(w, measuringPixels).Get("width").Float() / measuringPixels)
}

// measure also leaves the context ready to draw the word.
func (p *pageFont) measure(w pageWord, pixels float64) js.Value {
	direction := "ltr"
	if w.rightToLeft {
		direction = "rtl"
	}
	p.context.Set("font", fmt.Sprintf("%d %.2fpx sans-serif", p.weight, pixels))
	p.context.Set("direction", direction)
	p.context.Set("textAlign", "left")
	p.context.Set("fillStyle", "#fff")
	return p.context.Call("measureText", w.text)
}

func (p *pageFont) ink(w pageWord, pixels float64) image.Rectangle {
	metrics := p.measure(w, pixels)
	reach := func(side string) int { return int(math.Ceil(metrics.Get("actualBoundingBox"+side).Float())) + 2 }
	return image.Rect(-reach("Left"), -reach("Ascent"), reach("Right"), reach("Descent"))
}

func (p *pageFont) Paint(id uint32, pixels int, _ bool) Picture {
	w, size := p.words[id], float64(pixels)
	box := p.ink(w, size)
	if longest := max(box.Dx(), box.Dy()); longest > MaxPicturePixels {
		size *= 0.95 * MaxPicturePixels / float64(longest)
		box = p.ink(w, size)
	}
	if box.Empty() || max(box.Dx(), box.Dy()) > MaxPicturePixels {
		return Picture{}
	}
	canvas := p.context.Get("canvas")
	canvas.Set("width", box.Dx()) // clears the picture and the settings
	canvas.Set("height", box.Dy())
	p.measure(w, size)
	p.context.Call("fillText", w.text, -box.Min.X, -box.Min.Y)
	img := image.NewRGBA(box)
	js.CopyBytesToGo(img.Pix, p.context.Call("getImageData", 0, 0, box.Dx(), box.Dy()).Get("data"))
	for i := range img.Pix {
		if i%4 != 3 { // An emoji has colours of its own.
			img.Pix[i] = uint8(int(img.Pix[i]) * int(img.Pix[i|3]) / 0xff)
		}
	}
	return Picture{img, float32(float64(pixels) / size)}
}
