package sound

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/sound/internal/effect"
	"github.com/mullion/mullion/games/vitrail/view/internal/sound/internal/music"
)

var wavFolder = flag.String("wav", "", "write every theme and effect to this folder")

// untouched is the peak under which the limiter has certainly done nothing.
const untouched = audio.Ceiling - 0.01

func frameAt(d time.Duration) int { return int(d * audio.SampleRate / time.Second) }

func record(t *testing.T, name string, m *audio.Mixer, length time.Duration) []audio.Frame {
	frames := make([]audio.Frame, frameAt(length))
	m.Render(frames)
	save(t, name, frames)
	return frames
}

func save(t *testing.T, name string, frames []audio.Frame) {
	if *wavFolder == "" {
		return
	}
	file, err := os.Create(filepath.Join(*wavFolder, name+".wav"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := audio.WriteWAV(file, frames); err != nil {
		t.Fatal(err)
	}
}

func peak(frames []audio.Frame) (peak float32) {
	for _, f := range frames {
		peak = max(peak, f.Left, -f.Left, f.Right, -f.Right)
	}
	return peak
}

func decibels(frames []audio.Frame) float64 {
	var power float64
	for _, f := range frames {
		power += float64(f.Left*f.Left+f.Right*f.Right) / 2
	}
	return 10 * math.Log10(power/float64(len(frames)))
}

// harshness is the greatest fourth difference. It is deaf to all but the top of the spectrum, where
// the music has little and a click has as much as anywhere.
func harshness(f []audio.Frame) (worst float32) {
	for i := 4; i < len(f); i++ {
		d := f[i].Left - 4*f[i-1].Left + 6*f[i-2].Left - 4*f[i-3].Left + f[i-4].Left
		worst = max(worst, d, -d)
	}
	return worst
}

func allThemes() []*music.Theme {
	return slices.Concat([]*music.Theme{music.Menu, music.Ending, music.Cleared, music.Defeated}, music.Stages[:], music.Bosses[:])
}

func TestThemesNeitherClipNorFallSilentNorClickAtTheLoop(t *testing.T) {
	for _, theme := range allThemes() {
		t.Run(theme.Name, func(t *testing.T) {
			t.Parallel()
			song, err := audio.Compose(theme.Score())
			if err != nil {
				t.Fatal(err)
			}
			intro, loop := song.Duration()
			m := audio.NewMixer()
			m.PlayMusic(song)
			frames := record(t, "theme-"+theme.Name, m, intro+loop+min(loop, 3*time.Second))

			if p := peak(frames); !(p < untouched) {
				t.Errorf("peak of %.2f", p)
			}
			if level := decibels(frames); level < -25 || level > -17 {
				t.Errorf("%.1f dB is out of line with the other themes", level)
			}
			const window = audio.SampleRate / 4
			for at := 0; at+window <= len(frames); at += window {
				if level := decibels(frames[at : at+window]); level < -42 {
					t.Errorf("%.1f dB at %.2f s", level, float64(at)/audio.SampleRate)
				}
			}
			if loop == 0 {
				return
			}
			// The seam has the same notes as the loop's first start, so it should be no harsher.
			around := func(d time.Duration) []audio.Frame { return frames[frameAt(d)-240 : frameAt(d)+240] }
			if first, seam := harshness(around(intro)), harshness(around(intro+loop)); seam > 2*first+0.005 {
				t.Errorf("harshness of %.3f at the seam, and %.3f at the first start", seam, first)
			}
		})
	}
}

func TestTheFoundryIsWrittenToItsHammers(t *testing.T) {
	for _, theme := range []*music.Theme{music.Stages[state.Foundry], music.Bosses[state.Foundry]} {
		if got, want := theme.Score().Tempo, 60.0*engine.TickRate/state.BeatTicks; got != want {
			t.Errorf("%s has %v beats a minute and the hammers %v", theme.Name, got, want)
		}
	}
}

func allEffects() map[string]*audio.Sound {
	all := map[string]*audio.Sound{
		"armour": effect.Armour, "weak-point": effect.WeakPoint, "kill-chime": effect.KillChime,
		"break-small": effect.SmallBreak, "break-large": effect.LargeBreak, "break-core": effect.CoreBreak,
		"wind-up": effect.WindUp, "dart": effect.Dart, "toll": effect.Toll, "peal": effect.Peal,
		"hurt": effect.Hurt, "fell": effect.Fell, "swept": effect.Swept, "dissolved": effect.Dissolved,
		"pour-warning": effect.PourWarning, "pour": effect.Pour, "hammer-warning": effect.HammerWarning,
		"hammer": effect.Hammer, "current-warning": effect.CurrentWarning, "current": effect.Current,
		"beam-warning": effect.BeamWarning, "beam": effect.Beam,
		"boss-arrives": effect.BossArrives, "boss-changes": effect.BossChanges, "boss-dying": effect.BossDying,
		"menu-move": effect.Move, "menu-accept": effect.Accept, "menu-back": effect.Back,
	}
	for weapon := range state.Weapons {
		for level := range state.MaxLevel + 1 {
			all[fmt.Sprintf("weapon-%v-%d", weapon, level)] = effect.Weapons[weapon][level]
		}
	}
	for shape := range state.Shapes {
		all["shot-"+shape.String()] = effect.Shots[shape]
	}
	for gift := state.Repair; gift <= state.SparePrism; gift++ {
		all["gift-"+gift.String()] = giftSound(gift)
	}
	for cue := range state.StageWon {
		all[fmt.Sprintf("cue-%02d", cue)] = cueSounds[cue]
	}
	return all
}

func recordEffect(t *testing.T, name string, sound *audio.Sound) []audio.Frame {
	m := audio.NewMixer()
	m.Play(sound, audio.Cue{})
	return record(t, name, m, 6*time.Second)
}

func TestEffectsAreHeardDoNotClipAndDieAway(t *testing.T) {
	for name, sound := range allEffects() {
		if sound == nil {
			t.Errorf("%s has no sound", name)
			continue
		}
		frames := recordEffect(t, name, sound)
		if p := peak(frames); !(p > 0.025 && p < untouched) {
			t.Errorf("%s peaks at %.3f", name, p)
		}
		if p := peak(frames[len(frames)-100:]); p > 0.001 {
			t.Errorf("%s is still at %.4f after six seconds", name, p)
		}
	}
}

// spectrum is the share of a sound's first quarter second in each half octave from 100 Hz up, as a
// unit vector.
func spectrum(frames []audio.Frame) (bands [14]float64) {
	var total float64
	for hertz := 100.0; hertz < 12800; hertz += 20 {
		for window := range slices.Chunk(frames[:audio.SampleRate/4], audio.SampleRate/20) {
			var s1, s2 float64
			k := 2 * math.Cos(2*math.Pi*hertz/audio.SampleRate)
			for _, f := range window {
				s1, s2 = float64(f.Left)+k*s1-s2, s1
			}
			power := s1*s1 + s2*s2 - k*s1*s2
			bands[int(2*math.Log2(hertz/100))] += power
			total += power
		}
	}
	for i := range bands {
		bands[i] = math.Sqrt(bands[i] / total)
	}
	return bands
}

func TestWeaponsArmourAndWeakPointsSoundUnlikeEachOther(t *testing.T) {
	names := []string{"weapon-standard-0", "weapon-spread-0", "weapon-laser-0", "weapon-missile-0", "armour", "weak-point"}
	var spectra [][14]float64
	for i, name := range names {
		spectra = append(spectra, spectrum(recordEffect(t, name, allEffects()[name])))
		for j := range i {
			var likeness float64
			for band := range spectra[i] {
				likeness += spectra[i][band] * spectra[j][band]
			}
			if likeness > 0.7 {
				t.Errorf("%s and %s share %.2f of their spectra", name, names[j], likeness)
			}
		}
	}
}

// BenchmarkBusiestTheme reports the share of one core that the music takes.
func BenchmarkBusiestTheme(b *testing.B) {
	m := audio.NewMixer()
	m.PlayMusic(audio.MustCompose(music.Bosses[state.Rose].Score()))
	second := make([]audio.Frame, audio.SampleRate)
	for b.Loop() {
		m.Render(second)
	}
	b.ReportMetric(100*b.Elapsed().Seconds()/float64(b.N), "%core")
}
