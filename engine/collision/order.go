package collision

import (
	"cmp"
	"slices"
)

// Below this many contacts, comparing them is quicker than counting digits.
const minRadixContacts = 256

func compareContacts(a, b Contact) int {
	if a.Time != b.Time {
		return cmp.Compare(a.Time, b.Time)
	}
	if a.Sensor != b.Sensor {
		return cmp.Compare(a.Sensor, b.Sensor)
	}
	return cmp.Compare(a.Other, b.Other)
}

// sortContacts orders contacts as compareContacts does, in time linear in their
// number. It returns the sorted slice and a spare one to pass in next time.
func sortContacts(contacts, spare []Contact) (sorted, next []Contact) {
	if len(contacts) < minRadixContacts {
		slices.SortFunc(contacts, compareContacts)
		return contacts, spare
	}
	spare = slices.Grow(spare[:0], len(contacts))[:len(contacts)]
	for field := range 3 {
		var varying uint64
		for i := range contacts {
			varying |= contacts[i].key(field) ^ contacts[0].key(field)
		}
		for shift := 0; varying>>shift != 0; shift += 8 {
			if byte(varying>>shift) != 0 {
				sortByDigit(spare, contacts, field, shift)
				contacts, spare = spare, contacts
			}
		}
	}
	return contacts, spare
}

// key returns a field of c, counting from the least significant.
func (c *Contact) key(field int) uint64 {
	switch field {
	case 0:
		return uint64(c.Other)
	case 1:
		return uint64(c.Sensor)
	}
	return uint64(c.Time)
}

func sortByDigit(dst, src []Contact, field, shift int) {
	var starts [256]int
	for i := range src {
		starts[byte(src[i].key(field)>>(shift&63))]++
	}
	total := 0
	for digit, count := range starts {
		starts[digit], total = total, total+count
	}
	for i := range src {
		start := &starts[byte(src[i].key(field)>>(shift&63))]
		dst[*start] = src[i]
		*start++
	}
}
