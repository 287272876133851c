package asset

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mullion/mullion/internal/filepaths"
)

const (
	maxJSONBytes = 32 << 20
	// maxCount is Aseprite's own limit on a frame's milliseconds, and on a tag's repeats.
	maxCount = 65535
)

// The parts of Aseprite's JSON that matter here. Its lists are read an entry at a time, under a limit.
type (
	aseFile struct {
		Frames json.RawMessage
		Meta   struct {
			Image             string
			Size              aseRect
			FrameTags, Slices json.RawMessage
		}
	}
	aseRect  struct{ X, Y, W, H int }
	aseFrame struct {
		Frame                        *aseRect
		SpriteSourceSize, SourceSize aseRect
		Rotated                      bool
		Duration                     int
	}
	aseTag struct {
		Name, Direction string
		From, To        int
		Repeat          json.Number // Aseprite quotes it
	}
	aseSlice struct {
		Name string
		Keys json.RawMessage
	}
	aseKey struct {
		Frame          int
		Bounds, Center aseRect
		Pivot          *image.Point
	}
)

// readAseprite calls watch with each other file that it depends on, before it reads that.
func readAseprite(files fs.FS, name string, pivot Pivot, watch func(name string)) (*layout, error) {
	name, err := filepaths.Resolve(files, ".", name)
	if err != nil {
		return nil, err
	}
	data, err := filepaths.Read(files, name, maxJSONBytes)
	if err != nil {
		return nil, err
	}
	l, file, err := parseAseprite(data, pivot)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	pictureName, err := pictureBeside(files, name, file.Meta.Image)
	if err == nil {
		watch(pictureName)
		l.picture, err = Decode(files, pictureName)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if said, size := file.Meta.Size, l.picture.Rect.Size(); said != (aseRect{}) && image.Pt(said.W, said.H) != size {
		return nil, fmt.Errorf("%s is for a picture of %d by %d pixels, and %s is %d by %d: export both again",
			name, said.W, said.H, pictureName, size.X, size.Y)
	}
	if err := l.check(); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return l, nil
}

// pictureBeside finds the picture that a JSON file names. Some versions of Aseprite write its whole path on the
// artist's disk, so a path that leads nowhere stands for the file of that name in the same folder.
func pictureBeside(files fs.FS, name, written string) (string, error) {
	written = cmp.Or(written, strings.TrimSuffix(path.Base(name), path.Ext(name))+".png")
	if found, err := filepaths.Resolve(files, path.Dir(name), written); err == nil {
		return found, nil
	}
	return filepaths.Join(path.Dir(name), written[strings.LastIndexAny(written, `/\`)+1:])
}

// parseAseprite returns a layout without its picture.
func parseAseprite(data []byte, pivot Pivot) (*layout, *aseFile, error) {
	if len(data) > 6 && string(data[4:6]) == asepriteMagic {
		return nil, nil, errors.New(asepriteRemedy)
	}
	if _, _, err := image.DecodeConfig(bytes.NewReader(data)); err == nil {
		return nil, nil, errors.New("this is a picture: load the .json that Aseprite exports with it")
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, nil, err
	}
	file, l := new(aseFile), new(layout)
	if err := json.Unmarshal(data, file); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, nil, fmt.Errorf("line %d: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
		}
		return nil, nil, plainly(err)
	}
	err = cmp.Or(
		eachEntry(file.Frames, "frame", func(f aseFrame) error { return l.addFrame(f, pivot) }),
		eachEntry(file.Meta.FrameTags, "tag", l.addTag),
		eachEntry(file.Meta.Slices, "slice", l.addSlice))
	if err != nil {
		return nil, nil, err
	}
	if len(l.frames) == 0 {
		return nil, nil, errors.New("there are no frames: this is not the JSON of Aseprite's Export Sprite Sheet")
	}
	l.takePivots()
	return l, file, nil
}

// eachEntry decodes the values of an array or an object, in the file's order.
func eachEntry[T any](list json.RawMessage, what string, use func(T) error) error {
	if len(list) == 0 || string(list) == "null" {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(list))
	opening, _ := decoder.Token() // the whole file has been parsed once, so no token fails
	if _, ok := opening.(json.Delim); !ok {
		return fmt.Errorf("the %ss are not a list", what)
	}
	for i := 0; decoder.More(); i++ {
		if i == maxFrames {
			return fmt.Errorf("the %ss are over the limit of %d", what, maxFrames)
		}
		if opening == json.Delim('{') {
			_, _ = decoder.Token()
		}
		var entry T
		err := plainly(decoder.Decode(&entry))
		if err == nil {
			err = use(entry)
		}
		if err != nil {
			return fmt.Errorf("%s %d: %w", what, i, err)
		}
	}
	return nil
}

// plainly words a value of the wrong type without the names of Go's types.
func plainly(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be a JSON %.40s", cmp.Or(strings.ToLower(wrong.Field), "it"), wrong.Value)
	}
	return err
}

func (r aseRect) area() (image.Rectangle, error) {
	if min(r.W, r.H) < 0 || min(r.X, r.Y) < -maxSidePixels || max(r.X, r.Y, r.W, r.H) > maxSidePixels || r.W*r.H > maxPixels {
		return image.Rectangle{}, fmt.Errorf("an area of %d by %d at %d, %d is negative, or over the limit of a picture", r.W, r.H, r.X, r.Y)
	}
	return image.Rect(r.X, r.Y, r.X+r.W, r.Y+r.H), nil
}

func (l *layout) addFrame(f aseFrame, pivot Pivot) error {
	switch {
	case f.Frame == nil:
		return errors.New(`it has no "frame" rectangle`)
	case f.Rotated:
		return errors.New("it is rotated: pack the sheet without rotation")
	case f.Duration < 0 || f.Duration > maxCount:
		return fmt.Errorf("a duration of %d ms is not from 0 to %d", f.Duration, maxCount)
	}
	area, areaErr := f.Frame.area()
	kept, keptErr := f.SpriteSourceSize.area()
	whole, wholeErr := cmp.Or(f.SourceSize, *f.Frame).area()
	l.frames = append(l.frames, frame{
		area: area, offset: kept.Min, pivot: pivot.of(whole.Size()), time: cmp.Or(span(f.Duration)*millisecond, defaultFrameTime),
	})
	return cmp.Or(areaErr, keptErr, wholeErr)
}

func (l *layout) addTag(t aseTag) error {
	direction := slices.Index([]string{"forward", "reverse", "pingpong", "pingpong_reverse"}, cmp.Or(t.Direction, "forward"))
	if direction < 0 {
		return fmt.Errorf("the direction %.40q is not forward, reverse, pingpong or pingpong_reverse", t.Direction)
	}
	passes, err := strconv.ParseUint(cmp.Or(string(t.Repeat), "0"), 10, 16)
	if err != nil {
		return fmt.Errorf("a repeat of %.40s is not from 0 to %d", t.Repeat, maxCount)
	}
	l.tags = append(l.tags, tag{t.Name, t.From, t.To, direction%2 == 1, direction >= 2, int(passes)})
	return nil
}

func (l *layout) addSlice(s aseSlice) error {
	var keys []sliceKey
	err := eachEntry(s.Keys, "key", func(k aseKey) error {
		bounds, boundsErr := k.Bounds.area()
		center, centerErr := k.Center.area()
		if k.Frame < 0 || max(bounds.Dx(), bounds.Dy()) > maxFrameSide {
			return fmt.Errorf("its frame is negative, or it is over the limit of %d pixels a side", maxFrameSide)
		}
		l.keys++
		if l.keys > maxFrames {
			return fmt.Errorf("the keys of all slices are over the limit of %d", maxFrames)
		}
		keys = append(keys, sliceKey{k.Frame, bounds, center, k.Pivot})
		return cmp.Or(boundsErr, centerErr)
	})
	slices.SortStableFunc(keys, func(a, b sliceKey) int { return cmp.Compare(a.frame, b.frame) })
	l.slices = append(l.slices, slice{s.Name, keys})
	return err
}

// takePivots gives each frame the pivot of the slice named "pivot", or else of the first slice that has one.
func (l *layout) takePivots() {
	hasPivot := func(s slice) bool {
		return slices.ContainsFunc(s.keys, func(k sliceKey) bool { return k.pivot != nil })
	}
	i := slices.IndexFunc(l.slices, func(s slice) bool { return strings.EqualFold(s.name, "pivot") && hasPivot(s) })
	if i < 0 {
		i = slices.IndexFunc(l.slices, hasPivot)
	}
	if i < 0 {
		return
	}
	for n := range l.frames {
		if key, ok := l.slices[i].at(n); ok && key.pivot != nil {
			l.frames[n].pivot = point(key.bounds.Min.Add(*key.pivot))
		}
	}
}
