package stage

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/datafile"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/engine/wave"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// noGun is the name by which a wave disarms its enemies.
const noGun = "none"

// Stage is a checked stage, with its names resolved and its gaps filled in from
// the tuning. It does not change during a match.
type Stage struct {
	Scenery state.Scenery
	Dark    bool
	Level   uint8
	Boss    state.BossKind
	Hints   []Hint

	// Groups are in order of time.
	Groups     []Group
	Enemies    *wave.Timeline
	Hazards    []Hazard
	HazardTime *wave.Timeline
	Paths      []*motion.Path
	// Guns holds the tuning's and the stage's own. The first stands for none.
	Guns  []tuning.Gun
	Kinds [state.Kinds]Kind
}

// TimelineAt returns the time on the timelines for a time on the stage's clock.
// They differ only in modes that never end, whose timelines repeat.
func (s *Stage) TimelineAt(clock uint32) uint32 {
	if s.Scenery.Mode == state.Timeline {
		return clock
	}
	return clock % s.Scenery.BossAt
}

// Kind is a kind of enemy with its guns as indices into Stage.Guns, by phase.
type Kind struct {
	tuning.Enemy
	Turns [tuning.Phases][]uint16
}

// Group is a wave, ready to spawn.
type Group struct {
	wave.Wave
	Kind        state.Kind
	From        Edge
	Station     fixed.Vec
	Speed, Sway fixed.Num
	Stay        uint32
	Gift        state.Gift
	// Path is an index into Stage.Paths, if OnPath; Gun into Stage.Guns, if OwnGun.
	Path, Gun      uint16
	OnPath, OwnGun bool
	// Number is the wave's number on the HUD; groups that start together share one.
	Number uint16
}

// Parse reads a stage and checks that the rules can run it. The name is for
// errors, and stands in for a blank title. Replays hold stages, so Parse must go on
// accepting all that it ever has: a new check belongs in [Review].
func Parse(name string, content []byte, t *tuning.Table) (*Stage, error) {
	b, err := build(name, content, t)
	if err != nil {
		return nil, err
	}
	return b.Stage, nil
}

