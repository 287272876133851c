// Package faketime runs a test on a fake clock.
package faketime

import (
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
)

// RaceDetector reports whether the program was built with -race.
func RaceDetector() bool {
	build, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// Test is [synctest.Test], on one processor under the race detector. Go 1.26
// gives all of a bubble's timers one race context, and the detector crashes if
// two of them fire in parallel (go.dev/issue/78156). It still finds races, since
// it goes by what is ordered, and not by what overlaps.
func Test(t *testing.T, test func(*testing.T)) {
	t.Helper()
	if RaceDetector() {
		processors.restrict()
		defer processors.release()
	}
	synctest.Test(t, test)
}

// processors is shared because the setting is the whole process's, and tests may be parallel.
var processors restriction

type restriction struct {
	lock            sync.Mutex
	holders, before int
}

func (r *restriction) restrict() {
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.holders == 0 {
		r.before = runtime.GOMAXPROCS(1)
	}
	r.holders++
}

func (r *restriction) release() {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.holders--
	if r.holders == 0 {
		runtime.GOMAXPROCS(r.before)
	}
}
