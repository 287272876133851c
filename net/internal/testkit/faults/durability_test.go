//go:build unix

package faults_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/testkit/mongotest"
	"github.com/mullion/mullion/net/lobby"
)

// ledger is what a server has acknowledged. Each writer has names of its own.
type ledger struct {
	lock     sync.Mutex
	accounts []string
	friends  map[string]string // who accepted, and whom
	messages map[string]int    // how many each of those has sent
	matches  []string
}

func newLedger() *ledger { return &ledger{friends: map[string]string{}, messages: map[string]int{}} }

func (l *ledger) with(do func()) {
	l.lock.Lock()
	defer l.lock.Unlock()
	do()
}

func (l *ledger) register(ctx context.Context, c *client.Client, name string) error {
	_, err := c.Register(ctx, lobby.Credentials{Name: name, Password: password}).Wait()
	if err == nil {
		l.with(func() { l.accounts = append(l.accounts, name) })
	}
	return err
}

// socialise makes two accounts and a friendship, and sends a few messages.
func (l *ledger) socialise(ctx context.Context, first, second *client.Client, name string) error {
	asker, sender := name+" a", name+" b"
	if err := l.register(ctx, first, asker); err != nil {
		return err
	}
	if err := l.register(ctx, second, sender); err != nil {
		return err
	}
	if _, err := first.Befriend(ctx, lobby.RequestFriend, sender).Wait(); err != nil {
		return err
	}
	if _, err := second.Befriend(ctx, lobby.AcceptFriend, asker).Wait(); err != nil {
		return err
	}
	l.with(func() { l.friends[sender] = asker })
	for i := range 3 {
		if _, err := second.SendMessage(ctx, asker, fmt.Sprint(i)).Wait(); err != nil {
			return err
		}
		l.with(func() { l.messages[sender]++ })
	}
	if _, err := first.Logout(ctx).Wait(); err != nil {
		return err
	}
	_, err := second.Logout(ctx).Wait()
	return err
}

// play runs one match in the client's room.
func (l *ledger) play(ctx context.Context, c *client.Client) error {
	if _, err := c.Start(ctx).Wait(); err != nil {
		return err
	}
	for {
		event, err := c.Next(ctx)
		if err != nil {
			return err
		}
		if saved, ok := event.(client.MatchSaved); ok && saved.Problem != "" {
			return fmt.Errorf("not saved: %s", saved.Problem)
		} else if ok {
			l.with(func() { l.matches = append(l.matches, saved.Match) })
			return nil
		}
	}
}

// audit looks for all of it on a server, as its players would.
func (l *ledger) audit(t *testing.T, s *server) {
	t.Helper()
	ctx, c := t.Context(), dial(t, s, briefGame())
	done(t, c.Guest(ctx, "Auditor"))
	for _, name := range l.accounts {
		done(t, c.Profile(ctx, name))
	}
	for _, match := range l.matches {
		done(t, c.Replay(ctx, match))
	}
	for sender, friend := range l.friends {
		done(t, c.Logout(ctx))
		done(t, c.Login(ctx, lobby.Credentials{Name: sender, Password: password}))
		if !slices.ContainsFunc(done(t, c.Contacts(ctx)), func(c lobby.Contact) bool { return c.Name == friend && c.Relation == lobby.Friend }) {
			t.Errorf("%s has lost a friend", sender)
		}
		if stored := len(done(t, c.Conversation(ctx, friend, 0)).Messages); stored < l.messages[sender] {
			t.Errorf("%s has %d of %d messages", sender, stored, l.messages[sender])
		}
	}
	t.Logf("found %d accounts, %d friendships with their messages, and %d results", len(l.accounts), len(l.friends), len(l.matches))
}

func host(t *testing.T, s *server, name string) *client.Client {
	t.Helper()
	c := dial(t, s, briefGame())
	done(t, c.Guest(t.Context(), name))
	done(t, c.CreateRoom(t.Context(), lobby.RoomSettings{Name: name}))
	return c
}

func TestTwentyKillsDuringWritesLoseNothingAcknowledged(t *testing.T) {
	t.Parallel()
	data, l, random := t.TempDir(), newLedger(), rand.New(rand.NewPCG(5, 20))
	for round := range 20 {
		s := start(t, roleHasty, data)
		ctx, stop := context.WithCancel(t.Context())
		var writers sync.WaitGroup
		var clients []*client.Client
		friends, matches := len(l.friends), len(l.matches)
		for writer := range 2 {
			first, second, playing := dial(t, s, briefGame()), dial(t, s, briefGame()), host(t, s, fmt.Sprint("Host ", writer))
			clients = append(clients, first, second, playing)
			writers.Go(func() {
				for i := 0; l.socialise(ctx, first, second, fmt.Sprintf("%d-%d-%d", round, writer, i)) == nil; i++ {
				}
			})
			writers.Go(func() {
				for l.play(ctx, playing) == nil {
				}
			})
		}
		until(t, "every kind of write is under way", func() (yes bool) {
			l.with(func() { yes = len(l.friends) > friends && len(l.matches) > matches })
			return yes
		})
		time.Sleep(time.Duration(random.IntN(30)) * time.Millisecond)
		s.kill()
		stop()
		writers.Wait()
		for _, c := range clients {
			c.Close()
		}
	}
	l.audit(t, start(t, roleHasty, data))
}

func TestFullDiskIsNeverAcknowledged(t *testing.T) {
	t.Parallel()
	data, l, ctx := t.TempDir(), newLedger(), t.Context()
	s := start(t, roleCramped, data)
	first, second, playing := dial(t, s, briefGame()), dial(t, s, briefGame()), host(t, s, "Host")
	check(t, l.play(ctx, playing))
	var err error
	for i := 0; err == nil; i++ {
		err = l.socialise(ctx, first, second, fmt.Sprint("pair ", i))
	}
	if lobby.CodeOf(err) != lobby.Unavailable {
		t.Fatalf("the full disk gave %v", err)
	}
	if err := l.play(ctx, playing); err == nil || !strings.Contains(err.Error(), "is kept") {
		t.Fatalf("a result on the full disk gave %v", err)
	}
	s.kill()
	l.audit(t, start(t, roleHasty, data))
}

func TestServerMovesFromSQLiteToMongoDB(t *testing.T) {
	t.Parallel()
	url, data, l, ctx := mongotest.Any(t).Database(t), t.TempDir(), newLedger(), t.Context()
	copyStore := func() *exec.Cmd {
		return command(t, roleCommand, data, "copy-store", "--data", data, "--store", url, "--json")
	}
	refuses(t, copyStore(), "no database to copy")

	s := start(t, roleHasty, data)
	check(t, l.socialise(ctx, dial(t, s, briefGame()), dial(t, s, briefGame()), "Zoë"))
	check(t, l.play(ctx, host(t, s, "Host")))
	refuses(t, copyStore(), "stop its server first")
	s.kill()
	early := serve(t, t.TempDir(), "--store", url)
	refuses(t, copyStore(), "is in use by a server")
	check(t, early.process.Signal(os.Interrupt))
	<-early.exited
	report := must(copyStore().Output())(t)
	if want := `{"accounts":2,"tokens":1,"bans":0,"links":1,"messages":3,"replay_parts":1,"results":1}`; strings.TrimSpace(string(report)) != want {
		t.Errorf("the report is %s", report)
	}
	l.audit(t, serve(t, t.TempDir(), "--store", url))
}
