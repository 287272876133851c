package settings

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
)

// merge returns theirs with the changes that lead from base to ours. All three are as [json.Marshal] writes them, and
// nil is a key that is absent. Where both sides changed one thing, ours wins.
func merge(base, ours, theirs json.RawMessage) json.RawMessage {
	switch {
	case same(base, theirs) || same(ours, theirs):
		return ours
	case same(base, ours):
		return theirs
	case ours == nil || theirs == nil || isNull(ours):
		return ours
	}
	if b, o, t, ok := decodeAll[map[string]json.RawMessage](base, ours, theirs); ok {
		return encode(mergeObjects(b, o, t))
	}
	if b, o, t, ok := decodeAll[[]json.RawMessage](base, ours, theirs); ok {
		if list, ok := mergeAdditions(b, o, t); ok {
			return encode(list)
		}
		if list, ok := mergePlaces(b, o, t); ok {
			return encode(list)
		}
	}
	return ours
}

func mergeObjects(base, ours, theirs map[string]json.RawMessage) map[string]json.RawMessage {
	merged := map[string]json.RawMessage{}
	maps.Copy(merged, theirs)
	maps.Copy(merged, ours)
	for key := range merged {
		merged[key] = merge(base[key], ours[key], theirs[key])
	}
	maps.DeleteFunc(merged, func(_ string, value json.RawMessage) bool { return value == nil })
	return merged
}

// mergeAdditions joins two lists that each hold all of base, in order. What both added counts once.
func mergeAdditions(base, ours, theirs []json.RawMessage) (merged []json.RawMessage, ok bool) {
	join := func(ours, theirs []json.RawMessage) {
		merged = append(merged, theirs...)
		added := map[string]bool{}
		for _, item := range theirs {
			added[string(item)] = true
		}
		for _, item := range ours {
			if !added[string(item)] {
				merged = append(merged, item)
			}
		}
	}
	for _, kept := range base {
		isKept := func(item json.RawMessage) bool { return same(item, kept) }
		o, t := slices.IndexFunc(ours, isKept), slices.IndexFunc(theirs, isKept)
		if o < 0 || t < 0 {
			return nil, false
		}
		join(ours[:o], theirs[:t])
		merged, ours, theirs = append(merged, kept), ours[o+1:], theirs[t+1:]
	}
	join(ours, theirs)
	return merged, true
}

// mergePlaces joins lists of one length in which the two sides changed different places.
func mergePlaces(base, ours, theirs []json.RawMessage) (merged []json.RawMessage, ok bool) {
	if len(ours) != len(base) || len(theirs) != len(base) {
		return nil, false
	}
	for i := range base {
		if !same(base[i], ours[i]) && !same(base[i], theirs[i]) {
			return nil, false
		}
		merged = append(merged, merge(base[i], ours[i], theirs[i]))
	}
	return merged, true
}

// decodeAll reports whether all three are of the type. An absent base counts as empty.
func decodeAll[T any](base, ours, theirs json.RawMessage) (b, o, t T, ok bool) {
	ok = (base == nil || json.Unmarshal(base, &b) == nil) && json.Unmarshal(ours, &o) == nil && json.Unmarshal(theirs, &t) == nil
	return b, o, t, ok
}

func encode[T map[string]json.RawMessage | []json.RawMessage](parts T) json.RawMessage {
	data, _ := json.Marshal(parts) // Every part is valid JSON.
	return data
}

func same(a, b json.RawMessage) bool { return bytes.Equal(a, b) }

func isNull(value json.RawMessage) bool { return string(value) == "null" }
