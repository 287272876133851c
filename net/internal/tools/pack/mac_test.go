package pack

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"image"
	"image/color"
	"image/png"
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestTheMacAppHasItsProgramPlistAndIcon(t *testing.T) {
	g := game{settings: settings{Title: "Cats & <dogs> 1/2", Release: "v1.12-3-gabc", Bundle: "com.example.cats"}, icon: must(loadIcon(""))}
	files := map[string]file{}
	for _, f := range g.forMac([]file{{name: "cats", executable: true}, {name: "cats-server", executable: true}}) {
		files[f.name] = f
	}
	const contents = "Cats & <dogs> 1-2.app/Contents/"
	if got, want := listing(files, contents), "Info.plist MacOS/cats* Resources/icon.icns cats-server*"; got != want {
		t.Fatalf("got %s, want %s", got, want)
	}

	var plist struct {
		Keys    []string `xml:"dict>key"`
		Strings []string `xml:"dict>string"`
	}
	if err := xml.Unmarshal(files[contents+"Info.plist"].data, &plist); err != nil {
		t.Fatal(err)
	}
	for key, want := range map[string]string{
		"CFBundleName": g.Title, "CFBundleExecutable": "cats", "CFBundleIconFile": "icon.icns",
		"CFBundleIdentifier": g.Bundle, "CFBundleShortVersionString": "1.12.0", "CFBundlePackageType": "APPL",
	} {
		if got := plist.Strings[slices.Index(plist.Keys, key)]; got != want {
			t.Errorf("%s is %q, want %q", key, got, want)
		}
	}

	icns, sides := files[contents+"Resources/icon.icns"].data, map[string]int{}
	if !strings.HasPrefix(string(icns), "icns") || int(binary.BigEndian.Uint32(icns[4:])) != len(icns) {
		t.Fatalf("the icon starts with %q", icns[:8])
	}
	for rest := icns[8:]; len(rest) > 0; {
		length := binary.BigEndian.Uint32(rest[4:])
		sides[string(rest[:4])] = must(png.Decode(bytes.NewReader(rest[8:length]))).Bounds().Dx()
		rest = rest[length:]
	}
	if !maps.Equal(sides, map[string]int{"ic11": 32, "ic12": 64, "ic07": 128, "ic08": 256, "ic09": 512}) {
		t.Errorf("the icon has %v", sides)
	}
}

func TestASmallIconKeepsItsEdgesAndItsShape(t *testing.T) {
	art := image.NewRGBA(image.Rect(0, 0, 2, 1))
	red, blue := color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}
	art.Set(0, 0, red)
	art.Set(1, 0, blue)
	large := icon{art}.sized(16)
	if got := [...]color.Color{large.At(7, 4), large.At(8, 11), large.At(8, 3), large.At(8, 12)}; got != [...]color.Color{red, blue, color.RGBA{}, color.RGBA{}} {
		t.Errorf("got %v", got)
	}
}

func TestAHugeIconIsRefused(t *testing.T) {
	var wide bytes.Buffer
	if err := png.Encode(&wide, image.NewGray(image.Rect(0, 0, maxIconSide+1, 1))); err != nil {
		t.Fatal(err)
	}
	if _, err := decodeIcon(wide.Bytes()); err == nil {
		t.Error("it was taken")
	}
}
