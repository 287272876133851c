// Text shows names in many scripts, a theme's text size, and a pixel font. Run it from its own folder with --edit, and
// wide.ttf reloads when it is saved. The names need a font of the system, or one more call of Library.Font.
package main

//go:generate go run ../../internal/pixelfont/write wide.ttf

import (
	"embed"
	"flag"
	"io/fs"
	"log"
	"os"
	"strconv"
	"time"

	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/asset"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/ebiten"
	"github.com/mullion/mullion/engine/ui"
)

//go:embed wide.ttf
var embedded embed.FS

func main() {
	edit := flag.Bool("edit", false, "read the font from the present folder, and reload it when it is saved")
	flag.Parse()
	var files fs.FS = embedded
	if *edit {
		files = os.DirFS(".")
	}
	err := app.Run(ebiten.Backend(), gfx.WindowConfig{Title: "Text"}, func(a *app.App) error {
		u, art := ui.New(a, nil), asset.NewLibrary(files, gfx.Nearest)
		wide := art.FontWith(a.Canvas, "wide.ttf", gfx.FontOptions{Pixels: 8})
		a.OnPoll(func(elapsed time.Duration) {
			if err := art.Reload(elapsed); err != nil {
				u.Toast(err.Error())
			}
		})
		a.Scenes.Push(u.Screen(ui.Pad(90, 70, ui.Row(controls(u.Theme, wide), scores()))))
		return art.Err()
	})
	if err != nil {
		log.Fatal(err)
	}
}

func controls(theme *ui.Theme, wide gfx.Font) ui.Widget {
	chat := ui.Grow(&ui.Log{Lines: []ui.LogLine{
		{Speaker: "さくら", Text: "こんばんは。今日は三回戦までやりましょう。準備ができたら教えてください。"},
		{Speaker: "ليلى", Text: "مرحبا بالجميع، سألعب بعد 5 دقائق"},
		{Speaker: "प्रिया", Text: "नमस्ते, मैं तैयार हूँ।"},
	}})
	say := &ui.TextInput{Placeholder: "Say something"}
	say.OnSubmit = func(text string) {
		chat.Lines, say.Text = append(chat.Lines, ui.LogLine{Speaker: "You", Text: text}), ""
	}
	pixel := &ui.Toggle{Label: "Pixel font", OnChange: func(on bool) {
		theme.Font, theme.StrongFont = gfx.Regular, gfx.Bold
		if on {
			theme.Font, theme.StrongFont = wide, wide
		}
	}}
	size := &ui.Slider{
		Label: "Text size", Value: 30, Min: 20, Max: 60, Step: 2,
		Format:   func(size float32) string { return strconv.Itoa(int(size)) },
		OnChange: func(size float32) { theme.TextSize = size },
	}
	return ui.Panel(&ui.Heading{Text: "Text"}, pixel, size, chat, say)
}

func scores() ui.Widget {
	list := &ui.List{Columns: []ui.ListColumn{{Title: "Player"}, {Title: "Score", Width: 160, Align: gfx.Right}}}
	for i, name := range []string{"山田さくら", "ليلى عبد الله", "प्रिया क्षत्रिय", "김민준", "שרה לוי", "สมชาย", "Nguyễn Hương", "Мария", "Zoé"} {
		list.Rows = append(list.Rows, []ui.Cell{{Text: name}, {Text: strconv.Itoa(9400 - 730*i), Tone: ui.Accent}})
	}
	return ui.Panel(&ui.Heading{Text: "Scores"}, ui.Grow(list))
}
