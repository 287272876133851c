package transport

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

const (
	maxLinkDelay     = 10 * time.Second
	maxBurstDatagram = 1000
)

// Link describes a network path for [Simulate]. The zero Link is perfect.
// All but RTT apply to each direction by itself.
type Link struct {
	// RTT is the mean round trip: half of it each way.
	RTT time.Duration
	// Jitter moves each datagram's delay by up to this much, either way.
	Jitter time.Duration
	// Loss is the share of datagrams lost, from 0 to 1.
	Loss float64
	// Burst is the mean length of a run of losses. Up to 1, losses are independent.
	Burst float64
	// Duplicate is the share of datagrams that arrive twice.
	Duplicate float64
	// Reorder is the share of datagrams held back long enough to be overtaken.
	Reorder float64
}

// ParseLink reads "RTT,JITTER,LOSS", such as "150ms,15ms,5%". Later parts may
// be left out, and any of "burst=4", "dup=25%" and "reorder=5%" may follow.
func ParseLink(text string) (Link, error) {
	var l Link
	if strings.TrimSpace(text) == "" {
		return l, nil
	}
	unnamed := []string{"rtt", "jitter", "loss"}
	for part := range strings.SplitSeq(strings.ToLower(text), ",") {
		name, value, named := strings.Cut(strings.ReplaceAll(part, " ", ""), "=")
		if !named {
			if len(unnamed) == 0 {
				return Link{}, fmt.Errorf("link %q: after RTT,JITTER,LOSS each part needs a name, such as dup=5%%", text)
			}
			name, value, unnamed = unnamed[0], name, unnamed[1:]
		}
		if err := l.set(name, value); err != nil {
			return Link{}, fmt.Errorf("link %q: %s: %w", text, name, err)
		}
	}
	return l, nil
}

// UnmarshalText is [ParseLink], for flags and files.
func (l *Link) UnmarshalText(text []byte) (err error) {
	*l, err = ParseLink(string(text))
	return err
}

func (l *Link) set(name, value string) (err error) {
	switch name {
	case "rtt":
		l.RTT, err = parseDelay(value)
	case "jitter":
		l.Jitter, err = parseDelay(value)
	case "loss":
		l.Loss, err = parseShare(value)
	case "dup":
		l.Duplicate, err = parseShare(value)
	case "reorder":
		l.Reorder, err = parseShare(value)
	case "burst":
		l.Burst, err = strconv.ParseFloat(value, 64)
		if err != nil || !(l.Burst >= 1 && l.Burst <= maxBurstDatagram) {
			err = fmt.Errorf("%q is not a number from 1 to %d", value, maxBurstDatagram)
		}
	default:
		err = fmt.Errorf("not one of rtt, jitter, loss, burst, dup and reorder")
	}
	return err
}

func parseDelay(text string) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 || d > maxLinkDelay {
		return 0, fmt.Errorf("%q is not a time from 0 to %v, such as 150ms", text, maxLinkDelay)
	}
	return d, nil
}

func parseShare(text string) (float64, error) {
	number, marked := strings.CutSuffix(text, "%")
	percent, err := strconv.ParseFloat(number, 64)
	if err != nil || !(percent >= 0 && percent <= 100) || !marked && percent != 0 {
		return 0, fmt.Errorf("%q is not a share from 0%% to 100%%, such as 5%%", text)
	}
	return percent / 100, nil
}
