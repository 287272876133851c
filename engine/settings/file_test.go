package settings_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/mullion/mullion/engine/settings"
)

type progress struct {
	Stage int
	Name  string
}

func defaults() progress { return progress{Stage: 1, Name: "none"} }

const versionOne = "{\n  \"version\": 1,\n  \"data\": {\n    \"Stage\": 4,\n    \"Name\": \"none\"\n  }\n}\n"

func TestSavedFileHasTheFrozenForm(t *testing.T) {
	dir := settings.Dir(filepath.Join(t.TempDir(), "not", "made", "yet"))
	file, err := settings.Open(dir, "progress", 1, defaults)
	if err != nil || file.Value != defaults() {
		t.Fatalf("a first run gave %v, %v", file.Value, err)
	}
	file.Value.Stage = 4
	if err := file.Save(); err != nil {
		t.Fatal(err)
	}
	if data, err := os.ReadFile(dir.Locate("progress.json")); string(data) != versionOne {
		t.Errorf("wrote %s, %v", data, err)
	}
}

func TestFileAsEditorsSaveIt(t *testing.T) {
	for name, text := range map[string]string{
		"clean":        versionOne,
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(versionOne, "\n", "\r\n"),
		"letter case":  "\n\n" + `{"Version": 1, "DATA": {"stage": 4}}`,
	} {
		file, err := settings.Open(settings.Memory{"progress.json": []byte(text)}, "progress", 1, defaults)
		if want := (progress{4, "none"}); err != nil || file.Value != want {
			t.Errorf("%s gave %v, %v", name, file.Value, err)
		}
	}
}

func TestEachDamagedFileIsKeptAsideAndReportedOnce(t *testing.T) {
	dir := settings.Dir(t.TempDir())
	for i, text := range []string{versionOne[:30], "", "null", `{"version":1,"data":null}`, `{"version":1,"data":{"Name":"x","Stage":"far"}}`} {
		if err := dir.Write("progress.json", []byte(text)); err != nil {
			t.Fatal(err)
		}
		aside := fmt.Sprintf("progress.damaged-%d.json", i+1)
		file, err := settings.Open(dir, "progress", 1, defaults)
		if err == nil || !strings.Contains(err.Error(), dir.Locate(aside)) || file.Value != defaults() {
			t.Errorf("%q gave %v, %v", text, file.Value, err)
		}
		if kept, err := dir.Read(aside); err != nil || string(kept) != text {
			t.Errorf("%q was kept as %q, %v", text, kept, err)
		}
		if _, err := settings.Open(dir, "progress", 1, defaults); err != nil {
			t.Errorf("the next start reported %v", err)
		}
	}
}

func TestDamageIsNamedByLineOrKey(t *testing.T) {
	for cause, text := range map[string]string{
		"line 6":                        "\ufeff" + strings.Replace(versionOne, `"none"`, `"none",`, 1),
		`"Stage" cannot be this string`: strings.Replace(versionOne, "4", `"4"`, 1),
	} {
		_, err := settings.Open(settings.Memory{"progress.json": []byte(text)}, "progress", 1, defaults)
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
}

type fullDisk struct{ settings.Memory }

func (fullDisk) Write(string, []byte) error { return errors.New("no space left") }

func TestFileThatCannotBeUsedOrKeptIsNeverOverwritten(t *testing.T) {
	huge := settings.Dir(t.TempDir())
	if err := os.WriteFile(huge.Locate("progress.json"), make([]byte, 4<<20+1), 0o600); err != nil {
		t.Fatal(err)
	}
	for cause, storage := range map[string]settings.Storage{
		"newer program": settings.Memory{"progress.json": []byte(`{"version":2,"data":[]}`)},
		"no space left": fullDisk{settings.Memory{"progress.json": []byte("{")}},
		"4 MiB":         huge,
	} {
		file, err := settings.Open(storage, "progress", 1, defaults)
		if err == nil || !strings.Contains(err.Error(), cause) || !errors.Is(file.Save(), err) {
			t.Errorf("%s: Open gave %v, and Save %v", cause, err, file.Save())
		}
	}
}

type stages []int

func (s *stages) Upgrade(_ int, data json.RawMessage) error {
	var old progress
	err := json.Unmarshal(data, &old)
	*s = append(*s, old.Stage)
	return err
}

func TestOlderVersionIsUpgraded(t *testing.T) {
	file, err := settings.Open(settings.Memory{"progress.json": []byte(versionOne)}, "progress", 2, func() stages { return stages{1} })
	if err != nil || fmt.Sprint(file.Value) != "[1 4]" {
		t.Errorf("got %v, %v", file.Value, err)
	}
}

func TestReaderNeverSeesHalfAFile(t *testing.T) {
	dir := settings.Dir(t.TempDir())
	contents := []string{strings.Repeat("a", 1<<18), strings.Repeat("b", 1<<17)}
	var programs sync.WaitGroup
	for _, content := range contents {
		programs.Go(func() {
			for range 20 {
				if err := dir.Write("file", []byte(content)); err != nil {
					t.Error(err)
				}
				if data, err := dir.Read("file"); string(data) != contents[0] && string(data) != contents[1] {
					t.Errorf("read %d bytes, %v", len(data), err)
				}
			}
		})
	}
	programs.Wait()
	if left, err := os.ReadDir(string(dir)); len(left) != 1 {
		t.Errorf("the folder holds %v, %v", left, err)
	}
}

func ExampleOpen() {
	type record struct{ Best int }
	storage := settings.Memory{} // or settings.UserDir("mygame")

	file, _ := settings.Open(storage, "record", 1, func() record { return record{} })
	file.Value.Best = 9000
	if err := file.Save(); err != nil {
		fmt.Println(err)
	}

	file, _ = settings.Open(storage, "record", 1, func() record { return record{} })
	fmt.Println(file.Value.Best)
	// Output: 9000
}
