package lobbybench

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// server is `mullion serve` in a process of its own, so that its memory is its own.
type server struct {
	process            *exec.Cmd
	Listening, Metrics string
}

func startServer(dir string) (*server, error) {
	program := filepath.Join(dir, "mullion.exe")
	if output, err := exec.Command("go", "build", "-o", program, "github.com/mullion/mullion/cmd/mullion").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("build the server: %w: %s", err, output)
	}
	const unlimited = "1000000"
	s := &server{process: exec.Command(program, "serve", "--json", "--listen", "127.0.0.1:0", "--data", dir,
		"--login-burst", unlimited, "--request-rate", unlimited)}
	output, err := s.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := s.process.Start(); err != nil {
		return nil, err
	}
	if err := json.NewDecoder(output).Decode(s); err != nil {
		s.stop()
		return nil, fmt.Errorf("the server did not start: %w", err)
	}
	return s, nil
}

func (s *server) stop() {
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
}

func (s *server) metric(name string) (float64, error) {
	response, err := http.Get("http://" + s.Metrics + "/metrics")
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	for lines := bufio.NewScanner(response.Body); lines.Scan(); {
		if value, found := strings.CutPrefix(lines.Text(), name+" "); found {
			return strconv.ParseFloat(value, 64)
		}
	}
	return 0, errors.New("the server does not report " + name)
}
