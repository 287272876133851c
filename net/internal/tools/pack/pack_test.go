package pack

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"debug/pe"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"

	"github.com/mullion/mullion/internal/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// tinyGame is laid out as a starter is. It links one module, which has a font.
func tinyGame(t *testing.T) testenv.Shell {
	testenv.Slow(t)
	game := testenv.Shell{T: t, Dir: filepath.Join(t.TempDir(), "Mon jeu")}
	for path, content := range map[string]string{
		"go.mod":                "module example.com/tiny-game\n\ngo 1.26\n\nrequire example.com/letters v0.0.0\n\nreplace example.com/letters => ./letters\n",
		"LICENSE":               "the game's terms",
		"client/main.go":        "package main\n\nimport \"example.com/letters\"\n\nfunc main() { print(letters.Font) }\n",
		"server/main.go":        "package main\n\nfunc main() {}\n",
		"letters/go.mod":        "module example.com/letters\n\ngo 1.26\n",
		"letters/letters.go":    "package letters\n\nimport _ \"embed\"\n\n//go:embed fonts/a.ttf\nvar Font string\n",
		"letters/License.md":    "the module's terms",
		"letters/fonts/a.ttf":   "glyphs",
		"letters/fonts/OFL.txt": "the font's terms",
	} {
		game.Write(path, content)
	}
	return game
}

// unpack returns an archive's files by name.
func unpack(path string) map[string]file {
	files := map[string]file{}
	add := func(name string, mode fs.FileMode, content io.Reader) {
		files[name] = file{data: must(io.ReadAll(content)), executable: mode&0o111 == 0o111}
	}
	data := bytes.NewReader(must(os.ReadFile(path)))
	if strings.HasSuffix(path, ".zip") {
		for _, f := range must(zip.NewReader(data, data.Size())).File {
			add(f.Name, f.Mode(), must(f.Open()))
		}
		return files
	}
	archive := tar.NewReader(must(gzip.NewReader(data)))
	for header, err := archive.Next(); !errors.Is(err, io.EOF); header, err = archive.Next() {
		add(must(header, err).Name, fs.FileMode(header.Mode), archive)
	}
	return files
}

// listing names the files within a folder, with a * after those that can be run.
func listing(files map[string]file, folder string) string {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		names = append(names, strings.TrimPrefix(name, folder))
		if files[name].executable {
			names[len(names)-1] += "*"
		}
	}
	return strings.Join(names, " ")
}

func tree(dir string) (text string) {
	_ = filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			text += fmt.Sprintln(path, info.Size(), info.ModTime())
		}
		return err
	})
	return text
}

func TestAGameWithNoSettingsIsPackedTheSameTwice(t *testing.T) {
	game := tinyGame(t)
	before := tree(game.Dir)
	request := Request{Dir: game.Dir, Out: t.TempDir(), Platforms: []string{"linux/amd64", " Windows/AMD64", "web", "web"}, Version: "1.2.3-beta", Progress: t.Output()}
	first := must(Run(t.Context(), request))
	request.Out = t.TempDir()
	second := must(Run(t.Context(), request))
	if after := tree(game.Dir); after != before {
		t.Errorf("the game's folder was\n%s\nand is\n%s", before, after)
	}
	if entries := must(os.ReadDir(request.Out)); len(entries) != 3 {
		t.Fatalf("wrote %v", entries)
	}
	for i, path := range first.Archives {
		if !bytes.Equal(must(os.ReadFile(path)), must(os.ReadFile(second.Archives[i]))) {
			t.Errorf("%s differs the second time", filepath.Base(path))
		}
	}

	open := func(name string) map[string]file { return unpack(filepath.Join(request.Out, name)) }
	linux, windows, page := open("tiny-game-linux-amd64.tar.gz"), open("tiny-game-windows-amd64.zip"), open("tiny-game-web.zip")
	const licences = "licences/Go.txt licences/example.com_letters.txt licences/example.com_tiny-game.txt "
	for got, want := range map[string]string{
		listing(linux, "tiny-game-linux-amd64/"):              "LICENSE " + licences + "tiny-game* tiny-game-server* tiny-game.desktop* tiny-game.png",
		listing(windows, "tiny-game-windows-amd64/"):          "LICENSE " + licences + "tiny-game-server.exe* tiny-game.exe*",
		listing(page, ""):                                     "LICENSE client.wasm.gz index.html " + licences + "loader.js wasm_exec.js",
		string(page["licences/example.com_letters.txt"].data): "the module's terms\n\nthe font's terms",
		string(must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(page["client.wasm.gz"].data)))))[:4]): "\x00asm",
	} {
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	if index := string(page["index.html"].data); !strings.Contains(index, "<title>Tiny game</title>") || !strings.Contains(index, "data:image/png;base64,iVBOR") {
		t.Errorf("the page lacks its title or icon:\n%s", index)
	}
	checkExe(t, windows["tiny-game-windows-amd64/tiny-game.exe"].data, pe.IMAGE_SUBSYSTEM_WINDOWS_GUI)
	checkExe(t, windows["tiny-game-windows-amd64/tiny-game-server.exe"].data, pe.IMAGE_SUBSYSTEM_WINDOWS_CUI)
}

