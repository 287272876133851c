// A headless server inside a program of your own. It links no graphics and
// needs no cgo. For a server with flags, metrics and tools, call cli.Main instead.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/games/bumpers"
	"github.com/mullion/mullion/net/server"
)

func main() {
	listen := flag.String("listen", "localhost:4242", "where players connect")
	data := flag.String("data", "data", "the folder of the database and the certificate")
	flag.Parse()
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		interrupted, stop = signal.NotifyContext(interrupted, syscall.SIGHUP)
		defer stop()
	}

	s, err := server.Start(server.Config{Games: []engine.Game{bumpers.Game{}}, Listen: *listen, Data: *data, Logger: slog.Default()})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("join with: go run ./cmd/bumpers --join", s.Address())
	<-interrupted.Done()

	// Running matches get half a minute to finish.
	deadline, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	if err := s.Shutdown(deadline); err != nil {
		log.Fatal(err)
	}
}
