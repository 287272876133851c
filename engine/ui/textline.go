package ui

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/mullion/mullion/engine/gfx"
)

const maskChar = "•"

// textLine is a field's text as it is laid out. A caret stands before a cluster, or after the last.
type textLine struct {
	shown    string
	clusters []gfx.Cluster
	width    float32
}

// set lays out text. Masked, it has a dot for each cluster, from left to right.
func (l *textLine) set(c *gfx.Canvas, text string, style gfx.TextStyle, masked bool) {
	l.shown, l.clusters = text, c.TextClusters(l.clusters[:0], text, style)
	if masked {
		dot := c.TextWidth(maskChar, style)
		for i, cluster := range l.clusters {
			l.clusters[i] = gfx.Cluster{Start: cluster.Start, End: cluster.End, X: float32(i) * dot, Width: dot}
		}
		l.shown = strings.Repeat(maskChar, len(l.clusters))
	}
	l.width = c.TextWidth(l.shown, style)
}

// stop returns the number of the first caret at or after a byte.
func (l *textLine) stop(at int) int {
	stop, _ := slices.BinarySearchFunc(l.clusters, at, func(c gfx.Cluster, at int) int { return cmp.Compare(c.Start, at) })
	return stop
}

// caret returns the byte and the x of a caret, by its number.
func (l *textLine) caret(stop int) (at int, x float32) {
	if len(l.clusters) == 0 {
		return 0, 0
	}
	c, after := l.clusters[min(stop, len(l.clusters)-1)], stop >= len(l.clusters)
	at, x = c.Start, c.X
	if after {
		at = c.End
	}
	if after != c.RightToLeft {
		x += c.Width
	}
	return at, x
}

func (l *textLine) xOf(at int) float32 {
	_, x := l.caret(l.stop(at))
	return x
}

// nearest returns the byte of the caret that is closest to x.
func (l *textLine) nearest(x float32) (best int) {
	least := float32(math.MaxFloat32)
	for stop := range len(l.clusters) + 1 {
		if at, caretX := l.caret(stop); max(caretX-x, x-caretX) < least {
			best, least = at, max(caretX-x, x-caretX)
		}
	}
	return best
}

// sideways returns the byte of the next caret to the left (-1) or the right (1) of a byte's, or of that one at the edge.
func (l *textLine) sideways(at, step int) int {
	// Where directions meet, two carets can share a place.
	compare := func(a, b int) int {
		_, ax := l.caret(a)
		_, bx := l.caret(b)
		return step * cmp.Or(cmp.Compare(ax, bx), cmp.Compare(a, b))
	}
	from := l.stop(at)
	best := from
	for stop := range len(l.clusters) + 1 {
		if compare(stop, from) > 0 && (best == from || compare(stop, best) < 0) {
			best = stop
		}
	}
	at, _ = l.caret(best)
	return at
}

// along returns the byte one cluster, or one word, before (-1) or after (1) a byte of text.
func (l *textLine) along(text string, at, step int, word bool) int {
	stop, inWord := l.stop(at), false
	for stop+step >= 0 && stop+step <= len(l.clusters) {
		c := l.clusters[min(stop, stop+step)]
		space := l.shown == text && strings.TrimSpace(text[c.Start:c.End]) == ""
		if inWord && space {
			break
		}
		stop, inWord = stop+step, !space
		if !word {
			break
		}
	}
	at, _ = l.caret(stop)
	return at
}

// forward returns 1 if the text at a byte runs to the right, and otherwise -1.
func (l *textLine) forward(at int) int {
	if len(l.clusters) > 0 && l.clusters[min(l.stop(at), len(l.clusters)-1)].RightToLeft {
		return -1
	}
	return 1
}

// mark fills band under the text between two bytes, which lies in several pieces where directions mix. The band's X is
// the line's left edge.
func (l *textLine) mark(c *gfx.Canvas, from, to int, band gfx.Rect, color gfx.Color) {
	for _, cluster := range l.clusters[l.stop(from):l.stop(to)] {
		// Whole pixels, so that neighbours neither overlap nor leave a seam.
		scale := float64(c.PixelsPerUnit())
		left := float32(math.Round(float64(band.X+cluster.X)*scale) / scale)
		right := float32(math.Round(float64(band.X+cluster.X+cluster.Width)*scale) / scale)
		c.Rect(gfx.Rect{X: left, Y: band.Y, W: right - left, H: band.H}, color)
	}
}
