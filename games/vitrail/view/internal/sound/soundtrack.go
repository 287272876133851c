package sound

import (
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/boss"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/sound/internal/music"
)

const (
	// heardLate is about how long sound takes from the mixer to the ear. The music runs that far
	// ahead of the stage's clock, so that a beat is heard as the hammer is seen to land.
	heardLate = 25 * time.Millisecond
	// wavesPerTheme is how long an endless match stays with one stage's music.
	wavesPerTheme = 10
)

// Soundtrack is the sound of one match.
type Soundtrack struct {
	sound    *Sound
	feed     *engine.Feed
	lastTick uint32
	// sweeps counts the shots in the thread's present run, the last of them at sweptAt.
	sweeps  int
	sweptAt uint32
}

// Follow sounds the events of a match for as long as its feed runs, each once, however often
// prediction runs its tick.
func (s *Sound) Follow(feed *engine.Feed) *Soundtrack {
	t := &Soundtrack{sound: s, feed: feed}
	t.listen()
	engine.OnJump(feed, func() { t.lastTick, t.sweeps, t.sweptAt = feed.Tick(), 0, 0 })
	return t
}

// Update chooses the music and keeps it in time. Call it every frame.
func (t *Soundtrack) Update() {
	theme := themeOf(t.feed.Confirmed())
	t.sound.playTheme(theme)

	// While the match is paused the music goes on by itself.
	moving := t.feed.Tick() != t.lastTick
	t.lastTick = t.feed.Tick()
	if moving && (theme == music.Stages[state.Foundry] || theme == music.Bosses[state.Foundry]) {
		tick := t.feed.Match().TickDuration().Seconds()
		ticks := float64(ecs.Resource[state.Stage](t.feed.World()).Clock) - 1 + float64(t.feed.Alpha())
		t.sound.mixer.KeepTime((ticks+heardLate.Seconds()/tick)/state.BeatTicks, 1/(tick*engine.TickRate))
	}
}

// themeOf returns the music for a world, or nil from a boss's death until what follows it.
func themeOf(w *ecs.World) *music.Theme {
	stage, fight, scenery := ecs.Resource[state.Stage](w), ecs.Resource[state.Boss](w), ecs.Resource[state.Scenery](w)
	switch {
	case stage.Status == state.Won:
		return music.Cleared
	case stage.Status == state.Lost:
		return music.Defeated
	case fight.State > boss.Absent && fight.State < boss.Dying:
		return music.Bosses[fight.Kind-state.Weathercock]
	case fight.State == boss.Dying || fight.State == boss.Beaten && scenery.Mode == state.Timeline:
		return nil
	case scenery.Mode == state.Endless:
		return music.Stages[(int(scenery.Theme)+int(stage.Wave)/wavesPerTheme)%len(music.Stages)]
	}
	return music.Stages[scenery.Theme]
}
