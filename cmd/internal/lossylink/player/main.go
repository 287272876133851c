// Player is one seat of lossylink's match. It builds for desktops and browsers, draws nothing, and says in the room's
// chat what it has measured. The desktop's is the host, and prints the room's code and then all that is said.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/games/vitrail"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

const (
	frame = time.Second / 60
	// settling is left out of the figures, while the clocks find the link.
	settling = 5 * time.Second
	// turnFrames is the mean time between a player's changes of direction.
	turnFrames = 10
	// emptyStage costs little to run, and kills nobody.
	emptyStage = "version = 1\ntitle = \"Empty\"\ntheme = \"orchard\"\nwave = [{ at = 900, enemy = \"moth\", count = 1, every = 8, y = 150 }]\n"
	// goAgain is what the host says, with the time to play for, once everyone has the program and the link is lossy.
	goAgain = "again "
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	join := flag.String("join", "", "HOST:PORT, and /CODE unless this is the host")
	name := flag.String("name", "Desktop", "a browser whose name ends in -WS does without WebRTC")
	seats := flag.Int("seats", 0, "how many the host waits for")
	length := flag.Duration("for", 0, "how long the host has them play")
	flag.Parse()
	if strings.HasSuffix(*name, "-WS") {
		forbidWebRTC()
	}
	address, code, _ := strings.Cut(*join, "/")
	ctx, c := context.Background(), must(client.New(client.Config{Game: vitrail.Game{}, Address: address}))
	must(c.Guest(ctx, *name).Wait())
	if code != "" {
		*length = enter(ctx, c, code)
	} else {
		host(ctx, c, *seats, *length)
	}
	must(c.Chat(ctx, string(must(json.Marshal(play(c, *length))))).Wait())
	for {
		line := nextLine(ctx, c, "{")
		fmt.Println(line.From.Name, line.Text)
	}
}

func nextLine(ctx context.Context, c *client.Client, prefix string) lobby.ChatLine {
	for {
		if line, ok := must(c.Next(ctx)).(client.Chatted); ok && strings.HasPrefix(line.Text, prefix) {
			return line.ChatLine
		}
	}
}

// enter joins twice, so that the second data channel has to open through the loss.
func enter(ctx context.Context, c *client.Client, code string) time.Duration {
	must(c.Join(ctx, code).Wait())
	length := must(time.ParseDuration(strings.TrimPrefix(nextLine(ctx, c, goAgain).Text, goAgain)))
	must(c.Leave(ctx).Wait())
	must(c.Join(ctx, code).Wait())
	must(c.SetReady(ctx, true).Wait())
	return length
}

func host(ctx context.Context, c *client.Client, seats int, length time.Duration) {
	fmt.Println(must(c.CreateRoom(ctx, lobby.RoomSettings{Name: "Lossy", Private: true}).Wait()).Code)
	must(c.SetFile(ctx, engine.OptionStage, "empty.toml", []byte(emptyStage)).Wait())
	await := func(done func(guests []lobby.Member) bool) {
		for room, _ := c.Room(); len(room.Members) < seats || !done(room.Members[1:]); room, _ = c.Room() {
			must(c.Next(ctx))
		}
	}
	await(func([]lobby.Member) bool { return true })
	fmt.Println("full")
	must(fmt.Scanln())
	must(c.Chat(ctx, goAgain+length.String()).Wait())
	await(func(guests []lobby.Member) bool {
		return !slices.ContainsFunc(guests, func(m lobby.Member) bool { return !m.Ready })
	})
	must(c.Start(ctx).Wait())
}

// play returns figures over all frames: of the latest rollback's depth, as F3 shows it, and of how far the prediction
// is ahead of the confirmed world, which also grows while nothing arrives.
func play(c *client.Client, length time.Duration) map[string]int {
	var depths, aheads []int
	var in engine.Input
	figures := map[string]int{}
	var began time.Time
	last := time.Now()
	for range time.Tick(frame) {
		now, session := time.Now(), c.Session()
		elapsed := now.Sub(last)
		last = now
		if _, inside := c.Room(); !inside {
			must(0, errors.New("the seat was lost"))
		}
		if session == nil {
			began = now
			continue
		}
		if rand.IntN(turnFrames) == 0 {
			in.X, in.Y = int8(127*(rand.IntN(3)-1)), int8(127*(rand.IntN(3)-1))
		}
		session.Update(elapsed, []engine.Input{in})
		if played := now.Sub(began) - settling; played > length {
			break
		} else if played > 0 {
			stats := c.Stats()
			depths, aheads = append(depths, stats.RollbackTicks), append(aheads, stats.AheadTicks)
			figures[stats.Carrier]++
		}
	}
	slices.Sort(depths)
	slices.Sort(aheads)
	n := len(depths)
	figures["frames"], figures["median"], figures["p99"], figures["ahead"] = n, depths[n/2], depths[n*99/100], aheads[n*99/100]
	return figures
}
