package cli_test

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/cli"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/lobby"
)

// screen is an output that a test reads while a command writes.
type screen struct {
	lock sync.Mutex
	text strings.Builder
}

func (s *screen) Write(p []byte) (int, error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.text.Write(p)
}

func (s *screen) String() string {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.text.String()
}

// job is a command that is running.
type job struct {
	*testing.T
	args           []string
	stdout, stderr screen
	interrupt      context.CancelFunc
	done           chan struct{}
	status         int
}

func launch(t *testing.T, stdin string, args ...string) *job {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	j := &job{T: t, args: args, interrupt: cancel, done: make(chan struct{})}
	program := cli.Program{Name: "game", Games: []engine.Game{testgame.Game{}, sides{testgame.Game{Name: "sides"}}}, Stdin: strings.NewReader(stdin), Stdout: &j.stdout, Stderr: &j.stderr}
	go func() { j.status = program.Run(ctx, args); close(j.done) }()
	t.Cleanup(func() { cancel(); <-j.done })
	return j
}

// firstLine waits for it.
func (j *job) firstLine() string {
	j.Helper()
	for ended := false; !strings.Contains(j.stdout.String(), "\n"); {
		if ended {
			j.Fatalf("%v printed no line: %s", j.args, &j.stderr)
		}
		select {
		case <-j.done:
			ended = true
		case <-time.After(5 * time.Millisecond):
		}
	}
	line, _, _ := strings.Cut(j.stdout.String(), "\n")
	return line
}

func (j *job) decode(into any) {
	j.Helper()
	if err := json.Unmarshal([]byte(j.firstLine()), into); err != nil {
		j.Fatal(err)
	}
}

func (j *job) succeeds(words string) {
	j.Helper()
	<-j.done
	if j.status != 0 || !strings.Contains(j.stdout.String(), words) {
		j.Errorf("%v: status %d, want %q in:\n%s%s", j.args, j.status, words, &j.stdout, &j.stderr)
	}
}

func (j *job) fails(words string) {
	j.Helper()
	<-j.done
	if text := j.stderr.String(); j.status == 0 || strings.Count(text, "\n") != 1 || !strings.HasPrefix(text, "game: ") || !strings.Contains(text, words) {
		j.Errorf("%v: status %d, want one line with %q, got:\n%s", j.args, j.status, words, text)
	}
}

// running is a server, and ways to use it.
type running struct {
	*job
	data, address string
}

func serveInTest(t *testing.T, args ...string) running {
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, t.TempDir())
	}
	s := running{data: t.TempDir()}
	s.job = launch(t, "", append([]string{"serve", "--listen", "127.0.0.1:0", "--data", s.data}, args...)...)
	s.address = regexp.MustCompile(`^listening on (127\.0\.0\.1:[1-9]\d*)$`).FindStringSubmatch(s.firstLine())[1]
	return s
}

func (s running) as(name, password string, args ...string) *job {
	args = append(append([]string{"lobby"}, args...), "--server", s.address, "--name", name)
	if password != "" {
		args = append(args, "--password-stdin")
	}
	return launch(s.T, password, args...)
}

func (s running) admin(args ...string) *job {
	return launch(s.T, "", append(append([]string{"admin"}, args...), "--data", s.data)...)
}

