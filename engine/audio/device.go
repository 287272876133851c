//go:build !js

package audio

import "runtime"

func systemBuffer() deviceBuffer {
	if runtime.GOOS == "darwin" {
		// oto needs its own size there: four parts, of which the device takes one at a time.
		const partFrames = 1536
		return deviceBuffer{queue: partFrames + spareFrames}
	}
	const frames = 20 * SampleRate / 1000
	return deviceBuffer{request: frames, queue: frames}
}
