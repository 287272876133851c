package voicebench

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/engine/voice"
	"github.com/mullion/mullion/games/bumpers"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
	"github.com/mullion/mullion/net/server"
)

const (
	targetDelayMilliseconds = 100
	targetBytesPerSecond    = 7000

	// The speaker is silent, then says syllables with pauses too short to stop the sending.
	silentSteps   = int(2200 * time.Millisecond / step)
	syllableSteps = int(305 * time.Millisecond / step) // so that they start at each point of a packet
	voicedSteps   = int(150 * time.Millisecond / step)
	syllables     = 12
)

// noPins trusts the server that this process has just started, and keeps it out of the player's own pins.
type noPins struct{}

func (noPins) Pin(string) (string, error) { return "", nil }
func (noPins) SetPin(_, _ string) error   { return nil }

func measureCall(report func(measure.Row)) error {
	data, err := os.MkdirTemp("", "voicebench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(data)
	host, err := server.Start(server.Config{Games: []engine.Game{bumpers.Game{}}, Listen: "127.0.0.1:0", Data: data})
	if err != nil {
		return err
	}
	defer host.Close()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()

	var ends [2]*client.Client
	var room lobby.Room
	for i, name := range []string{"speaker", "listener"} {
		ends[i], err = client.New(client.Config{Game: bumpers.Game{}, Address: host.Address(), Pins: noPins{}})
		if err != nil {
			return err
		}
		defer ends[i].Close()
		_, err = ends[i].Guest(ctx, name).Wait()
		if err == nil && i == 0 {
			room, err = ends[i].CreateRoom(ctx, lobby.RoomSettings{Name: "call"}).Wait()
		} else if err == nil {
			_, err = ends[i].Join(ctx, room.Code).Wait()
		}
		if err != nil {
			return err
		}
	}
	return talk(ctx, ends[0], ends[1], report)
}

func talk(ctx context.Context, from, to *client.Client, report func(measure.Row)) error {
	var packets atomic.Int64
	speaker, speak := startSpeaker(func(packet []byte) {
		packets.Add(1)
		from.SendVoice(packet)
	})
	defer speaker.Close()
	mixer := audio.NewMixer()
	listener := voice.New(voice.Config{Mixer: mixer})
	defer listener.Close()
	go func() {
		for ctx.Err() == nil {
			select {
			case frame := <-to.Voice():
				listener.Receive(frame.Speaker, frame.Data)
			case <-ctx.Done():
			}
		}
	}()

	in, out := make([]float32, stepSamples), make([]audio.Frame, stepSamples)
	var delays []float64
	var idleBytes, silentPackets float64
	start := time.Now()
	for n := range silentSteps + syllables*syllableSteps {
		// At the end of step n, its sound has been recorded, and that of the next is needed.
		time.Sleep(time.Until(start.Add(time.Duration(n+1) * step)))
		syllable, within := (n-silentSteps)/syllableSteps, (n-silentSteps)%syllableSteps
		if n == silentSteps {
			idleBytes, silentPackets = to.Stats().DownBytesPerSecond, float64(packets.Load())
		}
		clear(in)
		if n >= silentSteps && within < voicedSteps {
			vowel(in, n)
		}
		speak(in)
		mixer.Render(out)
		if n >= silentSteps && len(delays) == syllable && audible(out) {
			delays = append(delays, (time.Duration(within+1)*step).Seconds()*1000)
		}
	}
	if len(delays) < syllables {
		return fmt.Errorf("only %d of %d syllables were heard", len(delays), syllables)
	}
	slices.Sort(delays)
	for _, row := range []measure.Row{
		{Name: "capture to playback", N: syllables, Value: delays[syllables/2], Baseline: targetDelayMilliseconds, Unit: "ms"},
		{Name: "traffic of a speaker", N: 1, Value: to.Stats().DownBytesPerSecond - idleBytes, Baseline: targetBytesPerSecond, Unit: "B/s"},
		{Name: "sent in silence", N: 1, Value: silentPackets, Unit: "packets"},
	} {
		row.Against = "the target"
		report(row)
	}
	return nil
}
