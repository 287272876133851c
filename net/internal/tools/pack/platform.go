package pack

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
)

// platform is a target, in Go's names.
type platform struct{ os, arch string }

var web = platform{"js", "wasm"}

func knownPlatforms() []platform {
	return []platform{
		{"windows", "amd64"}, {"windows", "arm64"}, {"darwin", "amd64"}, {"darwin", "arm64"}, {"linux", "amd64"}, {"linux", "arm64"}, web,
	}
}

func (p platform) String() string {
	if p == web {
		return "web"
	}
	return p.os + "/" + p.arch
}

func parsePlatforms(names []string) (chosen []platform, err error) {
	known := knownPlatforms()
	for _, name := range names {
		i := slices.IndexFunc(known, func(p platform) bool { return strings.EqualFold(p.String(), strings.TrimSpace(name)) })
		if i < 0 {
			return nil, fmt.Errorf("unknown platform %q: choose from %v, with commas between them", name, known)
		}
		if !slices.Contains(chosen, known[i]) {
			chosen = append(chosen, known[i])
		}
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("no platform is named: choose from %v", known)
	}
	return chosen, nil
}

func (p platform) env() []string { return []string{"GOOS=" + p.os, "GOARCH=" + p.arch} }

func (p platform) isOwnLinux() bool {
	return runtime.GOOS == "linux" && p == platform{runtime.GOOS, runtime.GOARCH}
}

func (p platform) label(game string) string {
	return game + "-" + strings.ReplaceAll(p.String(), "/", "-")
}

func (p platform) archiveName(game string) string {
	if p == web || p.os == "windows" {
		return p.label(game) + ".zip"
	}
	return p.label(game) + ".tar.gz"
}

// topFolder is empty for the web, since hosts look for index.html at the top.
func (p platform) topFolder(game string) string {
	if p == web {
		return ""
	}
	return p.label(game)
}
