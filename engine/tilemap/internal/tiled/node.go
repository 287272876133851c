package tiled

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// A node is an element of TMX. JSON is translated into the same, so that one reader serves both.
type node struct {
	name       string
	attributes []attribute
	children   []*node
	text       []byte
	// offset is where the node lies in its file, in bytes.
	offset int64
}

type attribute struct{ name, value string }

func (n *node) lookup(name string) (string, bool) {
	for _, a := range n.attributes {
		if a.name == name {
			return a.value, true
		}
	}
	return "", false
}

func (n *node) get(name string) string {
	value, _ := n.lookup(name)
	return value
}

func (n *node) set(name, value string) { n.attributes = append(n.attributes, attribute{name, value}) }

// all yields the children of a name. A nil node has none.
func (n *node) all(name string) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		if n == nil {
			return
		}
		for _, child := range n.children {
			if child.name == name && !yield(child) {
				return
			}
		}
	}
}

func (n *node) child(name string) *node {
	for child := range n.all(name) {
		return child
	}
	return nil
}

// elementCount counts the elements of all the files of one map.
type elementCount int

func (c *elementCount) add(depth int) error {
	*c++
	switch {
	case depth > maxDepth:
		return fmt.Errorf("it is nested over the limit of %d levels", maxDepth)
	case *c > maxElements:
		return fmt.Errorf("the map is over the limit of %d elements", maxElements)
	}
	return nil
}

// parseXML returns the root element, or an error and the offset at which it arose.
func parseXML(content []byte, count *elementCount) (*node, int64, error) {
	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.CharsetReader = charsetReader
	var open []*node
	for {
		token, err := decoder.Token()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			err = fmt.Errorf("damaged XML: %.200s", syntax.Msg)
		} else if errors.Is(err, io.EOF) {
			err = errors.New("the XML holds no element")
		}
		if err != nil {
			return nil, decoder.InputOffset(), err
		}
		switch token := token.(type) {
		case xml.StartElement:
			n := &node{name: token.Name.Local, offset: decoder.InputOffset(), attributes: make([]attribute, 0, len(token.Attr))}
			for _, a := range token.Attr {
				n.set(a.Name.Local, a.Value)
			}
			if len(open) > 0 && len(open) < maxDepth && open[len(open)-1].takesCell(n) {
				open[len(open)-1].addCell(n)
			} else if err := count.add(len(open)); err != nil {
				return nil, n.offset, err
			} else if len(open) > 0 {
				open[len(open)-1].children = append(open[len(open)-1].children, n)
			}
			open = append(open, n)
		case xml.EndElement:
			if len(open) == 1 {
				return open[0], 0, nil
			}
			open = open[:len(open)-1]
		case xml.CharData:
			if len(open) > 0 {
				open[len(open)-1].text = append(open[len(open)-1].text, token...)
			}
		}
	}
}

func (n *node) takesCell(child *node) bool {
	return child.name == "tile" && (n.name == "data" || n.name == "chunk")
}

// addCell keeps an element that stands for one cell as CSV, which takes a small part of the memory.
func (n *node) addCell(cell *node) {
	gid := cell.get("gid")
	if gid == "" {
		gid = "0"
	}
	n.text = append(append(n.text, gid...), ',')
}

func charsetReader(charset string, content io.Reader) (io.Reader, error) {
	switch strings.ToLower(charset) {
	case "iso-8859-1", "windows-1252", "us-ascii":
		return charmap.Windows1252.NewDecoder().Reader(content), nil
	case "utf8", "utf-16": // UTF-16 has a byte order mark, and was converted by it
		return content, nil
	}
	return nil, errors.New("save the file as UTF-8")
}
