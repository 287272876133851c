package atlas

import (
	"bytes"
	"runtime"
	"testing"
	"time"
)

func TestOnOneProcessorABackgroundSheetRestsOftenAndBakesTheSamePicture(t *testing.T) {
	const side, hazePixelTime = 600, time.Microsecond
	var clock, longest time.Duration
	figures := func(s *Sheet) []byte {
		s.Add(Figure{Lead: 4, Halo: 20, Pieces: []Piece{{Outline: Circle(0, 0, 90), Cuts: Rays(9, 0, 90), Colours: []RGB{0xff4040}}}})
		s.Add(Figure{Frame: Circle(0, 0, side/2), Haze: func(x, _ float32) float32 {
			clock += hazePixelTime
			return x / side
		}})
		return s.Bake().Pix
	}
	want := figures(NewSheet(1))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))

	sheet, rested, rests := NewBackgroundSheet(1), clock, 0
	sheet.pacer.now = func() time.Time { return time.Time{}.Add(clock) }
	sheet.pacer.resumed = sheet.pacer.now()
	sheet.pacer.rest = func() { longest, rested, rests = max(longest, clock-rested), clock, rests+1 }
	if !bytes.Equal(figures(sheet), want) {
		t.Error("the pictures differ")
	}
	if most := workTime + (pixelsPerLook+side)*hazePixelTime; rests < 20 || longest > most {
		t.Errorf("it rested %d times, and once worked for %v of the clock", rests, longest)
	}
}