func checkExe(t *testing.T, exe []byte, subsystem uint16) {
	t.Helper()
	if got := must(pe.NewFile(bytes.NewReader(exe))).OptionalHeader.(*pe.OptionalHeader64).Subsystem; got != subsystem {
		t.Errorf("the subsystem is %d, want %d", got, subsystem)
	}
	resources := must(winres.LoadFromEXE(bytes.NewReader(exe)))
	must(resources.GetIcon(winres.ID(1)))
	info := must(version.FromBytes(resources.Get(winres.RT_VERSION, winres.ID(1), version.LangDefault)))
	texts := *info.Table()[version.LangDefault]
	if info.FileVersion != [4]uint16{1, 2, 3} || texts[version.ProductVersion] != "1.2.3-beta" || texts[version.ProductName] != "Tiny game" {
		t.Errorf("the version is %v, %v", info.FileVersion, texts)
	}
}

func TestSettingsOfVersionOneChooseWhatIsPacked(t *testing.T) {
	game := tinyGame(t)
	game.Write("tools/editor/main.go", "//go:build extra\n\npackage main\n\nfunc main() {}\n")
	game.Write("docs/manual/first.txt", "")
	game.Write("run.sh", "")
	game.Write("art/logo.png", string(plainIcon))
	if err := os.Chmod(filepath.Join(game.Dir, "run.sh"), 0o700); err != nil {
		t.Fatal(err)
	}
	game.Write(settingsFile, "\ufeff"+strings.ReplaceAll(`version = 1
name = "tiny"
title = "Tiny & true"
release = "2.0"
bundle = "com.example.tiny"
icon = 'art\logo.png'
programs = ["./client/", "tools/editor"]
files = ["docs/manual", "run.sh", "LICENSE"]
tags = ["extra"]
with_web = true
`, "\n", "\r\n"))
	result := must(Run(t.Context(), Request{Dir: game.Dir, Out: t.TempDir(), Platforms: []string{"linux/amd64"}, Progress: t.Output()}))
	files := unpack(result.Archives[0])
	page := files["tiny-linux-amd64/web/index.html"]
	maps.DeleteFunc(files, func(name string, _ file) bool {
		return strings.Contains(name, "licences/") || strings.Contains(name, "web/")
	})
	if got, want := listing(files, "tiny-linux-amd64/"), "LICENSE editor* manual/first.txt run.sh* tiny* tiny.desktop* tiny.png"; got != want || result.Version != "2.0" {
		t.Errorf("version %s has %s, want %s", result.Version, got, want)
	}
	if !bytes.Contains(page.data, []byte("<title>Tiny &amp; true</title>")) {
		t.Errorf("the page is %s", page.data)
	}
}

func TestAPackedClientKnowsItsVersionAndHasNoInspectorUnlessItAsks(t *testing.T) {
	testenv.Slow(t)
	if runtime.GOOS != "linux" {
		t.Skip("runs the archive for Linux")
	}
	out := testenv.Shell{T: t, Dir: t.TempDir()}
	for given, want := range map[string]string{"3.1": "3.1 3.1 false true\n", "": versionInGit(t.Context(), ".") + " own false true\n"} {
		result := must(Run(t.Context(), Request{
			Dir: "testdata/inspected", Out: out.Dir, Platforms: []string{"linux/" + runtime.GOARCH}, Version: given, Progress: t.Output(),
		}))
		out.Run("tar", "-xzf", result.Archives[0], "--strip-components=1")
		if got := out.Run("./inspected"); got != want {
			t.Errorf("it printed %q, want %q", got, want)
		}
	}
	if !strings.Contains(out.Read("licences/Go-fonts.txt"), "Bigelow") || out.Read("licences/github.com_mullion_mullion.txt") != testenv.Checkout(t).Read("LICENSE") {
		t.Error("a licence is not the right one")
	}
}

