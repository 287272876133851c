package settings_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/mullion/mullion/engine/settings"
)

type profile struct {
	Volume, Coins int64
	Logins        map[string]string
	Scores        []int
	Best          [3]int
}

func open[T any](t *testing.T, storage settings.Storage) *settings.File[T] {
	t.Helper()
	file, err := settings.Open(storage, "profile", 1, func() (zero T) { return zero })
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSaveKeepsWhatAnotherWindowSaved(t *testing.T) {
	type logins = map[string]string
	for name, c := range map[string]struct{ start, first, second, want profile }{
		"other fields": {profile{}, profile{Coins: 1<<62 + 1}, profile{Volume: 3}, profile{Volume: 3, Coins: 1<<62 + 1}},
		"one field":    {profile{}, profile{Volume: 1}, profile{Volume: 2}, profile{Volume: 2}},
		"new keys":     {profile{}, profile{Logins: logins{"a": "1"}}, profile{Logins: logins{"b": "2"}}, profile{Logins: logins{"a": "1", "b": "2"}}},
		"removed keys": {profile{Logins: logins{"a": "1", "b": "2"}}, profile{Logins: logins{"b": "2"}}, profile{Logins: logins{"a": "1", "c": "3"}}, profile{Logins: logins{"c": "3"}}},
		"longer lists": {profile{Scores: []int{5}}, profile{Scores: []int{5, 4, 2}}, profile{Scores: []int{9, 5, 2, 1}}, profile{Scores: []int{9, 5, 4, 2, 1}}},
		"other places": {profile{}, profile{Best: [3]int{7, 0, 0}}, profile{Best: [3]int{0, 0, 8}}, profile{Best: [3]int{7, 0, 8}}},
		"one place":    {profile{Scores: []int{5, 3}}, profile{Scores: []int{9, 5}}, profile{Scores: []int{5, 4}}, profile{Scores: []int{5, 4}}},
	} {
		storage := settings.Memory{}
		must(t, open[profile](t, storage).Update(func(p *profile) { *p = c.start }))
		first, second := open[profile](t, storage), open[profile](t, storage)
		first.Value, second.Value = c.first, c.second
		// The first window saves again with nothing new, which must undo nothing.
		must(t, errors.Join(first.Save(), second.Save(), first.Save()))
		if got := open[profile](t, storage).Value; !reflect.DeepEqual(got, c.want) || !reflect.DeepEqual(second.Value, c.second) {
			t.Errorf("%s: stored %v, want %v; the second window holds %v", name, got, c.want, second.Value)
		}
	}
}

func TestUpdatesOfManyWindowsAllCount(t *testing.T) {
	const windows, each = 4, 10
	dir := settings.Dir(t.TempDir())
	var running sync.WaitGroup
	for range windows {
		file := open[profile](t, dir)
		running.Go(func() {
			for range each {
				if err := file.Update(func(p *profile) { p.Coins++ }); err != nil {
					t.Error(err)
				}
			}
		})
	}
	running.Wait()
	if got := open[profile](t, dir).Value.Coins; got != windows*each {
		t.Errorf("%d of %d updates were kept", got, windows*each)
	}
}

func TestUpdateKeepsChangesNotYetSaved(t *testing.T) {
	storage := settings.Memory{}
	first, second := open[profile](t, storage), open[profile](t, storage)
	second.Value.Volume = 7
	must(t, first.Update(func(p *profile) { p.Coins += 2 }))
	must(t, second.Update(func(p *profile) { p.Coins += 3 }))
	if want := (profile{Volume: 7, Coins: 5}); !reflect.DeepEqual(second.Value, want) || !reflect.DeepEqual(open[profile](t, storage).Value, want) {
		t.Errorf("the window holds %v, and the file %s", second.Value, storage["profile.json"])
	}
}

type fillingDisk struct {
	settings.Memory
	full bool
}

func (d *fillingDisk) Write(name string, data []byte) error {
	if d.full {
		return errors.New("no space left")
	}
	return d.Memory.Write(name, data)
}

func TestChangeOutlastsAFullDisk(t *testing.T) {
	disk := &fillingDisk{Memory: settings.Memory{}}
	first, second := open[profile](t, disk), open[profile](t, disk)
	must(t, first.Update(func(p *profile) { p.Coins = 10 }))
	disk.full = true
	if err := second.Update(func(p *profile) { p.Coins++ }); err == nil || open[profile](t, disk).Value.Coins != 10 {
		t.Fatalf("a full disk gave %v, and left %s", err, disk.Memory["profile.json"])
	}
	disk.full = false
	must(t, second.Update(func(p *profile) { p.Coins++ }))
	if got := open[profile](t, disk).Value.Coins; got != 12 {
		t.Errorf("%d coins of 12 were kept", got)
	}
}

func TestSaveSparesWhatAppearedSinceOpen(t *testing.T) {
	storage := settings.Memory{}
	file := open[profile](t, storage)
	const newer = `{"version":2,"data":[]}`
	storage["profile.json"] = []byte(newer)
	if err := file.Update(func(p *profile) { p.Coins++ }); err == nil || string(storage["profile.json"]) != newer || file.Value.Coins != 1 {
		t.Errorf("a newer program's file became %s, with %v, and Value is %v", storage["profile.json"], err, file.Value)
	}
	storage["profile.json"] = []byte("{half an edit")
	must(t, file.Save())
	if kept := storage["profile.damaged-1.json"]; string(kept) != "{half an edit" || open[profile](t, storage).Value.Coins != 1 {
		t.Errorf("the storage holds %s", storage)
	}
}

func TestWhatIsSavedOpens(t *testing.T) {
	storage := settings.Memory{}
	must(t, open[[]int](t, storage).Save())
	open[[]int](t, storage)
	clear(storage)
	must(t, open[map[string]int](t, storage).Save())
	open[map[string]int](t, storage)
	clear(storage)

	unreadable := open[struct{ Path fmt.Stringer }](t, storage)
	unreadable.Value.Path = os.ModeDir
	unversioned, _ := settings.Open(storage, "profile", 0, defaults)
	for cause, err := range map[string]error{"read back": unreadable.Save(), "versions start at 1": unversioned.Save()} {
		if err == nil || !strings.Contains(err.Error(), cause) || len(storage) > 0 {
			t.Errorf("got %v, want %s; stored %s", err, cause, storage)
		}
	}
}

func TestSymbolicLinkIsWrittenThrough(t *testing.T) {
	for name, c := range map[string]struct {
		links [][2]string
		real  string
	}{
		"to a file":             {[][2]string{{"config/profile.json", "../sync/old.json"}}, "sync/old.json"},
		"to nothing yet":        {[][2]string{{"config/profile.json", "../new/folder/p.json"}}, "new/folder/p.json"},
		"to another link":       {[][2]string{{"config/profile.json", "next"}, {"config/next", "../sync/p.json"}}, "sync/p.json"},
		"in a linked folder":    {[][2]string{{"config", "sync/deep"}, {"sync/deep/profile.json", "../p.json"}}, "sync/p.json"},
		"to a folder not there": {[][2]string{{"config", "sync/later"}}, "sync/later/profile.json"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			must(t, settings.Dir("sync").Write("old.json", []byte(versionOne)))
			for _, link := range c.links {
				must(t, errors.Join(os.MkdirAll(filepath.Dir(link[0]), 0o700), os.Symlink(link[1], link[0])))
			}
			must(t, open[profile](t, settings.Dir("config")).Update(func(p *profile) { p.Coins = 77 }))
			if data, err := os.ReadFile(c.real); !strings.Contains(string(data), "77") {
				t.Errorf("%s holds %q, %v", c.real, data, err)
			}
			for _, link := range c.links {
				if _, err := os.Readlink(link[0]); err != nil {
					t.Error(err)
				}
			}
		})
	}
}

func TestLinkThatLeadsToNoFileIsRefused(t *testing.T) {
	dir := settings.Dir(t.TempDir())
	must(t, errors.Join(os.Symlink("ring", dir.Locate("ring")), os.Symlink(t.TempDir(), dir.Locate("ordinary"))))
	for _, name := range []string{"ring", "ordinary"} {
		if err := dir.Write(name, nil); err == nil || !strings.Contains(err.Error(), " "+name+" ") {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func ExampleFile_Update() {
	type record struct{ Best int }
	storage := settings.Memory{}
	left, _ := settings.Open(storage, "record", 1, func() record { return record{} })
	right, _ := settings.Open(storage, "record", 1, func() record { return record{} })

	_ = left.Update(func(r *record) { r.Best = max(r.Best, 9000) })
	_ = right.Update(func(r *record) { r.Best = max(r.Best, 500) })
	fmt.Println(right.Value.Best)
	// Output: 9000
}
