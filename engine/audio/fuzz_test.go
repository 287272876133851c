package audio_test

import (
	"bytes"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/engine/audio"
)

func FuzzWAV(f *testing.F) {
	wild := []float32{float32(math.NaN()), float32(math.Inf(1)), -math.MaxFloat32, 0.5, 0.1, 0}
	f.Add(riff(extensible(3, 6, 32, 0x3f), chunk("LIST", []byte("odd")), chunk("data", pack(wild))))
	f.Add(riff(format(3, 1, 32, 44100), chunk("data", pack(wild))))
	f.Add(read("mono-8000.wav")[:200])
	f.Fuzz(playsOrIsRefused)
}

func FuzzMP3(f *testing.F) {
	f.Add(read("mono-11025.mp3"))
	f.Add(read("stereo-22050.mp3")[261:1400])
	f.Add(read("no-header-44100.mp3")[:1100])
	f.Fuzz(playsOrIsRefused)
}

func FuzzOgg(f *testing.F) {
	f.Add(read("mono-8000.ogg"))
	f.Add(read("surround-16000.ogg"))
	f.Fuzz(func(t *testing.T, file []byte) { playsOrIsRefused(t, withRightChecksums(bytes.Clone(file))) })
}

// withRightChecksums lets damage to an Ogg file reach the decoder.
func withRightChecksums(file []byte) []byte {
	for page := file; len(page) > 27 && len(page) >= 27+int(page[26]); {
		length := 27 + int(page[26])
		for _, segment := range page[27:length] {
			length += int(segment)
		}
		length = min(length, len(page))
		clear(page[22:26])
		var sum uint32
		for _, b := range page[:length] {
			sum ^= uint32(b) << 24
			for range 8 {
				sum = sum<<1 ^ sum>>31*0x04c11db7
			}
		}
		le.PutUint32(page[22:], sum)
		page = page[length:]
	}
	return file
}

func playsOrIsRefused(t *testing.T, file []byte) {
	clip, clipErr := audio.LoadClip(holding(file), "sound.bin")
	_, trackErr := audio.OpenTrack(holding(file), "sound.bin")
	for _, err := range []error{clipErr, trackErr} {
		if err != nil && !strings.HasPrefix(err.Error(), "sound.bin: ") {
			t.Errorf("the error does not name the file: %v", err)
		}
	}
	if clipErr != nil {
		return
	}
	m := audio.NewMixer()
	m.LoopClip(clip, audio.Cue{})
	if left, right := peak(heard(m, 5*time.Millisecond)); !(max(left, right) <= audio.Ceiling) {
		t.Errorf("the peaks are %v and %v", left, right)
	}
}
