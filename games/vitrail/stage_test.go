package vitrail_test

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/games/vitrail"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

func readFile(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestVersionOneStageStillPlays(t *testing.T) {
	text := readFile(t, "testdata/stage-v1.toml")
	typed := "\ufeff" + strings.NewReplacer("\n", "\r\n", `"moth"`, `"Moth"`, `"arc"`, `" ARC"`, "[[wave]]", "[[Wave]]").Replace(text)
	for _, text := range []string{text, typed} {
		f := start(t, custom(1, text))
		f.hold(4 * second)
		summary, err := vitrail.Game{}.DescribeStage(f.Match())
		equal(t, "summary", fmt.Sprint(summary, err), `"Sampler", mode timeline, seconds 20, waves 2, enemies 5, boss carillon<nil>`)
		equal(t, "enemies", len(all[state.Enemy](f)), 5)
		equal(t, "hazards", len(all[state.Hazard](f)), 2)
		f.swift(0).D.SafeUntil = math.MaxUint32
		f.until("the boss", 17*second, func() bool { return f.boss.Kind == state.Carillon })
	}
}

func TestManualsExampleIsAStageThatCanBeCleared(t *testing.T) {
	_, example, _ := strings.Cut(readFile(t, "../../docs/play/write-a-stage.md"), "```toml")
	example, _, _ = strings.Cut(example, "```")
	f := start(t, custom(1, example))
	for bots := f.bots(); !f.outcome().Over && f.Tick() < 5*minute; {
		f.Confirm(bots())
	}
	equal(t, "cleared", f.outcome().Cleared, true)
}

func TestABlankTitleShowsTheFilesName(t *testing.T) {
	for _, c := range []struct{ title, file, want string }{
		{"", "my cave.toml", "my cave"},
		{"   ", "cave.v2.TOML", "cave.v2"},
		{"\u00a0\u200b", "cave", "cave"},
		{"", ".toml", ".toml"},
		{"", " .toml", "Untitled"},
		{"", "two\nlines.toml", "two lines"},
		{"", strings.Repeat("é", 50) + ".toml", strings.Repeat("é", 40)},
		{"The Cave", "cave.toml", "The Cave"},
	} {
		m := custom(1, "version = 1\ntitle = '"+c.title+"'\nwave = [{ at = 0, enemy = 'moth' }]")
		m.Options[engine.OptionStage] = c.file
		equal(t, "title of "+c.file, ecs.Resource[state.Scenery](start(t, m).World()).Title, c.want)
	}
}

func TestStageFaults(t *testing.T) {
	const (
		moth = "wave = [{ at = 0, enemy = 'moth' }]\n"
		gun  = moth + "gun.mine = { speed = 100, reload = 1, "
	)
	wave := func(keys string) string { return "wave = [{ at = 0, enemy = 'nail' }, { at = 1, " + keys + " }]\n" }
	hazard := func(keys string) string { return moth + "hazard = [{ at = 1, " + keys + " }]\n" }
	const path = "path.p = [[2000, 0], [0, 0]]"
	for keys, want := range map[string]string{
		"":                                   "wave: the stage is empty",
		"colour = 'red'":                     "colour: unknown key",
		wave("enemy = 'mouth'"):              `wave[2].enemy: unknown enemy "mouth": choose from moth, nail,`,
		wave("enemy = 'moth', sped = 3"):     "wave[2].sped: unknown key",
		wave("enemy = 'moth', gun = 'big'"):  `wave[2].gun: unknown gun "big": add it under [gun], or choose from none,`,
		wave("enemy = 'moth', path = 'p'"):   `wave[2].path: unknown path "p": add it under [path]`,
		wave("enemy = 'moth', mirror=true"):  "wave[2].mirror: only a path",
		wave("enemy = 'moth', from = 'top'"): "wave[2].from: a moth flies in from the right",
		wave("enemy='gutter', from='right'"): "wave[2].from: a gutter holds on",
		wave("enemy='censer', from='right'"): "wave[2].from: a censer hangs",

		wave("enemy = 'nail', path = 'p'") + path:                                                 "wave[2].path: a nail has its own way",
		wave("enemy = 'slag', path = 'p', from = 'top'") + path:                                   "wave[2].from: the path says",
		wave("enemy = 'moth', count = 200, step = [0, 2000]"):                                     "wave[2].step: the last member would be at",
		wave("enemy = 'moth'") + "boss = { name = 'index', at = 1 }":                              "wave[2].at: its last member enters at 1 seconds, after the boss",
		hazard("kind = 'pour'") + "boss = { name = 'index', at = 1 }":                             "hazard[1].at: its last one enters",
		moth + "path.p = [[2000, 0], [2000, 0]]":                                                  "path.p: a path needs two different points",
		moth + "path.p = [[900, 500], [0, 0]]":                                                    "path.p[1]: enemies would appear from nowhere",
		moth + "path.p = [[2000, 0], [3000, 0]]":                                                  "path.p[2]: keep each point within",
		moth + "checkpoints = [50]":                                                               "checkpoints[1]: it comes after the stage's end",
		moth + "hint = [{ at = 0, text = 'Press {jump}' }]":                                       "hint[1].text: braces name an action",
		moth + "terrain = [{ at = 0, floor = [500], ceiling = [400] }]":                           "terrain[1]: floor 500 and ceiling 400 leave a gap of 180",
		moth + "terrain = [{ at = 9 }, { at = 3 }]":                                               "terrain[2].at: write the sections in order",
		moth + "mode = 'storm'\nboss = { name = 'index', at = 9 }":                                `mode: "storm" has no boss`,
		"mode = 'endless'\nwave = [{ at = 5, enemy = 'moth' }]":                                   "wave: an endless stage needs a wave to begin with",
		moth + "gun.fan = { speed = 99, reload = 1, damage = 1 }":                                 "gun.fan: the game has a gun of that name",
		gun + "damage = 1, windup = 0.1 }":                                                        "gun.mine.windup: every attack is announced",
		gun + "damage = 300, windup = 1 }":                                                        "gun.mine.damage: write a number from 1 to 255",
		gun + "damage = 1, windup = 1, count = 3, hole = 3 }":                                     "gun.mine.hole: it leaves no shots",
		hazard("kind = 'wire'"):                                                                   `hazard[1].kind: unknown hazard "wire"`,
		hazard("kind = 'pour', from = 'right'"):                                                   "hazard[1].from: write",
		hazard("kind = 'pour', spin = 9"):                                                         "hazard[1]: only tracery has arms",
		hazard("kind = 'pour', push = 90"):                                                        "hazard[1].push: only a current",
		hazard("kind = 'pour', period = 2"):                                                       "hazard[1].period: it leaves no time for the warning: write at least 2.5",
		hazard("kind = 'pour', count = 2, step = [-500, 0]"):                                      "hazard[1].step: the last one would start",
		hazard("kind = 'current', period = 4"):                                                    "hazard[1]: write both period and on",
		hazard("kind = 'tracery', period = 4"):                                                    "hazard[1]: tracery is always there",
		"wave = [{ at = 3600, enemy = 'moth', count = 200, every = 60 }]":                         "wave[1]: its last member enters at 15540 seconds, past the limit of 3600",
		moth + "mode = 'storm'\nhazard = [{ at = 3590, kind = 'pour', count = 2, every = 10.5 }]": "hazard[1]: its last member enters at 3600.5 seconds, past the limit",
		"mode = 'endless'\nwave = [{ at = 0, enemy = 'moth', count = 12, every = 1 }]":            "wave[1]: its members take 11 seconds to enter",
		"wave = [" + strings.Repeat("{at=0,enemy='moth',count=200},", 101) + "]":                  "wave: the waves have more than 20000 members",
	} {
		_, err := engine.Prepare(vitrail.Game{}, custom(1, "version = 1\ntitle = 'Test'\n"+keys))
		if err == nil || !strings.HasPrefix(err.Error(), "test.toml: "+want) {
			t.Errorf("%.90s\n got: %v\nwant: %s", keys, err, want)
		}
	}
}

func TestAStageThatOnlyNewMatchesRefuseStillPlaysInAReplay(t *testing.T) {
	m := start(t, custom(1, "version = 1\ntitle = 'Long'\nwave = [{ at = 3600, enemy = 'moth' }]")).Match()
	m.Files[engine.OptionStage] = []byte("version = 1\ntitle = 'Long'\nwave = [{ at = 3600, enemy = 'moth', count = 200, every = 60 }]")
	if _, err := engine.NewRunner(vitrail.Game{}, m); err != nil {
		t.Error(err)
	}
}

func TestStageWarnings(t *testing.T) {
	const moth = "wave = [{ at = 0, enemy = 'moth' }]\n"
	describe := func(m engine.Match) string {
		summary, err := vitrail.Game{}.DescribeStage(start(t, m).Match())
		if err != nil {
			t.Fatal(err)
		}
		_, warning, _ := strings.Cut(summary, "; warning: ")
		return warning
	}
	for _, c := range []struct{ keys, want string }{
		{moth + "hazard = [{ at = 0, kind = 'pour', count = 17, every = 0.5 }]", "at 8 seconds there are over 16 hazards"},
		{moth + "hazard = [{ at = 0, kind = 'pour', count = 16, every = 0.5 }]", ""},
		{moth + "mode = 'storm'\nhazard = [{ at = 0, kind = 'pour', count = 2 }]", "at 8 seconds there are over 16 hazards"},
		{"wave = [" + strings.Repeat("{ at = 2, enemy = 'moth', count = 200 },", 3) + "]", "at 2 seconds there are over 400 enemies"},
		{"mode = 'endless'\nwave = [{ at = 0, enemy = 'moth', count = 8, every = 1 }]", "wave[1] takes over 5 seconds to enter"},
		{"path.p = [[2000, 500], [0, 500]]\nwave = [{ at = 3, enemy = 'moth', path = 'p', count = 4, step = [-50, 0] }]", "the step of the wave at 3 seconds"},
		{"boss = { name = 'carillon', at = 9 }\nterrain = [{ at = 0, floor = [700, 600] }]", "the last terrain covers the middle"},
	} {
		got := describe(custom(1, "version = 1\ntitle = 'Test'\n"+c.keys))
		if !strings.HasPrefix(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s\n got: %q\nwant: %q", c.keys, got, c.want)
		}
	}
	for _, stage := range append(numberedStages, "endless", "storm") {
		equal(t, "warning of stage "+stage, describe(own(stage, 1)), "")
	}
}

func TestNoStageSwampsTheField(t *testing.T) {
	f := sketch(t, 1, "wave = ["+strings.Repeat("{ at = 0, enemy = 'caltrop', count = 200, gun = 'flood' },", 100)+"]\n"+
		"hazard = [{ at = 0, kind = 'current', count = 200 }]\n"+
		"gun.flood = { damage = 1, speed = 10, windup = 0.25, reload = 0.01, count = 128, rows = 8, ring = true, burst = 255 }")
	f.hold(3 * second)
	equal(t, "enemies", len(all[state.Enemy](f)), 400)
	equal(t, "hazards", len(all[state.Hazard](f)), 16)
	if shots := len(all[state.Shot](f)); shots < 3000 || shots > 4000 {
		t.Errorf("%d shots", shots)
	}
}

// Whatever stage is accepted can be played.
func FuzzStage(f *testing.F) {
	f.Add(readFile(f, "testdata/stage-v1.toml"))
	f.Add("version=1\ntitle=''\nmode='endless'\nwave=[{at=0,enemy='bobbin',count=2,every=1,speed=20},{at=0,enemy='nail',from='top',sway=9}]")
	f.Add("version=1\ntitle=''\nboss={name='bellows',at=1}\nterrain=[{at=0,floor=[700,0],ceiling=[100,700]}]\nwave=[{at=0,enemy='gutter',gift='level'}]")
	f.Fuzz(func(t *testing.T, text string) {
		m, err := engine.Prepare(vitrail.Game{}, custom(2, text))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "test.toml") || strings.ContainsAny(err.Error(), "\n\x1b") {
				t.Errorf("error %q", err)
			}
			return
		}
		start(t, m).hold(6*second, press(state.ButtonFire|state.ButtonMissile|state.ButtonPrism))
	})
}
