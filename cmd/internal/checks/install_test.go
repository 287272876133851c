package checks

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A stranger gets the module from a repository or from a module proxy. Both are
// made here from the checkout, under a version that no release will have.
func TestInstallingAndStartingANewGame(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the whole engine twice more")
	}
	for name, publish := range map[string]func(shell, string) []string{"git": publishToGit, "zip": publishToProxy} {
		t.Run(name, func(t *testing.T) {
			version := fmt.Sprintf("v0.0.0-check.%d", time.Now().UnixNano())
			bin, home := t.TempDir(), t.TempDir()
			user := shell{t, home, publish(checkout(t), version)}.with("GOBIN="+bin, "CGO_ENABLED=0", "GOSUMDB=off")
			forgetAfterwards(user, version)

			user.run("go", "install", module+"/cmd/mullion@"+version, module+"/cmd/vitrail@"+version)
			if got := user.run(filepath.Join(bin, "vitrail"), "--version"); !strings.Contains(got, version) {
				t.Errorf("vitrail --version says %q", got)
			}
			mullion := filepath.Join(bin, "mullion")
			playDemo(user, mullion, "--stage", "storm")

			user.run(mullion, "new", "My Sparks")
			game := user.in(filepath.Join(home, "My Sparks"))
			if goMod := game.read("go.mod"); !strings.Contains(goMod, version) || strings.Contains(goMod, "replace") {
				t.Errorf("go.mod is:\n%s", goMod)
			}
			proveGame(game)
		})
	}
}

func TestANewGameBuildsAgainstACheckout(t *testing.T) {
	sh, dir := checkout(t), t.TempDir()
	sh.run("go", "run", "./cmd/mullion", "new", dir, "--engine", ".")
	game := sh.in(dir)
	if n := game.lines("*.go", "*/*.go"); n >= 150 {
		t.Errorf("the new game has %d lines, and the manual promises under 150", n)
	}
	if unformatted := game.run("gofmt", "-l", "."); unformatted != "" {
		t.Errorf("not formatted: %s", unformatted)
	}
	game.run("go", "vet", "./...")
}

// proveGame tests and builds a game with a client and a server, and plays it.
func proveGame(game shell) {
	if output := game.run("go", "test", "."); !strings.HasPrefix(output, "ok") {
		game.t.Errorf("go test says: %s", output)
	}
	game.run("go", "build", "-o", "bin/", "./client", "./server")
	server := filepath.Join(game.dir, "bin", "server")
	simulated := parseMatch(game, game.run(server, "sim", "--players", "2", "--record", "match.replay", "--json"))
	verified := parseMatch(game, game.run(server, "verify", "match.replay", "--json"))
	if simulated.Score == 0 || verified.Score != simulated.Score || verified.Hash != simulated.Hash {
		game.t.Errorf("simulated %+v, verified %+v", simulated, verified)
	}
	playDemo(game, server)
}

type match struct {
	Score   int
	Hash    string `json:"state_hash"`
	Clients []match
}

func parseMatch(sh shell, output string) (m match) {
	if err := json.Unmarshal([]byte(output), &m); err != nil || m.Hash == "" {
		sh.t.Fatalf("%v in %s", err, output)
	}
	return m
}

func playDemo(sh shell, server string, args ...string) {
	m := parseMatch(sh, sh.run(server, append([]string{"demo", "--players", "2", "--seconds", "1", "--json"}, args...)...))
	if len(m.Clients) != 2 || m.Clients[0].Hash != m.Hash || m.Clients[1].Hash != m.Hash {
		sh.t.Errorf("the demo ended on %+v", m)
	}
}

// sources lists the files that a commit of the checkout would hold.
func sources(sh shell) (paths []string) {
	for path := range strings.SplitSeq(sh.run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"), "\x00") {
		if info, err := os.Stat(filepath.Join(sh.dir, path)); err == nil && info.Mode().IsRegular() {
			paths = append(paths, path)
		}
	}
	return paths
}

func publishToGit(sh shell, version string) (env []string) {
	repo := sh.in(sh.t.TempDir())
	for _, path := range sources(sh) {
		repo.write(path, sh.read(path))
	}
	repo.run("git", "init", "-q")
	repo.run("git", "add", "-A")
	repo.run("git", "-c", "user.name=check", "-c", "user.email=check@example.com", "-c", "commit.gpgsign=false", "commit", "-qm", version)
	repo.run("git", "-c", "tag.gpgsign=false", "tag", version)
	return []string{
		"GOPRIVATE=" + module, "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://" + repo.dir + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
		"GOPROXY=" + dependencyProxies(sh),
	}
}

func publishToProxy(sh shell, version string) (env []string) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, path := range sources(sh) {
		entry, err := writer.Create(module + "@" + version + "/" + path)
		if err == nil {
			_, err = entry.Write([]byte(sh.read(path)))
		}
		if err != nil {
			sh.t.Fatal(err)
		}
	}
	if err := writer.Close(); err != nil {
		sh.t.Fatal(err)
	}
	proxy := sh.in(sh.t.TempDir())
	for name, content := range map[string]string{
		"list": version, version + ".info": `{"Version":"` + version + `"}`, version + ".mod": sh.read("go.mod"), version + ".zip": archive.String(),
	} {
		proxy.write(module+"/@v/"+name, content)
	}
	return []string{"GOPROXY=file://" + proxy.dir + "," + dependencyProxies(sh)}
}

// dependencyProxies serves the engine's dependencies from the local module
// cache, so that nothing asks the network about a version that is not there.
func dependencyProxies(sh shell) string {
	sh.run("go", "mod", "download")
	sh.run("go", "mod", "tidy", "-diff") // fetches all that a tidy of the new game will need
	return "file://" + filepath.Join(strings.TrimSpace(sh.run("go", "env", "GOMODCACHE")), "cache", "download")
}

// forgetAfterwards takes the made-up version out of the module cache again. The
// test shares that cache, since another would mean compiling every dependency anew.
func forgetAfterwards(sh shell, version string) {
	cache := strings.TrimSpace(sh.run("go", "env", "GOMODCACHE"))
	sh.t.Cleanup(func() {
		paths, _ := filepath.Glob(filepath.Join(cache, "cache/download", module, "@v", version+".*"))
		paths = append(paths, filepath.Join(cache, module+"@"+version), filepath.Join(cache, "cache/download", module, "@v/list"))
		clones, _ := filepath.Glob(filepath.Join(cache, "cache/vcs/*.info"))
		for _, info := range clones {
			if clone := strings.TrimSuffix(info, ".info"); strings.HasSuffix(sh.in("").read(info), module) {
				paths = append(paths, info, clone, clone+".lock")
			}
		}
		for _, path := range paths {
			// The cache's folders are read-only.
			_ = filepath.WalkDir(path, func(name string, _ fs.DirEntry, _ error) error { return os.Chmod(name, 0o700) })
			if err := os.RemoveAll(path); err != nil {
				sh.t.Error(err)
			}
		}
	})
}
