package typeset

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"
)

// maxRunClusters bounds a word that is shaped in one piece.
const maxRunClusters = 48

// Line is text set in glyphs. Lengths are in ems.
type Line struct {
	// Clusters are in the order of the text, and cover all of it unless none of it shows.
	Clusters []Cluster
	// Order has the indices of the clusters from left to right.
	Order []int32

	// ownDigits says that a digit is shaped with its neighbours, so that no other may take its place.
	ownDigits bool
}

// Cluster is what a reader takes for one character.
type Cluster struct {
	Face   *Face
	Glyphs []Glyph
	// Start and End count bytes.
	Start, End int32
	Width      float32
	// MayBreak says that a line may end before it, and Spaced that letter spacing follows it.
	MayBreak, Spaced bool

	level uint8
	// alone marks a character that needs no shaping, and digit one of those that another digit may replace.
	alone, digit bool
	script       language.Script
	char         int32 // where it starts in the builder's chars
}

// RightToLeft reports whether the cluster is read from its right edge.
func (c *Cluster) RightToLeft() bool { return c.level%2 == 1 }

// Glyph is placed from its cluster's left edge on the baseline.
type Glyph struct {
	ID   uint32
	X, Y float32
}

// builder holds the buffers with which a line is made.
type builder struct {
	// chars are those of the text that count, each with its first byte and its level.
	chars  []rune
	starts []int32
	levels []uint8

	shaped    []shaped
	paragraph bidi.Paragraph
	segmenter segmenter.Segmenter
}

func (s *Setter) build(text string, primary *Face) *Line {
	b := &s.builder
	b.read(text)
	clusters := b.split(len(text))
	line := &Line{Clusters: clusters, Order: visualOrder(clusters)}
	var previous *Cluster
	for i := range clusters {
		c := &clusters[i]
		chars := b.chars[c.char:b.end(clusters, i)]
		c.script = language.LookupScript(chars[0])
		if !c.script.Strong() && previous != nil {
			c.script = previous.script
		}
		c.Face = s.choose(chars, primary, previous)
		hasDigit := slices.ContainsFunc(chars, func(char rune) bool { return zeroOf(char) != 0 })
		c.digit, line.ownDigits = hasDigit && len(chars) == 1, line.ownDigits || hasDigit && len(chars) > 1
		c.alone = c.digit || len(chars) == 1 && standsAlone(chars[0]) && (!c.RightToLeft() || chars[0] == ' ')
		c.Spaced, previous = c.alone || !isJoined(c.script) && !isInvisible(chars[0]), c
	}
	for i := 1; i+1 < len(clusters); i++ { // A space between two words of one font is that font's.
		if face := clusters[i-1].Face; clusters[i].alone && b.chars[clusters[i].char] == ' ' && face == clusters[i+1].Face && face.has(' ') {
			clusters[i].Face = face
		}
	}
	for from, to := 0, 0; from < len(clusters); from = to {
		to = from + 1
		for to < len(clusters) && to-from < maxRunClusters && sameRun(&clusters[from], &clusters[to]) {
			to++
		}
		b.shape(clusters[from:to], b.end(clusters, to-1))
	}
	return line
}

func sameRun(first, next *Cluster) bool {
	return !first.alone && !next.alone && !next.MayBreak && next.Face == first.Face && next.level == first.level && next.script == first.script
}

// read takes in the text, less what could disturb its surroundings: overrides of direction, and towers of marks.
func (b *builder) read(text string) {
	b.chars, b.starts = b.chars[:0], b.starts[:0]
	marks, limit := 0, 0
	for start, char := range text {
		switch {
		case unicode.IsControl(char) || overridesDirection(char):
			continue
		case isInvisible(char):
		case unicode.In(char, unicode.Mn, unicode.Me):
			if marks == 0 || markLimit(char) < limit {
				limit = markLimit(char)
			}
			marks++
			if marks > limit {
				continue
			}
		case !unicode.Is(unicode.Mc, char):
			marks = 0
		}
		b.chars, b.starts = append(b.chars, char), append(b.starts, int32(start))
	}
	b.levels = append(b.levels[:0], make([]uint8, len(b.chars))...)
	findLevels(&b.paragraph, b.chars, b.levels)
	kept := 0
	for i, char := range b.chars {
		if !isIsolate(char) {
			b.chars[kept], b.starts[kept], b.levels[kept] = char, b.starts[i], b.levels[i]
			kept++
		}
	}
	b.chars = b.chars[:kept]
}

// split returns a cluster for each grapheme.
func (b *builder) split(textBytes int) (clusters []Cluster) {
	b.segmenter.Init(b.chars)
	lines, nextBreak := b.segmenter.LineIterator(), 0
	for graphemes := b.segmenter.GraphemeIterator(); graphemes.Next(); {
		at := graphemes.Grapheme().Offset
		for nextBreak < at && lines.Next() {
			nextBreak = lines.Line().Offset + len(lines.Line().Text)
		}
		c := Cluster{End: int32(textBytes), level: b.levels[at], char: int32(at)}
		if len(clusters) > 0 {
			c.Start, c.MayBreak = b.starts[at], at == nextBreak
			clusters[len(clusters)-1].End = c.Start
		}
		clusters = append(clusters, c)
	}
	return clusters
}

// end returns where a cluster's characters end.
func (b *builder) end(clusters []Cluster, i int) int {
	if i+1 < len(clusters) {
		return int(clusters[i+1].char)
	}
	return len(b.chars)
}

// shape gives the clusters of one run their glyphs and widths.
func (b *builder) shape(clusters []Cluster, end int) {
	first := &clusters[0]
	if first.alone {
		letter := first.Face.Letter(b.chars[first.char])
		first.Glyphs, first.Width = []Glyph{{ID: letter.ID}}, letter.Advance
		return
	}
	b.shaped = first.Face.shape(b.shaped[:0], run{b.chars, int(first.char), end, first.script, first.RightToLeft()})
	for _, g := range b.shaped {
		i := len(clusters) - 1
		for i > 0 && int(clusters[i].char) > g.char {
			i--
		}
		c := &clusters[i]
		c.Glyphs = append(c.Glyphs, Glyph{g.id, c.Width + g.x, g.y})
		c.Width += g.advance
	}
	for from, to := 0, 0; from < len(clusters); from = to {
		to = from + 1
		for to < len(clusters) && clusters[to].Glyphs == nil {
			to++
		}
		shareLigature(clusters[from:to])
	}
}

// shareLigature divides the width of the first cluster among all, so that a caret can stand between them.
func shareLigature(clusters []Cluster) {
	owner := &clusters[0]
	each := owner.Width / float32(len(clusters))
	if owner.RightToLeft() {
		for i := range owner.Glyphs {
			owner.Glyphs[i].X -= owner.Width - each
		}
	}
	for i := range clusters {
		clusters[i].Width = each
	}
}
