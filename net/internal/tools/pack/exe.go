package pack

import (
	"bytes"
	"fmt"
	"image"
	"os"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"
)

// forWindows gives each program its ending, its icon and its version.
func (g *game) forWindows(programs []file) ([]file, error) {
	var sizes []image.Image
	for _, side := range []int{256, 64, 48, 32, 24, 16} {
		sizes = append(sizes, g.icon.sized(side))
	}
	icon, err := winres.NewIconFromImages(sizes)
	if err != nil {
		return nil, err
	}
	var finished []file
	for i, program := range programs {
		name, description := program.name+".exe", program.name
		if i == 0 {
			description = g.Title
		}
		exe, err := g.addResources(program.source, icon, map[string]string{
			version.ProductName: g.Title, version.FileDescription: description, version.OriginalFilename: name,
			version.ProductVersion: g.Release, version.FileVersion: g.Release,
		})
		if err != nil {
			return nil, fmt.Errorf("cannot give %s its icon and version: %w", name, err)
		}
		finished = append(finished, file{name: name, data: exe, executable: true})
	}
	return finished, nil
}

// addResources patches a built program. The linker would take resources only from a file among the game's sources.
func (g *game) addResources(path string, icon *winres.Icon, texts map[string]string) ([]byte, error) {
	n := g.versionNumbers()
	info := version.Info{FileVersion: [4]uint16{n[0], n[1], n[2]}, ProductVersion: [4]uint16{n[0], n[1], n[2]}}
	for key, text := range texts {
		if err := info.Set(version.LangDefault, key, text); err != nil {
			return nil, err
		}
	}
	var resources winres.ResourceSet
	resources.SetVersionInfo(info)
	if err := resources.SetIcon(winres.ID(1), icon); err != nil {
		return nil, err
	}
	plain, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer plain.Close()
	var patched bytes.Buffer
	err = resources.WriteToEXE(&patched, plain)
	return patched.Bytes(), err
}