func build(name string, content []byte, t *tuning.Table) (*builder, error) {
	var f file
	if err := datafile.Decode(name, content, version, &f); err != nil {
		return nil, err
	}
	b := &builder{name: name, file: &f, tuning: t, Stage: &Stage{
		Scenery: state.Scenery{
			Title: titleOf(&f, name), Subtitle: f.Subtitle, Theme: f.Theme, Mode: f.Mode,
			Checkpoints: slices.Sorted(slices.Values(f.Checkpoints)),
			SwiftLight:  t.Dark.SwiftLight, ThreadLight: t.Dark.ThreadLight, ComboHold: t.Combo.Hold, FormationTicks: t.Boss.Formation,
		},
		Dark: f.Dark, Level: f.Level, Hints: f.Hint,
	}}
	for _, step := range []func() error{b.guns, b.paths, b.waves, b.hazards, b.hints, b.terrain, b.ending} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// titleOf returns a stage's title or, if that would show nothing, its file's name.
func titleOf(f *file, name string) string {
	if strings.ContainsFunc(f.Title, visible) {
		return f.Title
	}
	// The name may come from another player, and has passed none of a title's checks.
	stem := cmp.Or(strings.TrimSuffix(name, path.Ext(name)), name)
	words := strings.FieldsFunc(stem, func(r rune) bool { return !visible(r) })
	return cmp.Or(fmt.Sprintf("%.40s", strings.Join(words, " ")), "Untitled")
}

func visible(r rune) bool { return unicode.IsGraphic(r) && !unicode.IsSpace(r) }

type builder struct {
	*Stage
	name                string
	file                *file
	tuning              *tuning.Table
	gunNames, pathNames []string
}

func (b *builder) guns() error {
	guns := maps.Clone(b.tuning.Gun)
	for _, name := range slices.Sorted(maps.Keys(b.file.Gun)) {
		if _, taken := guns[name]; taken || name == noGun {
			return b.fault("gun."+name, "the game has a gun of that name: choose another")
		}
		guns[name] = b.file.Gun[name]
		if err := guns[name].Check(b.name, name); err != nil {
			return err
		}
	}
	b.gunNames = append([]string{noGun}, slices.Sorted(maps.Keys(guns))...)
	b.Guns = make([]tuning.Gun, len(b.gunNames))
	for i, name := range b.gunNames {
		b.Guns[i] = guns[name]
	}
	for kind := range state.Kinds {
		k := &b.Kinds[kind]
		k.Enemy = b.tuning.Enemy[kind.String()]
		for phase, names := range k.Guns[:min(len(k.Guns), tuning.Phases)] {
			for _, name := range names {
				k.Turns[phase] = append(k.Turns[phase], uint16(slices.Index(b.gunNames, name)))
			}
		}
	}
	return nil
}

// paths makes each path twice: as written, then mirrored top to bottom.
func (b *builder) paths() error {
	b.pathNames = slices.Sorted(maps.Keys(b.file.Path))
	for _, name := range b.pathNames {
		points := b.file.Path[name]
		if err := b.checkPath("path."+name, points); err != nil {
			return err
		}
		mirrored := make([]fixed.Vec, len(points))
		for i, p := range points {
			mirrored[i] = fixed.Vec{X: p.X, Y: fixed.Int(state.Height) - p.Y}
		}
		b.Paths = append(b.Paths, motion.NewPath(points...), motion.NewPath(mirrored...))
	}
	return nil
}

func (b *builder) waves() (err error) {
	b.Groups = make([]Group, len(b.file.Wave))
	for i, w := range b.file.Wave {
		b.Groups[i], err = b.group(entry("wave", i), &w)
		if err != nil {
			return err
		}
	}
	slices.SortStableFunc(b.Groups, func(a, b Group) int { return cmp.Compare(a.At, b.At) })
	times, number := make([]wave.Wave, len(b.Groups)), uint16(0)
	for i := range b.Groups {
		if i == 0 || b.Groups[i].At != b.Groups[i-1].At {
			number++
		}
		b.Groups[i].Number, times[i] = number, b.Groups[i].Wave
	}
	b.Enemies, err = wave.NewTimeline(times)
	if err != nil {
		return b.fault("wave", "%v", err)
	}
	return nil
}

func (b *builder) group(key string, w *Wave) (g Group, err error) {
	kind := &b.Kinds[w.Enemy]
	g = Group{
		Wave: w.Wave, Kind: w.Enemy, From: cmp.Or(w.From, usualEdge(w.Enemy)), Station: fixed.Vec{X: w.X, Y: w.Y},
		Speed: *cmp.Or(w.Speed, &kind.Speed), Sway: *cmp.Or(w.Sway, &kind.Sway), Stay: *cmp.Or(w.Stay, &kind.Stay),
		Gift: w.Gift, OnPath: w.Path != "", OwnGun: w.Gun != "",
	}
	if g.OwnGun {
		g.Gun, err = b.find(key+".gun", "gun", w.Gun, b.gunNames)
		if err != nil {
			return g, err
		}
	}
	if g.OnPath {
		g.Path, err = b.find(key+".path", "path", w.Path, b.pathNames)
		if err != nil {
			return g, err
		}
		g.Path *= 2
		if w.Mirror {
			g.Path++
		}
	}
	return g, b.checkGroup(key, w, &g)
}

func (b *builder) find(key, what, name string, names []string) (uint16, error) {
	i := slices.Index(names, strings.ToLower(strings.TrimSpace(name)))
	if i >= 0 {
		return uint16(i), nil
	}
	if len(names) == 0 {
		return 0, b.fault(key, "unknown %s %.40q: add it under [%[1]s]", what, name)
	}
	return 0, b.fault(key, "unknown %s %.40q: add it under [%[1]s], or choose from %[3]s", what, name, strings.Join(names, ", "))
}

func usualEdge(kind state.Kind) Edge {
	switch kind {
	case state.Bobbin, state.Censer:
		return Top
	case state.Gutter:
		return Bottom
	default:
		return Right
	}
}

func (b *builder) hazards() (err error) {
	const usualArms = 4
	b.Hazards = b.file.Hazard
	times := make([]wave.Wave, len(b.Hazards))
	for i := range b.Hazards {
		h := &b.Hazards[i]
		usual := b.tuning.Hazard.Of(h.Kind)
		h.Length, h.Width, h.Push = cmp.Or(h.Length, usual.Length), cmp.Or(h.Width, usual.Width), cmp.Or(h.Push, usual.Push)
		h.Period, h.On = cmp.Or(h.Period, usual.Period), cmp.Or(h.On, usual.On)
		if err := b.checkHazard(entry("hazard", i), h, usual); err != nil {
			return err
		}
		if h.Kind == state.Tracery {
			h.Arms = cmp.Or(h.Arms, usualArms)
		} else {
			h.Arms = 1
		}
		times[i] = h.Wave
	}
	b.HazardTime, err = wave.NewTimeline(times)
	if err != nil {
		return b.fault("hazard", "%v", err)
	}
	return nil
}

func (b *builder) hints() error {
	actions := strings.NewReplacer("{move}", "", "{fire}", "", "{steady}", "", "{weapon}", "", "{prism}", "", "{flare}", "")
	for i, hint := range b.Hints {
		if strings.ContainsAny(actions.Replace(hint.Text), "{}") {
			return b.fault(entry("hint", i)+".text", "braces name an action: choose from {move}, {fire}, {steady}, {weapon}, {prism}, {flare}")
		}
		b.Scenery.Hints = append(b.Scenery.Hints, hint.Text)
	}
	return nil
}

// ending sets when the timeline is over: at the boss or, with none, after the
// last wave.
func (b *builder) ending() error {
	f, end := b.file, &b.Scenery.BossAt
	*end = max(b.Enemies.End(), b.HazardTime.End()) + engine.TickRate
	if f.Boss != nil && f.Boss.Name != state.NoBoss {
		b.Boss, *end = f.Boss.Name, f.Boss.At
	}
	return b.checkEnding()
}
