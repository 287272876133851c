package rules_test

import (
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/games/vitrail"
)

func TestPackageCommentListsTheSystemsInOrder(t *testing.T) {
	comment, err := os.ReadFile("doc.go")
	if err != nil {
		t.Fatal(err)
	}
	for stage, absent := range map[string]string{"1": "storm", "endless": "storm", "storm": "achievements"} {
		var listed, added []string
		for _, line := range regexp.MustCompile(`(?m)^//\t(.+?)  `).FindAllSubmatch(comment, -1) {
			if name := string(line[1]); name != absent {
				listed = append(listed, name)
			}
		}
		match, err := engine.NewLocal(vitrail.Game{}, engine.Match{Options: map[string]string{engine.OptionStage: stage}}, 1)
		if err != nil {
			t.Fatal(err)
		}
		for _, system := range match.Feed().Runner().Schedule().Systems() {
			added = append(added, system.Name)
		}
		if !slices.Equal(listed, added) {
			t.Errorf("stage %s\nlisted %q\n added %q", stage, listed, added)
		}
	}
}
