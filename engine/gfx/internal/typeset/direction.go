package typeset

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	classes "golang.org/x/text/unicode/bidi"
)

func classOf(char rune) classes.Class {
	properties, _ := classes.LookupRune(char)
	return properties.Class()
}

func runsRightToLeft(char rune) bool {
	return classOf(char) == classes.R || classOf(char) == classes.AL
}

// findLevels gives each character its level in Unicode's bidirectional algorithm: an odd one runs right to left.
//
// A line runs right to left if it begins so, and either ends so or has mostly such words. A sentence that only starts with
// such a name does not. An isolate counts only if it is closed, and not inside another, so that none reaches past its own text.
func findLevels(paragraph *bidi.Paragraph, text []rune, levels []uint8) {
	if !slices.ContainsFunc(text, runsRightToLeft) {
		clear(levels)
		return
	}
	outer, isolates := neutralIsolates(text), findIsolates(text)
	for _, isolate := range isolates {
		for i := isolate[0]; i <= isolate[1]; i++ {
			outer[i] = '\ufffc'
		}
	}
	resolve(paragraph, outer, levels, isRightToLeft(outer))
	for _, isolate := range isolates {
		inner, own, around := neutralIsolates(text[isolate[0]:isolate[1]]), levels[isolate[0]:isolate[1]], levels[isolate[0]]
		opener := text[isolate[0]]
		resolve(paragraph, inner, own, opener == rightToLeftIsolate || opener == firstStrongIsolate && beginsRightToLeft(inner))
		for i := range own {
			own[i] += around + 2 - around%2
		}
	}
}

// neutralIsolates returns a copy of text in which the signs of isolates mean nothing.
func neutralIsolates(text []rune) []rune {
	text = slices.Clone(text)
	for i, char := range text {
		if isIsolate(char) {
			text[i] = '\u2060'
		}
	}
	return text
}

// findIsolates returns where each isolate opens and closes.
func findIsolates(text []rune) (isolates [][2]int) {
	open := -1
	for i, char := range text {
		switch {
		case char == popIsolate && open >= 0:
			isolates, open = append(isolates, [2]int{open, i}), -1
		case char != popIsolate && isIsolate(char) && open < 0:
			open = i
		}
	}
	return isolates
}

func isStrong(char rune) bool { return classOf(char) == classes.L || runsRightToLeft(char) }

func beginsRightToLeft(text []rune) bool {
	first := slices.IndexFunc(text, isStrong)
	return first >= 0 && runsRightToLeft(text[first])
}

func isRightToLeft(text []rune) bool {
	var lead int // of right-to-left words over twice the others
	var inWord, last bool
	for _, char := range text {
		if !isStrong(char) {
			inWord = inWord && !unicode.IsSpace(char)
			continue
		}
		last = runsRightToLeft(char)
		switch {
		case inWord:
		case last:
			lead++
		default:
			lead -= 2
		}
		inWord = true
	}
	return beginsRightToLeft(text) && (last || lead > 0)
}

func resolve(paragraph *bidi.Paragraph, text []rune, levels []uint8, rightToLeft bool) {
	direction := bidi.LeftToRight
	if rightToLeft {
		direction = bidi.RightToLeft
	}
	runs := paragraph.Segment(text, direction)
	for i := range runs.NumRuns() {
		r := runs.Run(i)
		// The library joins a number inside right-to-left text, at level 2, with what follows it at level 0.
		end := r.End
		if !rightToLeft && r.Level == 2 {
			end = r.Start + numberLength(text[r.Start:r.End])
		}
		clear(levels[r.Start:r.End])
		for j := r.Start; j < end; j++ {
			levels[j] = uint8(r.Level)
		}
	}
}

// numberLength returns how many characters belong to the number that text begins with.
func numberLength(text []rune) int {
	for i, char := range text {
		switch classOf(char) {
		case classes.EN, classes.AN, classes.ET, classes.NSM, classes.BN:
		case classes.CS, classes.ES:
			if i+1 == len(text) || !unicode.IsDigit(text[i+1]) {
				return i
			}
		default:
			return i
		}
	}
	return len(text)
}

// visualOrder returns the indices of the clusters from left to right.
func visualOrder(clusters []Cluster) []int32 {
	order, highest := make([]int32, len(clusters)), uint8(0)
	for i := range clusters {
		order[i], highest = int32(i), max(highest, clusters[i].level)
	}
	for level := highest; level > 0; level-- {
		for from := 0; from < len(order); from++ {
			to := from
			for to < len(order) && clusters[order[to]].level >= level {
				to++
			}
			slices.Reverse(order[from:to])
			from = to
		}
	}
	return order
}
