package main

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"
)

// The sheet is 3 by 2 tiles of 12 by 10 with a margin of 1 and a spacing of 2, and again 2 by 1 tiles of 20 by 22.
const tilesets = `
<tileset firstgid="1" source="../art/sheet.tsx"/>
<tileset firstgid="7" name="tall" tilewidth="20" tileheight="22" objectalignment="%s">
 <tileoffset x="-3" y="4"/><image source="../art/sheet.png" trans="ff00ff"/>
</tileset>
<tileset firstgid="9" name="loose" tilewidth="42" tileheight="24" columns="0">
 <tile id="0"><image source="../art/small.png"/></tile>
 <tile id="1"><image source="../art/sheet.png" width="42" height="24"/></tile>
</tileset>`

const sheet = `<tileset name="sheet" tilewidth="12" tileheight="10" margin="1" spacing="2" tilecount="6" columns="3">
 <image source="sheet.png" width="42" height="24"/>
 <tile id="2"><animation><frame tileid="4" duration="100"/><frame tileid="2" duration="100"/></animation></tile>
</tileset>`

// noise has no two texels alike, so any misplaced one shows.
func noise(width, height int) string {
	random := rand.New(rand.NewPCG(uint64(width), 1))
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		c := color.NRGBA{R: uint8(random.IntN(255)), G: uint8(random.IntN(255)), B: uint8(random.IntN(255)), A: 255}
		picture.SetNRGBA(i%width, i/width, []color.NRGBA{c, c, c, c, {}, {R: 255, B: 255, A: 255}}[random.IntN(6)])
	}
	var encoded strings.Builder
	png.Encode(&encoded, picture) //nolint:errcheck // a Builder never fails
	return encoded.String()
}

// cells returns random tiles, of which some are empty, with random flags from a mask.
func cells(count int, flags uint32) string {
	random := rand.New(rand.NewPCG(uint64(count), 2))
	gids := make([]string, count)
	for i := range gids {
		gid := random.Uint32N(11)
		if gid != 0 {
			gid |= random.Uint32() & flags
		}
		gids[i] = fmt.Sprint(gid)
	}
	return strings.Join(gids, ",")
}

func layer(attributes string, flags uint32) string {
	return fmt.Sprintf(`<layer name="cells" width="9" height="7" %s><data encoding="csv">%s</data></layer>`, attributes, cells(63, flags))
}

func tileObjects(attributes string) string {
	return `<objectgroup ` + attributes + `>
 <object id="1" gid="7" x="50" y="45"/><object id="2" gid="8" x="44" y="40" width="40" height="66"/>
 <object id="3" gid="2147483655" x="20" y="30" width="20" height="22" rotation="90"/>
 <object id="4" gid="1073741834" x="31.25" y="60.75" width="42" height="24"/>
 <object id="5" gid="3" x="10" y="12" width="12" height="10" rotation="180"/>
 <object id="6" gid="9" x="30" y="30" visible="0"/>
</objectgroup>`
}

const shapes = `<objectgroup color="#2080f0">
 <object id="1" x="10" y="10" width="30" height="20"/><object id="2" x="50" y="10" width="20" height="30" rotation="20"/>
 <object id="3" x="20" y="35" width="30" height="20"><ellipse/></object><object id="4" x="60" y="55"><point/></object>
 <object id="5" x="8" y="50"><polygon points="0,0 20,-9 14,12"/></object><object id="6" x="40" y="5"><polyline points="0,0 9,20 30,4"/></object>
</objectgroup>`

func TestPicturesEqualTmxrasterizersForEveryFeature(t *testing.T) {
	tiled := newTiled(t)
	tiled.Write("art/sheet.png", noise(42, 24))
	tiled.Write("art/small.png", noise(6, 14))
	tiled.Write("art/sheet.tsx", sheet)
	const finite = `height="7"`
	const picture = `<image source="../art/small.png"/></imagelayer>`
	for name, grid := range map[string]string{
		"orthogonal":       `orientation="orthogonal"`,
		"right-up":         `orientation="orthogonal" renderorder="right-up"`,
		"left-down":        `orientation="orthogonal" renderorder="left-down"`,
		"left-up":          `orientation="orthogonal" renderorder="left-up"`,
		"isometric":        `orientation="isometric"`,
		"staggered y odd":  `orientation="staggered" staggeraxis="y" staggerindex="odd"`,
		"staggered x even": `orientation="staggered" staggeraxis="x" staggerindex="even"`,
		"hexagonal y even": `orientation="hexagonal" hexsidelength="4" staggeraxis="y" staggerindex="even"`,
		"hexagonal x odd":  `orientation="hexagonal" hexsidelength="6" staggeraxis="x" staggerindex="odd"`,
	} {
		flags := uint32(0xf0000000)
		if strings.HasPrefix(name, "hexagonal") {
			flags = 0xc0000000 // Tiled's examples have the turns
		}
		check := func(feature, attributes, alignment, layers string, allowed leeway) {
			t.Run(name+"/"+feature, func(t *testing.T) {
				tiled.Write("maps/map.tmx", fmt.Sprintf(`<map version="1.8" %s %s width="9" tilewidth="12" tileheight="10">`+
					tilesets+`%s</map>`, grid, attributes, alignment, layers))
				tiled.compare(t, "maps/map.tmx", "maps/map.tmx", allowed)
			})
		}
		check("flips and large tiles", finite, "unspecified", layer("", flags), leeway{})
		if strings.Contains(grid, "renderorder") {
			continue
		}
		check("groups", finite, "unspecified", `<imagelayer repeatx="1" offsetx="0" offsety="-9">`+picture+`<imagelayer repeaty="1" offsetx="70">`+picture+
			`<group offsetx="-7" offsety="3.75"><group offsetx="2.25" parallaxx="0.5">`+layer(`offsety="8"`, flags)+`</group><imagelayer>`+picture+`</group>`+
			`<group visible="0">`+layer(`offsetx="90"`, 0)+`</group>`, leeway{})
		check("half pixels", finite, "unspecified", layer(`offsetx="0.5" offsety="-2.5"`, 0), leeway{})
		check("opacity and tint", finite, "unspecified", `<imagelayer repeatx="1" repeaty="1" tintcolor="#80ff40">`+picture+
			`<group opacity="0.8" tintcolor="#ffc080">`+layer(`opacity="0.7" tintcolor="#c080ffff"`, flags)+`</group>`, leeway{levels: 3})
		check("tile objects", finite, "unspecified", tileObjects(""), leeway{})
		check("aligned objects", finite, "right", tileObjects(`draworder="index" offsetx="5"`), leeway{})
		outlines := shapes
		if name == "isometric" { // tmxrasterizer 1.8 draws the ellipse outside its box
			outlines = strings.Replace(shapes, "<ellipse/>", "", 1)
		}
		check("outlines", finite, "unspecified", outlines, leeway{levels: 32, pixels: 20})
		// At any other height, tmxrasterizer 1.8 cuts off a side of the isometric map.
		check("chunks", `infinite="1" height="16"`, "unspecified", fmt.Sprintf(`<layer width="9" height="7"><data encoding="csv">
			<chunk x="-16" y="-16" width="16" height="16">%s</chunk><chunk x="3" y="9" width="5" height="20">%s</chunk></data></layer>`,
			cells(256, flags), cells(100, flags)), leeway{})
	}
}
