package datafile_test

import (
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"strings"
	"testing"

	"github.com/mullion/mullion/engine/datafile"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/weapon"
)

type part struct {
	At    fixed.Vec `range:"-100,100"`
	Count uint8     `range:"1,9" default:"2"`
}

type sample struct {
	Name     string          `most:"12"`
	TopSpeed fixed.Num       `unit:"/s" range:"0,600" default:""`
	Fall     fixed.Num       `unit:"/s/s" range:"0,9000" default:""`
	Turn     fixed.Angle     `range:"-180,180" default:""`
	Wait     *uint32         `unit:"s" range:"0,10" default:""`
	Shy      bool            `default:""`
	Level    slog.Level      `default:"warn"`
	Part     []part          `most:"2" default:""`
	Spare    map[string]part `default:""`
}

const whole = `version = 1
name = "é [[[[[[["  # """ [[[[[[[ '
top_speed = 90
fall = 7200
turn = -90
wait = 0.25
shy = true

[[part]]
at = [1, -2.5]

[spare.left]
at = [0, 0]
count = 9.0
`

func TestFileAsPeopleSaveIt(t *testing.T) {
	wait := uint32(15)
	want := sample{
		Name: "é [[[[[[[", TopSpeed: 3 * fixed.Half, Fall: fixed.Int(2), Turn: fixed.Degrees(270), Wait: &wait, Shy: true, Level: slog.LevelWarn,
		Part: []part{{fixed.Vec{X: fixed.One, Y: -5 * fixed.Half}, 2}}, Spare: map[string]part{"left": {Count: 9}},
	}
	for name, text := range map[string]string{
		"clean":       whole,
		"BOM":         "\ufeff" + whole,
		"CRLF":        strings.ReplaceAll(whole, "\n", "\r\n"),
		"blank lines": "\n\n" + strings.ReplaceAll(whole, "\n", " \t\n\n"),
		"capitals":    strings.NewReplacer("version", "Version", "top_speed", "TOP_SPEED", "spare.left", "Spare.Left").Replace(whole),
	} {
		var got sample
		if err := datafile.Decode("a.toml", []byte(text), 1, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestFaultsSayWhereAndHow(t *testing.T) {
	const head = "version = 1\nname = 'x'\n"
	for text, want := range map[string]string{
		"":                                    "a.toml: version: start the file with this line, without quotes: version = 1",
		"version = 2\nfuture = 1":             "version: this program reads up to version 1, not 2: update it",
		"version = 1":                         `a.toml: the key "name" is missing: add it`,
		"\xff\xfev\x00":                       "a.toml:1: this is not UTF-8 text",
		head + "shy = maybe":                  "a.toml:3: ",
		head + "shy = 'true'":                 "shy: write true or false",
		head + "NAME = 'y'":                   "name: written in two letter cases",
		head + "speed = 1":                    "speed: unknown key: choose from name, top_speed,",
		head + `"\u001b[2J" = 1`:              "\ufffd[2j: unknown key",
		head + "turn = 181":                   "turn: 181 is out of range: write a number from -180 to 180",
		head + "turn = nan":                   "turn: NaN is out of range",
		head + "turn = '9'":                   "turn: write a number",
		head + "level = 'loud'":               "level: slog: level string",
		head + "level = 3":                    "level: write a name in quotes",
		head + "[part]\nat = [0, 0]":          "part: write a list",
		head + "part = [1]":                   "part[1]: write one table",
		head + "part = [{}, {}, {}]":          "part: 3 entries is over the limit of 2",
		head + "part = [{at=[0,0]},{at=[0]}]": "part[2].at: write 2 entries, not 1",
		head + "part = [{at = [0, 101]}]":     "part[1].at[2]: 101 is out of range",
		head + "spare.a={at=[0,0],count=1.5}": "spare.a.count: write a whole number",
		"version = 1\nname = 'much too long'": "name: 13 characters is over the limit of 12",
		"version = 1\nname = \"a\\nb\"":       "name: write one line of text",
	} {
		err := datafile.Decode("a.toml", []byte(text), 1, &sample{})
		if _, typed := errors.AsType[*datafile.Error](err); !typed || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

// Each of these would cost the TOML parser its stack, or gigabytes.
func TestOutsizeFilesAreRefusedBeforeParsing(t *testing.T) {
	const size = 1 << 20
	for name, text := range map[string]string{
		"brackets":             "a = " + strings.Repeat("[", size),
		"tables":               "a = " + strings.Repeat("{a=", size),
		"closers in strings":   "a = " + strings.Repeat(`["\"]",`, size),
		"closers in long ones": "a = " + strings.Repeat(`["""a"]"""",''']'''',`, size/8),
		"closers in comments":  "a = " + strings.Repeat("[#]\n", size),
		"dotted key":           strings.Repeat("a.", size) + "a = 1",
		"dotted header":        "[" + strings.Repeat(`"a".`, size) + "a]",
		"long header":          "[" + strings.Repeat("a", size) + "]",
		"long key":             strings.Repeat("a", 65) + " = 1",
		"many values":          "a = [" + strings.Repeat("1,", size) + "]",
	} {
		if err := datafile.Decode("a.toml", []byte(text), 1, &sample{}); err == nil || !strings.Contains(err.Error(), "the limit of") {
			t.Errorf("%s: got %.200v", name, err)
		}
	}
}

func TestNumberWithoutARangePanicsWithTheRemedy(t *testing.T) {
	defer func() {
		if text := fmt.Sprint(recover()); !strings.Contains(text, `range:"`) {
			t.Errorf("got %s", text)
		}
	}()
	t.Errorf("no panic: %v", datafile.Decode("a.toml", []byte("version = 1\nn = 1"), 1, &struct{ N int }{}))
}

func ExampleDecode() {
	var guns struct{ Gun map[string]weapon.Weapon }
	err := datafile.Decode("guns.toml", []byte(`
version = 1
gun.fan = { damage = 8, speed = 600, reload = 0.5, count = 3, spread = 10 }
`), 1, &guns)
	fmt.Println(guns.Gun["fan"].Speed, "a tick, every", guns.Gun["fan"].Reload, "ticks;", err)

	fmt.Println(datafile.Decode("guns.toml", []byte("version = 1\ngun.fan = { speed = 0 }"), 1, &guns))
	// Output:
	// 10 a tick, every 30 ticks; <nil>
	// guns.toml: gun.fan.speed: 0 is out of range: write a number from 10 to 6000
}
