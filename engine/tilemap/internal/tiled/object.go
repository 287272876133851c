package tiled

import (
	"cmp"
	"image/color"
	"strings"
)

func (f *file) readObject(n *node) *Object {
	o := &Object{Visible: true, Opacity: 1}
	if name := n.get("template"); name != "" {
		if template := f.openTemplate(f.follow(n, name)); template != nil {
			*o = *template
			o.Properties[1] = template.Properties[0]
		}
	}
	o.ID, o.Properties[0] = f.whole(n, "id", 0, maxNumber), f.readProperties(n)
	o.Name, o.Class = cmp.Or(n.get("name"), o.Name), cmp.Or(n.get("type"), n.get("class"), o.Class)
	o.Position, o.Size = f.point(n, "x", "y", Point{}), f.point(n, "width", "height", o.Size)
	o.Degrees, o.Opacity, o.Visible = f.number(n, "rotation", o.Degrees), f.opacity(n, o.Opacity), f.flag(n, "visible", o.Visible)
	if text := n.get("gid"); text != "" {
		gid, ok := parseGlobalID(text)
		if !ok {
			f.fail(n, "gid is %.40q, which is not a tile's number", text)
		}
		o.Cell = f.cell(n, gid)
	}
	for _, child := range n.children {
		switch child.name {
		case "ellipse":
			o.Shape = Ellipse
		case "capsule":
			o.Shape = Capsule
		case "point":
			o.Shape = Dot
		case "polygon":
			o.Shape = Polygon
			f.readPoints(child, o)
		case "polyline":
			o.Shape = Polyline
			f.readPoints(child, o)
		case "text":
			o.Shape, o.Text = Label, f.readText(child)
		}
	}
	return o
}

// openTemplate returns nil after an error.
func (r *reader) openTemplate(name string) *Object {
	if r.err == nil && r.templates[name] == nil {
		f, root := r.open(name, "template")
		if root == nil {
			return nil
		}
		switch object := root.child("object"); {
		case object == nil:
			f.fail(root, "the template holds no object")
		case object.get("template") != "":
			f.fail(object, "a template cannot refer to itself or to another template")
		default:
			f.readTilesets(root)
			r.templates[name] = f.readObject(object)
		}
	}
	return r.templates[name]
}

func (f *file) readPoints(n *node, o *Object) {
	o.Points, o.Least, o.Most = nil, Point{}, Point{}
	for pair := range strings.FieldsSeq(n.get("points")) {
		x, y, _ := strings.Cut(pair, ",")
		p := Point{f.parseNumber(n, "a point's x", x), f.parseNumber(n, "a point's y", y)}
		if f.err != nil {
			return
		}
		o.Points = append(o.Points, p)
		o.Least, o.Most = Point{min(o.Least.X, p.X), min(o.Least.Y, p.Y)}, Point{max(o.Most.X, p.X), max(o.Most.Y, p.Y)}
	}
}

func (f *file) readText(n *node) *Text {
	across := f.choice(n, "halign", "left", "center", "right", "justify") % 3
	down := f.choice(n, "valign", "top", "center", "bottom")
	return &Text{
		Words: string(n.text), Size: cmp.Or(f.whole(n, "pixelsize", 0, maxTilePixels), 16), Color: f.color(n, "color", color.NRGBA{A: 255}),
		Wrap: f.flag(n, "wrap", false), Bold: f.flag(n, "bold", false),
		Underline: f.flag(n, "underline", false), StrikeOut: f.flag(n, "strikeout", false),
		Anchor: Point{float64(across), float64(down)}.Times(Point{0.5, 0.5}),
	}
}
