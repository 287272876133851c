package wire

import (
	"encoding/json"
	"fmt"
)

// A body is JSON, so that a message is declared by its Go type alone and can
// gain fields. The few that are large implement these two instead.
type (
	bodyAppender interface{ AppendBody(dst []byte) []byte }
	bodyParser   interface{ ParseBody(body []byte) error }
)

// Encode packs a message.
func Encode[T any](frameType uint16, message T) (Packed, error) {
	if binary, ok := any(message).(bodyAppender); ok {
		return Pack(frameType, binary.AppendBody(nil))
	}
	body, err := json.Marshal(message)
	if err != nil {
		return Packed{}, err
	}
	return Pack(frameType, body)
}

// Decode parses a frame's body, which the result may keep.
func Decode[T any](body []byte) (message T, err error) {
	if binary, ok := any(&message).(bodyParser); ok {
		err = binary.ParseBody(body)
	} else {
		err = json.Unmarshal(body, &message)
	}
	if err != nil {
		return message, fmt.Errorf("malformed message: %w", err)
	}
	return message, nil
}
