package snapshot

import (
	"encoding/json"
	"iter"
	"strconv"
	"strings"
)

// A number is one field of a record's flat form: a folded field, and the index of
// each array round it. The indexes are good only until the next number.
type number struct {
	*field
	indexes []int
}

// numbers visits the flat form in order without building it, and counts as it goes.
func (r record) numbers() iter.Seq2[int, number] {
	return func(yield func(int, number) bool) {
		count := 0
		unfold(r.Fields, make([]int, 0, maxDepth), func(n number) bool {
			count++
			return yield(count-1, n)
		})
	}
}

func unfold(fields []field, indexes []int, yield func(number) bool) bool {
	for i := range fields {
		f := &fields[i]
		if f.Kind != arrayKind && !yield(number{f, indexes}) {
			return false
		}
		for cell := 0; f.repeats() && cell < f.Count; cell++ {
			if !unfold(f.Fields, append(indexes, cell), yield) {
				return false
			}
		}
	}
	return true
}

// appendIndexed appends a path or a rate, with the first use of each letter replaced by its index.
func (n number) appendIndexed(dst []byte, text string) []byte {
	var replaced uint32
	for {
		open := strings.IndexByte(text, '[') + 1
		if open == 0 || open+1 >= len(text) {
			return append(dst, text...)
		}
		dst, text = append(dst, text[:open]...), text[open:]
		if depth := int(text[0] - 'i'); depth < len(n.indexes) && text[1] == ']' && replaced&(1<<depth) == 0 {
			dst, text = strconv.AppendInt(dst, int64(n.indexes[depth]), 10), text[1:]
			replaced |= 1 << depth
		}
	}
}

func (n number) indexed(text string) string { return string(n.appendIndexed(nil, text)) }

// writeFlat passes on, in pieces, the JSON of the flat form of a schema that has no lists.
func (s *schema) writeFlat(write func([]byte)) {
	text := writeFlatRecords([]byte(`{"components":[`), s.Components, write)
	text = writeFlatRecords(append(text, `],"resources":[`...), s.Resources, write)
	write(append(text, `]}`...))
}

// writeFlatRecords appends to text, and returns the part that it has not yet passed on.
func writeFlatRecords(text []byte, records []record, write func([]byte)) []byte {
	const pieceBytes = 4096
	type quotedField struct{ path, rest string }
	quoted := map[*field]quotedField{}
	for i, r := range records {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, `{"name":`+quote(r.Name)+`,"fields":[`...)
		for j, n := range r.numbers() {
			q, known := quoted[n.field]
			if !known {
				q = quotedField{`{"path":` + quote(n.Path), `,"kind":` + quote(n.Kind)}
				if n.Rate != "" {
					q.rest += `,"rate":` + quote(n.Rate)
				}
				quoted[n.field] = q
			}
			if j > 0 {
				text = append(text, ',')
			}
			text = append(n.appendIndexed(n.appendIndexed(text, q.path), q.rest), '}')
			if len(text) >= pieceBytes {
				write(text)
				text = text[:0]
			}
		}
		text = append(text, `]}`...)
	}
	return text
}

func quote(s string) string {
	text, _ := json.Marshal(s) // a string cannot fail
	return string(text)
}
