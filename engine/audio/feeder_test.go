package audio

import "testing"

// device takes from a queue as oto's drivers do, and has it refilled after each take.
type device struct {
	feeder         *feeder
	queued, length int
}

func newDevice() *device {
	d := &device{feeder: newFeeder(NewMixer(), 960)}
	d.feeder.fill(d)
	return d
}

func (d *device) BufferedSize() int       { return d.queued }
func (d *device) SetBufferSize(bytes int) { d.length = bytes }

// play takes so many frames at once for some seconds, and returns how many were missing.
func (d *device) play(atOnce, seconds int) (missing int) {
	space := make([]byte, framesPerRead*frameBytes)
	for range seconds * SampleRate / atOnce {
		for d.queued < d.length {
			n, _ := d.feeder.Read(space)
			d.queued += n
		}
		taken := min(atOnce*frameBytes, d.queued)
		d.queued -= taken
		missing += atOnce - taken/frameBytes
	}
	return missing
}

func TestTheQueueFitsTheDevice(t *testing.T) {
	for _, atOnce := range []int{240, 480, 960, 1024, 1104, 2048, 4800, 8192} {
		d := newDevice()
		d.play(atOnce, 1)
		if missing := d.play(atOnce, 40); missing != 0 {
			t.Errorf("a device that takes %d frames at once missed %d", atOnce, missing)
		}
		if length := d.length / frameBytes; length > max(atOnce+2*spareFrames, 960) {
			t.Errorf("a device that takes %d frames at once has a queue of %d", atOnce, length)
		}
	}
}

func TestTheQueueShrinksAgainAfterAStall(t *testing.T) {
	d := newDevice()
	d.play(SampleRate, 10)
	if length := d.length / frameBytes; length != maxQueueFrames {
		t.Errorf("the queue grew to %d frames", length)
	}
	if missing := d.play(480, 60); missing != 0 || d.length/frameBytes != 960 {
		t.Errorf("%d frames were missed, and the queue is %d long", missing, d.length/frameBytes)
	}
}

func TestOtoGetsTheBufferThatWasMeant(t *testing.T) {
	for _, frames := range []int{0, 960, 2048, 2880} {
		if got := int(frameTime(frames).Nanoseconds() * SampleRate / 1e9); got != frames {
			t.Errorf("%d frames became %d", frames, got)
		}
	}
}
