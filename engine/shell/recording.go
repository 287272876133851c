package shell

import (
	"errors"
	"fmt"
	"os"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/replay"
)

// recording is the replay of a local match, on its way into a file.
type recording struct {
	recorder *replay.Recorder
	path     string
	file     *os.File
}

func startRecording(runner *engine.Runner, path string) (_ *recording, err error) {
	r := &recording{path: path}
	r.recorder, err = replay.NewRecorder(r, runner)
	if err != nil {
		if r.file != nil {
			err = errors.Join(err, r.file.Close())
		}
		return nil, fmt.Errorf("record the match: %w", err)
	}
	return r, nil
}

// Write makes the file at the first call, so that a match that cannot be recorded spares the replay before it.
func (r *recording) Write(data []byte) (n int, err error) {
	if r.file == nil {
		r.file, err = os.Create(r.path)
		if err != nil {
			return 0, err
		}
	}
	return r.file.Write(data)
}

// finish ends the file, and says so if it does not hold the whole match.
func (r *recording) finish(tampered bool) error {
	// Closing the recorder would seal a changed world into the replay. Left open, it plays up to the change.
	err := errors.New("it stops where the inspector changed the match")
	if !tampered {
		err = r.recorder.Close()
	}
	if err := errors.Join(err, r.file.Close()); err != nil {
		return fmt.Errorf("the recording %s is not whole: %w", r.path, err)
	}
	return nil
}
