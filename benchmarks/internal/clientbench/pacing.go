package clientbench

import (
	"runtime"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/app"
)

// pacing runs frames at a display's rate, which leaves time for what is done behind them.
type pacing struct {
	// goroutines is how many there are while nothing is being baked.
	goroutines int
	// began is when the latest frame did.
	began   time.Time
	longest time.Duration
}

func (p *pacing) frame(run func()) {
	time.Sleep(frameTime - time.Since(p.began))
	p.began = time.Now()
	run()
	p.longest = max(p.longest, time.Since(p.began))
}

// settle runs frames until nothing has been baked for some of them.
func (p *pacing) settle(a *app.App) {
	const quietFrames, mostFrames = 15, 20 * engine.TickRate
	for frame, quiet := 0, 0; quiet < quietFrames && frame < mostFrames; frame++ {
		p.frame(func() { a.Frame(frameTime) })
		quiet++
		if runtime.NumGoroutine() > p.goroutines {
			quiet = 0
		}
	}
}
