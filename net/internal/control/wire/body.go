package wire

import (
	"bytes"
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
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false) // or a page of "<" would outgrow its frame
	if err := encoder.Encode(message); err != nil {
		return Packed{}, err
	}
	return Pack(frameType, bytes.TrimSuffix(body.Bytes(), []byte("\n")))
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
