package state

import (
	"github.com/mullion/mullion/engine/boss"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/score"
)

const (
	// BeatTicks is the length of a beat: 120 a minute, counted from Stage.Clock 0.
	BeatTicks = 30
	// ScrollSpeed is how many pixels the terrain moves left in a tick.
	ScrollSpeed = 2
	// FlareFull is the charge at which the flare can be spent.
	FlareFull = 1000
)

// Theme chooses a stage's palette, backdrop and music.
type Theme uint8

// The themes of stages 1 to 5.
const (
	Orchard Theme = iota
	Foundry
	Organ
	Library
	Rose
)

const themeNames = "orchard foundry organ library rose"

func (t Theme) String() string { return Name(themeNames, t) }

// UnmarshalText reads a theme's name.
func (t *Theme) UnmarshalText(text []byte) error { return Parse(themeNames, "theme", text, t) }

// Mode is how a stage goes on and ends.
type Mode uint8

// The modes. A Timeline ends with its boss, Endless with the last life, and
// Storm never.
const (
	Timeline Mode = iota
	Endless
	Storm
)

const modeNames = "timeline endless storm"

func (m Mode) String() string { return Name(modeNames, m) }

// UnmarshalText reads a mode's name.
func (m *Mode) UnmarshalText(text []byte) error { return Parse(modeNames, "mode", text, m) }

// Scenery is the resource that holds what never changes in a match. Setup
// derives it from the stage file, and it is not sent.
type Scenery struct {
	Title, Subtitle string
	Theme           Theme
	Mode            Mode
	Terrain         Terrain
	// Hints are the stage's prompts. They name actions in braces, for the view
	// to replace with keys: {move} {fire} {steady} {weapon} {prism} {flare}.
	Hints []string
	// Checkpoints and BossAt are values of Stage.Clock.
	Checkpoints []uint32
	BossAt      uint32
	// In the dark, light reaches SwiftLight from a Swift, and ThreadLight from a
	// prism or from the ends and the bend of a thread.
	SwiftLight, ThreadLight fixed.Num
	// ComboHold is the combo timer's full length, and FormationTicks that of each of
	// the Index's formations.
	ComboHold, FormationTicks uint32
}

// Status is how a match stands.
type Status uint8

// The statuses. Regrouping is the pause after all have fallen. A few seconds
// after Won or Lost, engine.Outcome says Over.
const (
	Playing Status = iota
	Regrouping
	Won
	Lost
)

// Stage is the resource that holds the match's progress.
type Stage struct {
	// Clock is the place on the stage's timeline, in ticks. It goes back to
	// Checkpoint when a life is spent.
	Clock      uint32 `rate:"1"`
	Checkpoint uint32
	Status     Status
	StatusAt   uint32
	Wave       uint16
	// Hint is the prompt on show, counted from 1 in Scenery.Hints; zero is none.
	Hint uint16
	Dark bool
	// Wind carries Swifts and enemy shots along. Breath carries them away from
	// the boss, or toward it when negative.
	Wind   fixed.Vec
	Breath fixed.Num
}

// Scroll returns how far along the terrain the field's left edge is.
func (s *Stage) Scroll() int { return int(s.Clock) * ScrollSpeed }

// Team is the resource that holds what the players share. Score and kills are
// in engine.Outcome.
type Team struct {
	// Lives counts the one being played.
	Lives uint8
	Combo score.Combo
	// Flare is the charge, up to FlareFull. Once spent it gathers at FlareFrom
	// and bursts at FlareAt, and armour is cracked until CrackedUntil.
	Flare                 int32
	FlareFrom             fixed.Vec
	FlareAt, CrackedUntil uint32
}

// BossKind is one of the bosses.
type BossKind uint8

// The bosses of stages 1 to 5.
const (
	NoBoss BossKind = iota
	Weathercock
	Carillon
	Bellows
	Index
	Eclipse
)

const bossNames = "none weathercock carillon bellows index eclipse"

func (k BossKind) String() string { return Name(bossNames, k) }

// UnmarshalText reads a boss's name.
func (k *BossKind) UnmarshalText(text []byte) error { return Parse(bossNames, "boss", text, k) }

// Boss is the resource that holds the boss fight. The parts are [Enemy] entities.
type Boss struct {
	Kind BossKind
	boss.Fight
	// At is where its core is, and Mark the place that it last locked on to.
	At, Mark fixed.Vec
	// NextWind is what Stage.Wind turns to at WindAt, when that is still to come.
	NextWind fixed.Vec
	WindAt   uint32
}

// Broken reports whether there is a boss, and it has no health left.
func (b *Boss) Broken() bool { return b.Kind != NoBoss && b.Health == 0 }
