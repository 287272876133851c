package view

import (
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/navigate"
	"github.com/mullion/mullion/engine/physics"
	"github.com/mullion/mullion/engine/views"
	"github.com/mullion/mullion/games/lamplight/internal/rules"
	"github.com/mullion/mullion/net/screens"
)

const musicFade = 1500 * time.Millisecond

// match is the view of a match that is played or watched: the street, with sound and a HUD.
type match struct {
	*street
	program *program
	client  *screens.Client
	kits    *ecs.Accessor[rules.Kit]
	chart   *chart
	grid    *navigate.Grid[physics.Vec]
	news    news
	// threwAt is the last throw that was heard.
	threwAt uint32
	// pointer is where on the screen an onlooker last pointed at the map.
	pointer physics.Vec
}

func (p *program) newMatch(feed *engine.Feed) screens.View {
	s, err := newStreet(&p.kit, feed)
	if err != nil { // a server's or a replay's map may need pictures that this program lacks
		p.client.Report(err)
		return screens.ViewFunc(func(*gfx.Canvas) {})
	}
	m := &match{street: s, program: p, client: p.client, kits: ecs.NewAccessor[rules.Kit](feed.World()), chart: newChart(s.level)}
	m.grid, s.play = navigate.In[physics.Vec](feed.World()), m.playAt
	p.matches++
	engine.On(feed, m.markHit)
	engine.OnConfirmed(feed, m.tellFall)
	engine.OnJump(feed, func() {
		m.news, m.threwAt = news{age: m.news.age}, m.ownKit().ThrewAt
		m.noticeRace(false)
	})
	return m
}

func (m *match) Update(elapsed time.Duration) {
	m.camera.Shakes = 0
	if m.program.options.Value.Shake {
		m.camera.Shakes = 1
	}
	m.update(elapsed)
	m.news.update(float32(elapsed.Seconds()))
	m.noticeRace(true)
	if threwAt := m.ownKit().ThrewAt; threwAt > m.threwAt {
		m.threwAt = threwAt
		m.playHere("throw")
	}
	music := m.kit.night
	if m.race.EndedAt != 0 {
		music = nil
	}
	m.client.Mixer.PlayTrack(music, musicFade)
}

func (m *match) Draw(c *gfx.Canvas) {
	c.Save()
	m.draw(c)
	m.drawTags(c)
	m.drawAim(c)
	c.Restore()
	m.drawHUD(c)
	m.camera.Apply(c) // the mouse aims through it
}

// AvoidsReplayBar keeps the health along the bottom in sight.
func (*match) AvoidsReplayBar() bool { return true }

func (m *match) AimOrigin(seat int) (x, y float32, ok bool) {
	f := &m.figures[seat]
	return f.at.X, f.at.Y, f.shown
}

// HandleInput lets an onlooker choose a player by pointing at the map, since a replay's view gets no clicks. A
// spectator's click looks through that player's eyes, or stops doing so.
func (m *match) HandleInput(e input.Event) {
	mouse, ok := e.(input.MouseEvent)
	if !ok || len(m.feed.Seats()) > 0 {
		return
	}
	if mouse.Down && m.team == rules.NoTeam {
		m.sight.Follow(m.followed)
	} else if mouse.Down {
		m.sight.Follow(views.NoSeat)
	}
	// An event also comes when only the camera has moved.
	onCanvas, pointer := physics.V(m.client.App.Input.Mouse()), physics.V(m.camera.ToScreen(mouse.X, mouse.Y))
	if onCanvas == m.pointer || m.team != rules.NoTeam || !m.chart.area.Contains(pointer.X, pointer.Y) {
		return
	}
	m.pointer = onCanvas
	nearest := float32(chartWidth)
	for seat := range m.figures {
		if gap := physics.V(m.chart.place(m.figures[seat].at)).Sub(pointer).Len(); m.figures[seat].shown && gap < nearest {
			m.followed, nearest = seat, gap
		}
	}
}

func (m *match) Close() {
	m.close()
	m.chart.texture.Free()
	m.program.matches--
	if m.program.matches == 0 {
		m.client.Mixer.PlayTrack(m.dusk, musicFade)
	}
}

// ownKit returns the followed walker's, or a blank one if it is not known here.
func (m *match) ownKit() rules.Kit {
	if kit := m.kits.Get(m.figures[m.followed].entity); kit != nil {
		return *kit
	}
	return rules.Kit{}
}

func (m *match) playAt(name string, at physics.Vec) {
	away := at.Sub(m.figures[m.followed].at)
	m.client.Mixer.PlayClip(m.clips[name], audio.Cue{
		Pan: float64(min(max(away.X/width*2, -0.8), 0.8)), Decibels: float64(-3 - away.Len()/16),
		Transpose: float64(sin(m.seconds * 977)), // so that repeats differ
	})
}

func (m *match) playHere(name string) {
	m.client.Mixer.PlayClip(m.clips[name], audio.Cue{Decibels: -2})
}