func TestTheVersionComesFromGit(t *testing.T) {
	testenv.Program(t, "git")
	repository := testenv.Shell{T: t, Dir: t.TempDir()}
	git := func(args ...string) string {
		return strings.TrimSpace(repository.Run("git", append([]string{"-c", "user.name=a", "-c", "user.email=a@example.com"}, args...)...))
	}
	want := func(want string) {
		t.Helper()
		if got := versionInGit(t.Context(), repository.Dir); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	git("init", "-q")
	want("v0.0.0")
	repository.Write("a", "1")
	git("add", "a")
	git("commit", "-qm", "a")
	want("v0.0.0-" + git("rev-parse", "--short", "HEAD"))
	git("tag", "v1.4")
	repository.Write("dist/a.zip", "")
	want("v1.4")
	repository.Write("a", "22")
	want("v1.4+dirty")
}

func TestAFaultIsNamedAndLeavesNothing(t *testing.T) {
	writes := func(path, content string) func(testenv.Shell, *Request) {
		return func(game testenv.Shell, _ *Request) { game.Write(path, content) }
	}
	for want, spoil := range map[string]func(testenv.Shell, *Request){
		`unknown platform "amiga": choose from [windows/amd64`: func(_ testenv.Shell, r *Request) { r.Platforms = []string{"web", "amiga"} },
		"nowhere is not a folder":                              func(_ testenv.Shell, r *Request) { r.Dir = "nowhere" },
		"cannot read the icon: open lost.png":                  func(_ testenv.Shell, r *Request) { r.Icon = "lost.png" },
		`the version "1.0 -X" may have only`:                   func(_ testenv.Shell, r *Request) { r.Version = "1.0 -X" },
		"the folder does not exist":                            func(_ testenv.Shell, r *Request) { r.Programs = []string{"klient"} },
		"it is not package main":                               func(_ testenv.Shell, r *Request) { r.Programs = []string{"letters"} },
		"the go command is needed":                             func(game testenv.Shell, _ *Request) { game.T.Setenv("PATH", "") },
		"icon.png must be a PNG":                               writes("client/icon.png", string(plainIcon[:200])),
		"main.go:2:15: undefined: oops":                        writes("server/main.go", "package main\nfunc main() { oops() }"),
		"pack.toml names lost.txt":                             writes(settingsFile, "version = 1\nfiles = ['lost.txt']"),
		"pack.toml: tittle":                                    writes(settingsFile, "version = 1\ntittle = 'A'"),
		`the name "../up"`:                                     writes(settingsFile, "version = 1\nname = '../up'"),
		"two things named client":                              writes(settingsFile, "version = 1\nname = 'client'\nfiles = ['client']"),
	} {
		t.Run(want, func(t *testing.T) {
			game, out, scratch := tinyGame(t), t.TempDir(), t.TempDir()
			t.Setenv("TMPDIR", scratch)
			request := Request{Dir: game.Dir, Out: out, Platforms: []string{"linux/amd64"}, Progress: t.Output()}
			spoil(game, &request)
			if _, err := Run(t.Context(), request); !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("the error is: %v", err)
			}
			if left := append(must(os.ReadDir(out)), must(os.ReadDir(scratch))...); len(left) > 0 {
				t.Errorf("it left %v", left)
			}
		})
	}
}

func TestAnArchiveThatIsCutShortSparesTheOneBefore(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, name := range []string{"a.zip", "a.tar.gz"} {
		out := testenv.Shell{T: t, Dir: t.TempDir()}
		out.Write(name, "before")
		path := filepath.Join(out.Dir, name)
		unreadable := writeArchive(t.Context(), path, "", []file{{name: "a", data: plainIcon}, {name: "b", source: "lost"}})
		interrupted := writeArchive(stopped, path, "", []file{{name: "a"}})
		if entries := must(os.ReadDir(out.Dir)); unreadable == nil || interrupted == nil || len(entries) != 1 || out.Read(name) != "before" {
			t.Errorf("after %v and %v there is %v", unreadable, interrupted, entries)
		}
	}
}
