package main

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/games/bumpers"
	"github.com/mullion/mullion/games/vitrail"
	"github.com/mullion/mullion/net/cli"
)

func TestCheckCommand(t *testing.T) {
	content, err := os.ReadFile("../../games/vitrail/testdata/stage-v1.toml")
	if err != nil {
		t.Fatal(err)
	}
	sample := string(content)
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"good.toml": sample,
		"bad.toml":  strings.Replace(sample, `"shutter"`, `"shuter"`, 1),
		"storm":     "version = 1\ntitle = oops\n",
		"huge.toml": strings.Repeat("#", engine.MaxFileBytes+1),
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for args, want := range map[string]struct{ stdout, stderr string }{
		"good.toml":                {stdout: `good.toml is valid: "Sampler", mode timeline`},
		"good.toml --json":         {stdout: `{"game":"vitrail","file":"good.toml","valid":true,`},
		"bad.toml":                 {stderr: `bad.toml: wave[2].enemy: unknown enemy "shuter": choose from moth,`},
		"storm":                    {stderr: "storm:2: "},
		"huge.toml":                {stderr: "over the limit of 4 MiB"},
		"1":                        {stderr: " 1: "},
		"good.toml --game bumpers": {stderr: `bumpers has no option "stage"`},
	} {
		var stdout, stderr bytes.Buffer
		program := cli.Program{Games: []engine.Game{vitrail.Game{}, bumpers.Game{}}, Stdout: &stdout, Stderr: &stderr}
		status := program.Run(t.Context(), strings.Fields("check "+args))
		if (status == 0) != (want.stderr == "") || !strings.Contains(stdout.String(), want.stdout) ||
			!strings.Contains(stderr.String(), want.stderr) || strings.Count(stdout.String()+stderr.String(), "\n") != 1 {
			t.Errorf("check %s: status %d, output %q, errors %q", args, status, &stdout, &stderr)
		}
	}
}
