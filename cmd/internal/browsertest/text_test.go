//go:build linux

package browsertest

import (
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/internal/testenv"
)

// pageText is the browser's own picture of a whole line.
const pageText = `(() => {
	const c = Object.assign(document.createElement("canvas"), {width: 700, height: 200}).getContext("2d")
	c.fillRect(0, 0, 700, 200)
	Object.assign(c, {font: "64px sans-serif", fillStyle: "#fff"})
	c.fillText(%q, 20, 120)
	return c.canvas.toDataURL().split(",")[1]
})()`

func TestNamesAreShapedInABrowser(t *testing.T) {
	p := openChromium(t).visit(serve(t, probeClient).lanPage)
	p.expect("typeof probe", "object")
	picture := func(expression string) image.Image {
		return must(png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(p.text(expression)))))
	}
	for _, name := range []string{"山田さくら", "عبدالله", "श्रीकृष्ण"} {
		if share := testenv.InkDifference(picture(fmt.Sprintf(`probe.drawText(%q, "")`, name)), picture(fmt.Sprintf(pageText, name))); share > 0.02 {
			t.Errorf("%s in the system's font: %.0f%% of the ink is elsewhere", name, 100*share)
		}
	}
	// These are fonts that the browser would not choose.
	for text, name := range map[string]string{"Go (ليلى محمد) 12": "NotoKufiArabic", "Hi कीर्ति क्षत्रिय": "NotoSerifDevanagari"} {
		font, window := testenv.Font(t, "truetype/noto/"+name+"-Regular.ttf"), headless.New(700, 200)
		c := gfx.NewCanvas(window)
		must(c.AddFont(font))
		onDesktop := window.Capture(func() {
			c.Fit(gfx.Resolution{Width: 700, Height: 200})
			c.Text(text, 20, 100, gfx.TextStyle{Size: 64, Color: gfx.White()})
			c.Flush()
		})
		inPage := picture(fmt.Sprintf(`probe.drawText(%q, %q)`, text, base64.StdEncoding.EncodeToString(font)))
		if share := testenv.InkDifference(inPage, onDesktop); share > 0.02 {
			t.Errorf("%s in a given font: %.0f%% of the ink is elsewhere", text, 100*share)
		}
	}
	p.checkConsole()
}
