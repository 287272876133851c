package pack

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// desktopEntry starts the program that lies beside it or, once installed, the one on the PATH.
const desktopEntry = `[Desktop Entry]
Type=Application
Name=%s
Exec=sh -c "PATH=\\"\\$(dirname \\"\\$0\\"):\\$PATH\\" exec %[2]s" %%k
Icon=%[2]s
Terminal=false
Categories=Game;
`

// forLinux adds the client's desktop entry and icon.
func (g *game) forLinux(programs []file) []file {
	client := programs[0].name
	return append(programs,
		file{name: client + ".desktop", data: fmt.Appendf(nil, desktopEntry, strings.ReplaceAll(g.Title, `\`, `\\`), client), executable: true},
		file{name: client + ".png", data: g.icon.png(256)},
	)
}

// voiceLibraries returns Opus, PortAudio and what they need beyond a desktop's own libraries, with their licences.
func (p *packer) voiceLibraries(ctx context.Context, client string) (files []file, err error) {
	everywhere := []string{"libc", "libm", "libdl", "libpthread", "libresolv", "libasound", "libstdc++", "libgcc_s"}
	listing, err := run(ctx, p.scratch, nil, "ldd", client)
	if err != nil {
		return nil, fmt.Errorf("cannot list the libraries for voice: %w", err)
	}
	for _, found := range regexp.MustCompile(`(([^\s.]+)\S*) => (/\S+)`).FindAllStringSubmatch(listing, -1) {
		name, stem, path := found[1], found[2], found[3]
		if slices.Contains(everywhere, stem) {
			continue
		}
		files = append(files, file{name: "lib/" + name, source: path})
		owner, _ := run(ctx, p.scratch, nil, "dpkg-query", "--search", "*/"+name) // only Debian and its kin can say
		owner, _, _ = strings.Cut(owner, ":")
		if licence := "/usr/share/doc/" + owner + "/copyright"; isFile(licence) {
			files = append(files, file{name: "licences/" + name + ".txt", source: licence})
		} else {
			p.warn("found no licence for %s", name)
		}
	}
	return files, nil
}
