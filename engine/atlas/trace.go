package atlas

import (
	"fmt"
	"strconv"
	"strings"
)

// Trace returns the path that a drawing describes in a subset of SVG's path notation, with absolute coordinates
// parted by spaces or commas:
//
//	M x y              start a line
//	L x y              straight on
//	Q cx cy x y        a curve with one control point
//	C ax ay bx by x y  a curve with two
//	Z                  back to the line's start
//
// A command repeats while numbers follow, and M goes on as L. Drawings are part of a program, so Trace panics on one
// that is malformed.
func Trace(drawing string) Path {
	var path Path
	rest := strings.TrimSpace(drawing)
	for rest != "" {
		command := rest[0]
		end := 1 + strings.IndexAny(rest[1:]+"Z", "MLQCZ")
		points, err := parsePoints(rest[1:end])
		if err == nil {
			path, err = extend(path, command, points)
		}
		if err != nil {
			panic(fmt.Sprintf("atlas.Trace: %q: %v", rest[:end], err))
		}
		rest = rest[end:]
	}
	return path
}

func parsePoints(text string) ([]Point, error) {
	fields := strings.Fields(strings.ReplaceAll(text, ",", " "))
	if len(fields)%2 != 0 {
		return nil, fmt.Errorf("%d numbers do not make pairs", len(fields))
	}
	points := make([]Point, len(fields)/2)
	for i, field := range fields {
		v, err := strconv.ParseFloat(field, 32)
		if err != nil {
			return nil, err
		}
		points[i/2] = Point{points[i/2].Y, float32(v)}
	}
	return points, nil
}

func extend(path Path, command byte, points []Point) (Path, error) {
	if command == 'M' && len(points) > 0 {
		return append(path, points), nil
	}
	order := 1 + strings.IndexByte("LQC", command)
	if len(path) == 0 || command != 'Z' && (order == 0 || len(points)%order != 0) {
		return nil, fmt.Errorf("want M first, then L, Q, C or Z with 1, 2, 3 or no points each")
	}
	line := &path[len(path)-1]
	if command == 'Z' {
		*line = append(*line, (*line)[0])
		return path, nil
	}
	for ; len(points) > 0; points = points[order:] {
		*line = appendCurve(*line, append([]Point{(*line)[len(*line)-1]}, points[:order]...))
	}
	return path, nil
}

// appendCurve flattens a Bézier curve, all but its first point.
func appendCurve(line, controls []Point) []Point {
	steps := 1
	if len(controls) > 2 {
		lo, hi := Path{controls}.Bounds()
		steps = 5 + int(1.2*sqrt(hypot(hi.X-lo.X, hi.Y-lo.Y)))
	}
	for step := 1; step <= steps; step++ {
		t := float32(step) / float32(steps)
		var p [4]Point
		for n := copy(p[:], controls) - 1; n > 0; n-- {
			for i := range n {
				p[i] = Point{lerp(p[i].X, p[i+1].X, t), lerp(p[i].Y, p[i+1].Y, t)}
			}
		}
		line = append(line, p[0])
	}
	return line
}