func TestTheLobbyCommands(t *testing.T) {
	s := serveInTest(t, "--log-level", "debug")
	s.as("Ada", "", "register").fails("--password-stdin")
	s.as("Ada", "\n", "register").fails("found no password")
	s.as("Ada", "open sesame\n", "register", "--email", "ada@example.org").succeeds("registered Ada")
	s.as("ADA", "open sesame\n", "register").fails("is registered")
	s.as("Ada", "open barley\n", "login").fails("Wrong name, email or password")
	s.as("ada@example.org", "\ufeffopen sesame\r\n\r\n", "login", "--json").succeeds(`"name":"Ada"`)
	s.as("Bob", "", "rooms", "--json").succeeds(`{"rooms":[]}`)

	host := s.as("Ada", "open sesame", "create", "Fri\x1b[2Jday", "--max-players", "2", "--json")
	var room lobby.Listing
	host.decode(&room)
	guest := s.as("Bob", "", "join", room.ID, "--json")
	guest.firstLine()
	s.as("Cyd", "", "rooms", "--json").succeeds(`"players":2,"max_players":2,"in_game":false}]}`)
	s.as("Cyd", "", "rooms").succeeds("Fri\ufffd[2Jday")
	s.as("Cyd", "", "join", room.ID).fails("The room is full")
	s.as("Cyd", "", "join", "7").fails("Unknown room")
	s.as("Cyd", "", "rooms", "--game", "chess").fails(`unknown game "chess"`)
	for _, seat := range []*job{host, guest} {
		seat.interrupt()
		seat.succeeds(room.ID)
	}
	s.as("Cyd", "", "rooms").succeeds("no rooms")

	launch(t, "", "serve", "--listen", s.address, "--data", t.TempDir()).fails("in use")
	launch(t, "", "serve", "--listen", "127.0.0.1:0", "--data", s.data).fails("in use by the server on " + s.address)
	s.interrupt()
	s.succeeds("listening")
	s.as("Cyd", "", "rooms").fails("Cannot reach " + s.address)
	if log := s.stderr.String(); strings.Contains(log, "sesame") || strings.Contains(log, "\x1b") || strings.Count(log, "\n") != strings.Count(log, " subsystem=") {
		t.Errorf("the log has a password, an escape or a line without a subsystem:\n%s", log)
	}
}

