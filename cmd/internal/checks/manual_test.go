package checks

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mullion/mullion/internal/testenv"
)

// The tutorial names each file in a line of its own, just before the file's code.
func TestTheTutorialBuildsAndPlays(t *testing.T) {
	sh := testenv.Checkout(t)
	game := sh.In(t.TempDir())
	tutorial := sh.Read("docs/tutorial.md")
	files := regexp.MustCompile("(?s)\n`([\\w/]+\\.go)`:\n\n```go\n(.*?)```").FindAllStringSubmatch(tutorial, -1)
	if len(files) != strings.Count(tutorial, "```go") {
		t.Fatalf("only %d of the tutorial's code blocks have a file name", len(files))
	}
	for _, file := range files {
		game.Write(file[1], file[2])
	}
	game.Run("go", "mod", "init", "example.com/tag")
	game.Run("go", "mod", "edit", "-replace", module+"="+sh.Dir)
	game.Run("go", "mod", "tidy")
	proveGame(game)
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	sh := testenv.Checkout(t)
	link, notInAnchor := regexp.MustCompile(`\]\(([^)#:\s]*)(?:#([^)]+))?\)`), regexp.MustCompile(`[^\w\- ]`)
	code := regexp.MustCompile("(?s:```.*?```)|`[^`]*`|(?m:^    .*)")
	for _, page := range sources(sh) {
		if filepath.Ext(page) != ".md" {
			continue
		}
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(sh.Read(page), "code"), -1) {
			target, anchor := page, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			_, err := os.Stat(filepath.Join(sh.Dir, target))
			found := err == nil && anchor == ""
			if err == nil && !found {
				for line := range strings.Lines(sh.Read(target)) {
					title := notInAnchor.ReplaceAllString(strings.ToLower(strings.TrimLeft(line, "# ")), "")
					found = found || line[0] == '#' && strings.ReplaceAll(title, " ", "-") == anchor
				}
			}
			if !found {
				t.Errorf("%s has a broken link: %s", page, match[0])
			}
		}
	}
}
