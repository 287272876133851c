//go:build !voice || !cgo

package codec

import (
	"errors"
	"runtime"

	"github.com/mullion/mullion/engine/voice/internal/jitter"
)

// Available returns why this build has no Opus.
func Available() error {
	if runtime.GOOS == "js" {
		return errors.New("the browser version has no voice chat")
	}
	return errors.New(`this build has no voice chat: it needs cgo and the build tag "voice"`)
}

// NewEncoder fails.
func NewEncoder() (Encoder, error) { return nil, Available() }

// NewDecoder fails.
func NewDecoder() (jitter.Decoder, error) { return nil, Available() }
