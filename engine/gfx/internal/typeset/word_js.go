package typeset

import (
	"fmt"
	"image"
	"math"
	"syscall/js"
)

const measuringPixels = 256

// pageFont is a font that the browser draws with. Each of its glyphs is a whole word, which the browser shapes.
type pageFont struct {
	page *systemFonts
	// family is tried before the browser's sans-serif.
	family string
	weight float32
}

type pageWord struct {
	font        *pageFont
	text        string
	rightToLeft bool
}

func (*pageFont) has(rune) bool { return true }

func (p *pageFont) letter(char rune) (id uint32, advance float32) {
	return p.word(pageWord{font: p, text: string(char)})
}

func (p *pageFont) shape(to []shaped, r run) []shaped {
	if !p.page.open() {
		return to
	}
	id, advance := p.word(pageWord{p, string(r.text[r.from:r.to]), r.rightToLeft})
	return append(to, shaped{id: id, char: r.from, advance: advance})
}

func (p *pageFont) word(w pageWord) (id uint32, advance float32) {
	page := p.page
	id, known := page.ids[w]
	if !known {
		id = firstWord + page.forgotten + uint32(len(page.words))
		page.ids[w], page.words = id, append(page.words, w)
	}
	return id, float32(p.measure(w, measuringPixels).Get("width").Float() / measuringPixels)
}

// measure also leaves the context ready to draw the word.
func (p *pageFont) measure(w pageWord, pixels float64) js.Value {
	context, direction := p.page.context, "ltr"
	if w.rightToLeft {
		direction = "rtl"
	}
	context.Set("font", fmt.Sprintf("%.0f %.2fpx %s sans-serif", p.weight, pixels, p.family))
	context.Set("direction", direction)
	context.Set("textAlign", "left")
	context.Set("fillStyle", "#fff")
	return context.Call("measureText", w.text)
}

func (p *pageFont) ink(w pageWord, pixels float64) image.Rectangle {
	metrics := p.measure(w, pixels)
	reach := func(side string) int { return int(math.Ceil(metrics.Get("actualBoundingBox"+side).Float())) + 2 }
	return image.Rect(-reach("Left"), -reach("Ascent"), reach("Right"), reach("Descent"))
}

func (p *pageFont) Paint(id uint32, pixels int, crisp bool) Picture {
	w, size, context := p.page.words[id-firstWord-p.page.forgotten], float64(pixels), p.page.context
	box := p.ink(w, size)
	if longest := max(box.Dx(), box.Dy()); longest > MaxPicturePixels {
		size *= 0.95 * MaxPicturePixels / float64(longest)
		box = p.ink(w, size)
	}
	if box.Empty() || max(box.Dx(), box.Dy()) > MaxPicturePixels {
		return Picture{}
	}
	context.Get("canvas").Set("width", box.Dx()) // clears the picture and the settings
	context.Get("canvas").Set("height", box.Dy())
	p.measure(w, size)
	context.Call("fillText", w.text, -box.Min.X, -box.Min.Y)
	img := image.NewRGBA(box)
	js.CopyBytesToGo(img.Pix, context.Call("getImageData", 0, 0, box.Dx(), box.Dy()).Get("data"))
	for i := 0; i < len(img.Pix); i += 4 {
		pixel := img.Pix[i : i+4]
		if crisp {
			pixel[3] = harden(pixel[3])
		}
		for channel := range 3 { // An emoji has colours of its own.
			pixel[channel] = uint8(int(pixel[channel]) * int(pixel[3]) / 0xff)
		}
	}
	return Picture{img, float32(float64(pixels) / size)}
}
