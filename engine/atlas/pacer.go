package atlas

import "time"

const (
	// workTime is how long a bake may keep the only processor.
	workTime = 6 * time.Millisecond
	// pixelsPerLook are worked on between two looks at the clock, which is slow to read in a browser.
	pixelsPerLook = 8000
)

// pacer breaks a bake into short spells. A nil pacer never stops.
type pacer struct {
	now     func() time.Time
	rest    func()
	resumed time.Time
	pixels  int
}

// did counts work on some pixels.
func (p *pacer) did(pixels int) {
	if p != nil {
		p.pixels += pixels
		if p.pixels >= pixelsPerLook {
			p.giveWay()
		}
	}
}

// giveWay rests if the spell is over.
func (p *pacer) giveWay() {
	if p == nil {
		return
	}
	p.pixels = 0
	if p.now().Sub(p.resumed) >= workTime {
		p.rest()
		p.resumed = p.now()
	}
}
