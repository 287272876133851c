package stage

import (
	"fmt"
	"slices"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/wave"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

const (
	// maxTicks is the limit on times in a stage.
	maxTicks = 3600 * engine.TickRate
	// crossingTicks is the least time for which a stage's hazard is on the field.
	crossingTicks = state.Width / state.ScrollSpeed
)

// Review checks a stage for a new match, more strictly than [Parse]. It refuses a
// stage that runs past the limit on times, or has members that can never enter. It
// warns of one that can be played, but perhaps not as it is written.
func Review(name string, content []byte, t *tuning.Table) (warnings []string, err error) {
	b, err := build(name, content, t)
	if err != nil {
		return nil, err
	}
	if err := b.checkTimes(); err != nil {
		return nil, err
	}
	warnings = []string{b.warnOfCutWave(), b.warnOfEnemyCap(), b.warnOfHazardCap(), b.warnOfEntryOnField(), b.warnOfBuriedBoss()}
	return slices.DeleteFunc(warnings, func(w string) bool { return w == "" }), nil
}

func (b *builder) checkTimes() error {
	const tooLate = "its last member enters at %s seconds, past the limit of %s: lower at, count or every"
	for i, w := range b.file.Wave {
		last := lastEntry(&w.Wave)
		if last > maxTicks {
			return b.fault(entry("wave", i), tooLate, seconds(last), seconds(maxTicks))
		}
		if length := b.tuning.Endless.Wave; b.file.Mode == state.Endless && last-w.At >= length {
			return b.fault(entry("wave", i), "its members take %s seconds to enter, and an endless wave is over after %s: lower count or every",
				seconds(last-w.At), seconds(length))
		}
	}
	for i, h := range b.file.Hazard {
		if last := lastEntry(&h.Wave); last > maxTicks {
			return b.fault(entry("hazard", i), tooLate, seconds(last), seconds(maxTicks))
		}
	}
	return nil
}

// warnOfCutWave finds an endless group that loses members when it is drawn late in a wave.
func (b *builder) warnOfCutWave() string {
	t := &b.tuning.Endless
	for i, w := range b.file.Wave {
		if b.file.Mode == state.Endless && t.Entry+lastEntry(&w.Wave)-w.At > t.Wave {
			return fmt.Sprintf("%s takes over %s seconds to enter, so its last members may not appear", entry("wave", i), seconds(t.Wave-t.Entry))
		}
	}
	return ""
}

func (b *builder) warnOfEnemyCap() string {
	var times []uint32
	for i := range b.Groups {
		times = appendEntries(times, &b.Groups[i].Wave)
	}
	if at, found := firstCrowd(times, MaxEnemies, engine.TickRate); found && b.file.Mode != state.Endless {
		return fmt.Sprintf("at %s seconds there are over %d enemies, and the rest do not appear", seconds(at), MaxEnemies)
	}
	return ""
}

func (b *builder) warnOfHazardCap() string {
	var times []uint32
	for i := range b.Hazards {
		times = appendEntries(times, &b.Hazards[i].Wave)
	}
	// In the modes that never end the hazards come round again, while the last are still there.
	firstRound, period := times, b.Scenery.BossAt
	for start := period; b.file.Mode != state.Timeline && start < period+crossingTicks; start += period {
		for _, at := range firstRound {
			times = append(times, start+at)
		}
	}
	if at, found := firstCrowd(times, MaxHazards, crossingTicks); found {
		return fmt.Sprintf("at %s seconds there are over %d hazards, and the rest do not appear", seconds(at), MaxHazards)
	}
	return ""
}

func appendEntries(times []uint32, w *wave.Wave) []uint32 {
	for member := range uint32(w.Count) {
		times = append(times, w.At+member*w.Every)
	}
	return times
}

// firstCrowd returns the first of the times that is preceded by most others within span.
func firstCrowd(times []uint32, most int, span uint32) (at uint32, found bool) {
	slices.Sort(times)
	for i := most; i < len(times); i++ {
		if times[i]-times[i-most] < span {
			return times[i], true
		}
	}
	return 0, false
}

// warnOfEntryOnField finds a wave whose step moves the start of its path onto the field.
func (b *builder) warnOfEntryOnField() string {
	for _, g := range b.Groups {
		for member := 1; g.OnPath && member < g.Count; member++ {
			if at := b.Paths[g.Path].At(0, 0).Add(g.Step.Scale(member, 1)); within(at.X.Round(), at.Y.Round(), 0) {
				return fmt.Sprintf("the step of the wave at %s seconds makes members appear inside the field", seconds(g.At))
			}
		}
	}
	return ""
}

// warnOfBuriedBoss finds terrain that never uncovers the middle of the field, where bosses stay.
func (b *builder) warnOfBuriedBoss() string {
	t := &b.Scenery.Terrain
	open := func(c state.Column) bool { return max(c.Floor, c.Ceiling) <= state.Height/2 }
	hasBoss := b.Boss != state.NoBoss || b.file.Mode == state.Endless
	if hasBoss && len(t.Columns) > 0 && !slices.ContainsFunc(t.Columns[t.Loop:], open) {
		return "the last terrain covers the middle of the field, and may keep every shot from a boss"
	}
	return ""
}
