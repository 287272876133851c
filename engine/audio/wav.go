package audio

import (
	"encoding/binary"
	"io"
	"math"
)

// WriteWAV writes frames as a 16-bit stereo WAV file. Samples beyond full scale are clipped.
func WriteWAV(w io.Writer, frames []Frame) error {
	const (
		headerBytes = 44
		formatBytes = 16
		formatPCM   = 1
		channels    = 2
		sampleBits  = 16
		stride      = channels * sampleBits / 8
	)
	le := binary.LittleEndian
	dataBytes := len(frames) * stride
	file := make([]byte, 0, headerBytes+dataBytes)
	file = le.AppendUint32(append(file, "RIFF"...), uint32(headerBytes-8+dataBytes))
	file = le.AppendUint32(append(file, "WAVEfmt "...), formatBytes)
	file = le.AppendUint16(le.AppendUint16(file, formatPCM), channels)
	file = le.AppendUint32(le.AppendUint32(file, SampleRate), SampleRate*stride)
	file = le.AppendUint16(le.AppendUint16(file, stride), sampleBits)
	file = le.AppendUint32(append(file, "data"...), uint32(dataBytes))
	for _, f := range frames {
		for _, s := range [channels]float32{f.Left, f.Right} {
			file = le.AppendUint16(file, uint16(int16(min(max(s, -1), 1)*math.MaxInt16)))
		}
	}
	_, err := w.Write(file)
	return err
}
