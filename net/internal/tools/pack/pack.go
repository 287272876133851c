// Package pack builds a game's archives for the desktops and the web. It is `mullion pack`.
package pack

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// Request says what to pack. What it leaves empty comes from the game's pack.toml, or has a default.
type Request struct {
	// Dir is the game's folder, and Out is where the archives go.
	Dir, Out  string
	Platforms []string
	// Icon is a path from the working folder. Programs are folders within Dir.
	Version, Icon string
	Programs      []string
	// Voice gives voice chat to the client for this machine's own Linux.
	Voice bool
	// Progress gets a line for each archive, and warnings.
	Progress io.Writer
}

// Result is what was packed.
type Result struct {
	Name     string   `json:"name"`
	Version  string   `json:"version"`
	Archives []string `json:"archives"`
}

// packer builds the archives of one game, and keeps what they share.
type packer struct {
	game
	request Request
	// scratch holds everything but the archives, so that the game's folder stays as it is.
	scratch  string
	web      []file
	warnings []string
}

// Run writes an archive for each platform. An archive is whole or absent, also if ctx ends.
func Run(ctx context.Context, request Request) (Result, error) {
	platforms, err := parsePlatforms(request.Platforms)
	if err != nil {
		return Result{}, err
	}
	p := &packer{request: request}
	p.game, err = describe(ctx, request, platforms[0])
	if err != nil {
		return Result{}, err
	}
	p.scratch, err = os.MkdirTemp("", "mullion-pack-")
	if err != nil {
		return Result{}, err
	}
	defer os.RemoveAll(p.scratch)

	result := Result{Name: p.Name, Version: p.Release}
	for _, target := range platforms {
		path := filepath.Join(request.Out, target.archiveName(p.Name))
		fmt.Fprintln(request.Progress, "building", filepath.Base(path))
		files, err := p.gather(ctx, target)
		if err == nil {
			err = writeArchive(ctx, path, target.topFolder(p.Name), slices.Concat(files, p.extras))
		}
		if err != nil {
			return Result{}, fmt.Errorf("%s: %w", target, err)
		}
		result.Archives = append(result.Archives, path)
	}
	return result, nil
}

// gather builds the programs for a platform, and returns them with all that goes beside them.
func (p *packer) gather(ctx context.Context, target platform) ([]file, error) {
	if target == web {
		return p.webFiles(ctx)
	}
	voice := p.request.Voice && target.isOwnLinux()
	var programs []file
	for i, program := range p.programs {
		built, err := p.build(ctx, target, program, i == 0, voice && i == 0)
		if err != nil {
			return nil, err
		}
		programs = append(programs, built)
	}
	files, err := p.licences(ctx, target, p.programs, voice)
	if err != nil {
		return nil, err
	}
	if voice {
		libraries, err := p.voiceLibraries(ctx, programs[0].source)
		if err != nil {
			return nil, err
		}
		files = append(files, libraries...)
	}
	if p.WithWeb {
		page, err := p.webFiles(ctx)
		if err != nil {
			return nil, err
		}
		files = append(files, within("web", page)...)
	}
	switch target.os {
	case "windows":
		programs, err = p.forWindows(programs)
	case "darwin":
		programs = p.forMac(programs)
	default:
		programs = p.forLinux(programs)
	}
	return append(programs, files...), err
}

// warn says a thing once, however many archives it bears on.
func (p *packer) warn(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(p.warnings, text) {
		p.warnings = append(p.warnings, text)
		fmt.Fprintln(p.request.Progress, "warning:", text)
	}
}