func fetch(t *testing.T, method, url string) (status int, body string) {
	t.Helper()
	request, _ := http.NewRequest(method, url, strings.NewReader("{}"))
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func TestTheAdminCommandsAndMetrics(t *testing.T) {
	s := serveInTest(t)
	var room lobby.Room
	host := s.as("Ada", "", "create", "Hidden", "--private", "--json")
	host.decode(&room)
	s.admin("rooms").succeeds(room.Code + "  test  waiting  Hidden  Ada")
	var status struct{ Metrics string }
	s.admin("status", "--json").decode(&status)
	if _, text := fetch(t, "GET", "http://"+status.Metrics+"/metrics"); !strings.HasPrefix(status.Metrics, "127.0.0.1:") ||
		!strings.Contains(text, "\nmullion_rooms 1\n") || !strings.Contains(text, `mullion_datagrams_dropped_total{reason="forged"} 0`) {
		t.Errorf("metrics at %s:\n%s", status.Metrics, text)
	}
	s.admin("close", room.ID).succeeds("closed")
	host.fails("operator closed the room")
	s.admin("close", room.ID).fails("No room")

	seat := s.as("Bob", "", "create", "Again")
	seat.firstLine()
	s.admin("kick", "bob").succeeds("kicked bob")
	seat.fails("operator disconnected you")
	s.admin("kick", "bob").fails("not online")
	s.admin("ban", "Bob", "--for", "1h", "--reason", "Rude").succeeds("banned Bob until")
	s.admin("bans", "--json").succeeds(`"reason":"Rude"`)
	s.as("Bob", "", "login").fails("Rude")
	s.admin("unban", "Bob").succeeds("unbanned")
	s.as("Bob", "open sesame", "register").succeeds("registered")

	restored := t.TempDir()
	s.admin("backup", filepath.Join(restored, "mullion.db")).succeeds("wrote")
	serveInTest(t, "--data", restored).as("Bob", "open sesame", "login").succeeds("logged in Bob")

	var key struct{ Address string }
	content, _ := os.ReadFile(filepath.Join(s.data, "admin.json"))
	if err := json.Unmarshal(content, &key); err != nil {
		t.Fatal(err)
	}
	if code, _ := fetch(t, "POST", "http://"+key.Address+"/drain"); code != http.StatusUnauthorized {
		t.Errorf("a command without the key got %d", code)
	}
	healthy, _ := fetch(t, "GET", "http://"+status.Metrics+"/healthz")
	s.admin("drain").succeeds("draining")
	if draining, _ := fetch(t, "GET", "http://"+status.Metrics+"/healthz"); healthy != http.StatusOK || draining != http.StatusServiceUnavailable {
		t.Errorf("health: %d, and %d while draining", healthy, draining)
	}
	s.interrupt()
	s.succeeds("listening")
	s.admin("status").fails("no server is running")
}

func settingsFile(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "server.toml")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAFlagBeatsTheEnvironmentWhichBeatsTheFile(t *testing.T) {
	const version1 = "version = 1\nlisten = \"nowhere\"\nlogin-burst = 1\nlogin-rate = 0.001\nshutdown-timeout = \"5s\"\ndebug-sync = true\n"
	limit := func(content string, args ...string) *job {
		s := serveInTest(t, append(args, "--config", settingsFile(t, content))...)
		for range 3 {
			<-s.as("Ada", "", "login").done
		}
		return s.as("Ada", "", "login")
	}
	limit(version1).fails("1 at once, then 0.001 a second")
	limit("\ufeff# saved on Windows\r\n\r\nLogin_Burst = '1'\r\nLOGIN-RATE = 1e-3\r\nlog-format = 'JSON'\r\n").fails("1 at once, then 0.001 a second")
	t.Setenv("MULLION_LOGIN_BURST", "2")
	limit(version1).fails("2 at once")
	limit(version1, "--login-burst", "3").fails("3 at once")
}

func TestBadSettingsAreNamed(t *testing.T) {
	serve := func(args ...string) *job {
		return launch(t, "", append([]string{"serve", "--listen", "127.0.0.1:0", "--data", t.TempDir()}, args...)...)
	}
	for content, words := range map[string]string{
		"lisen = ':1'":                     `unknown setting "lisen"`,
		"\nlisten = :1":                    "line 2",
		"version = 2":                      "version 1 of the settings, not 2",
		"max-rooms = 'many'":               "max-rooms",
		"max-rooms = [1]":                  "must be a string",
		"max-rooms = 1\nmax_rooms = 2":     "set twice",
		"idle-room = 5":                    "idle-room",
		"room-ports = '9-3'":               "from low to high",
		"login-rate = nan":                 "above zero",
		"log-format = 'xml'":               "choose from text, json",
		"nats-max-bytes = 'lots'":          "such as 64MiB",
		"nats-max-bytes = 64":              "at least 1.0 MiB",
		"nats-cert = 'a.pem'":              "--nats-key go together",
		"trusted-proxies = 'nginx'":        "not an IP address",
		"trusted-proxies = ['::/0']":       "anyone choose",
		"proxy-protocol = 'lobby'":         "needs --trusted-proxies",
		"proxy-protocol = true":            "choose from lobby, web",
		"cert = 'a.pem'":                   "go together",
		"cert = 'a.pem'\nkey = 'b.pem'":    "cannot use the certificate a.pem",
		"metrics = '127.0.0.1:not a port'": "cannot serve metrics",
	} {
		serve("--config", settingsFile(t, content)).fails(words)
	}
	serve("--config", "missing.toml").fails("missing.toml")
	serve("--listen", "4242").fails("such as :4242")
	serve("--data", settingsFile(t, "")).fails("server.toml")
	serve("--data=").fails("--data is empty")
	serve("--colour").fails("--colour")
}

func TestHelpOffersStagesOnlyToAGameThatHasThem(t *testing.T) {
	for hasStages, game := range map[bool]engine.Game{true: testgame.Game{}, false: testgame.Post{Seats: 2}} {
		var help strings.Builder
		program := cli.Program{Games: []engine.Game{game}, Stdout: &help}
		program.Run(t.Context(), []string{"--help"})
		program.Run(t.Context(), []string{"sim", "--help"})
		for _, words := range []string{"Check a stage file", "--stage=STRING"} {
			if strings.Contains(help.String(), words) != hasStages {
				t.Errorf("the help of %T is wrong about %q:\n%s", game, words, &help)
			}
		}
	}
}

func TestEveryCommandsHelpHasAnExample(t *testing.T) {
	var visit func(command ...string) int
	visit = func(command ...string) (count int) {
		help := launch(t, "", append(command, "--help")...)
		help.succeeds("    game ")
		_, list, _ := strings.Cut(help.stdout.String(), "\nCommands:\n")
		for _, match := range regexp.MustCompile(`(?m)^  ([a-z][a-z -]*?)(  | <| \[| --)`).FindAllStringSubmatch(list, -1) {
			if next := strings.Fields(match[1]); len(next) > len(command) {
				count += visit(next...)
			}
		}
		return count + 1
	}
	if count := visit(); count < 20 {
		t.Errorf("only %d commands were found", count)
	}
	launch(t, "", "--version").succeeds("game ")
}
