package pack

import (
	"encoding/binary"
	"fmt"
	"html"
	"strings"
)

const infoPlist = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
	<key>CFBundlePackageType</key><string>APPL</string>
	<key>CFBundleInfoDictionaryVersion</key><string>6.0</string>
	<key>CFBundleName</key><string>%[1]s</string>
	<key>CFBundleDisplayName</key><string>%[1]s</string>
	<key>CFBundleIdentifier</key><string>%[2]s</string>
	<key>CFBundleExecutable</key><string>%[3]s</string>
	<key>CFBundleIconFile</key><string>icon.icns</string>
	<key>CFBundleShortVersionString</key><string>%[4]s</string>
	<key>CFBundleVersion</key><string>%[4]s</string>
	<key>LSApplicationCategoryType</key><string>public.app-category.games</string>
	<key>NSHighResolutionCapable</key><true/>
</dict>
</plist>
`

// forMac puts the client in an app, and leaves the other programs beside it.
func (g *game) forMac(programs []file) []file {
	client, n := programs[0], g.versionNumbers()
	plist := fmt.Appendf(nil, infoPlist, html.EscapeString(g.Title), g.Bundle, client.name, fmt.Sprintf("%d.%d.%d", n[0], n[1], n[2]))
	client.name = "MacOS/" + client.name
	app := strings.TrimLeft(strings.NewReplacer("/", "-", ":", "").Replace(g.Title), ".") + ".app"
	contents := []file{client, {name: "Info.plist", data: plist}, {name: "Resources/icon.icns", data: g.icon.icns()}}
	return append(within(app+"/Contents", contents), programs[1:]...)
}

// icns is a chunk that holds a chunk for each size. A chunk is four letters, its whole length, and its content.
func (i icon) icns() []byte {
	chunk := func(kind string, content []byte) []byte {
		return append(binary.BigEndian.AppendUint32([]byte(kind), uint32(8+len(content))), content...)
	}
	var all []byte
	for _, size := range []struct {
		kind string
		side int
	}{{"ic11", 32}, {"ic12", 64}, {"ic07", 128}, {"ic08", 256}, {"ic09", 512}} {
		all = append(all, chunk(size.kind, i.png(size.side))...)
	}
	return chunk("icns", all)
}
