package operator

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"strings"

	"github.com/mullion/mullion/net/internal/control/trust"
	"github.com/mullion/mullion/net/internal/service/node"
)

const (
	keyFile         = "admin.json"
	keyVersion      = 1
	maxCommandBytes = 16 << 10
)

// key tells where a running server takes commands, and proves the right to give them.
type key struct {
	Version int            `json:"version"`
	Address netip.AddrPort `json:"address"`
	Token   string         `json:"token"`
}

// Command names something that an operator can ask, with an argument A and a result R.
type Command[A, R any] string

// CheckUnused fails if a server is running on a data folder. One that is draining
// does not count: it is on its way out, as during an upgrade.
func CheckUnused(ctx context.Context, data string) error {
	ctx, cancel := context.WithTimeout(ctx, 2*healthTimeout)
	defer cancel()
	other, err := Ask(ctx, data, Status, None{})
	switch {
	case err == nil && !other.Draining:
		return fmt.Errorf("the data folder %s is in use by the server on %s: give this one its own with --data", data, other.Address)
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("the data folder %s is in use by a server that does not answer: end that, or delete %s if there is none", data, keyFile)
	}
	return nil
}

// OpenAdmin takes commands on loopback, and leaves the key to them in the data
// folder until it is closed. Metrics is the address to report for those.
func OpenAdmin(data string, n *node.Node, metrics string) (*Door, error) {
	if err := CheckUnused(context.Background(), data); err != nil {
		return nil, err
	}
	k, mux := key{Version: keyVersion, Token: rand.Text()}, http.NewServeMux()
	addCommands(mux, n, metrics)
	d, err := open("127.0.0.1:0", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte("Bearer "+k.Token)) != 1 {
			http.Error(w, "the server does not accept the key in "+keyFile, http.StatusUnauthorized)
			return
		}
		mux.ServeHTTP(w, r)
	}))
	if err != nil {
		return nil, fmt.Errorf("cannot take admin commands: %w", err)
	}
	k.Address = netip.MustParseAddrPort(d.Address)
	path := filepath.Join(data, keyFile)
	content, err := json.Marshal(k)
	if err == nil {
		err = trust.WritePrivate(path, content)
	}
	if err != nil {
		d.Close()
		return nil, fmt.Errorf("cannot take admin commands: %w", err)
	}
	d.closed = func() {
		// During an upgrade the next server may have put its own there already.
		if present, _ := os.ReadFile(path); bytes.Equal(present, content) {
			os.Remove(path)
		}
	}
	return d, nil
}

func handle[A, R any](mux *http.ServeMux, command Command[A, R], do func(context.Context, A) (R, error)) {
	mux.HandleFunc("POST /"+string(command), func(w http.ResponseWriter, r *http.Request) {
		var arg A
		var result R
		err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxCommandBytes)).Decode(&arg)
		if err == nil {
			result, err = do(r.Context(), arg)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		_ = json.NewEncoder(w).Encode(result)
	})
}

// Ask gives a command to the server that is running on a data folder.
func Ask[A, R any](ctx context.Context, data string, command Command[A, R], arg A) (result R, err error) {
	k, err := readKey(data)
	if err != nil {
		return result, err
	}
	body, err := json.Marshal(arg)
	if err != nil {
		return result, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, fmt.Sprintf("http://%s/%s", k.Address, command), bytes.NewReader(body))
	if err != nil {
		return result, err
	}
	request.Header.Set("Authorization", "Bearer "+k.Token)
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return result, fmt.Errorf("the server of %s is not running, or does not answer: %w", data, err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		text, _ := io.ReadAll(io.LimitReader(response.Body, maxCommandBytes))
		return result, errors.New(strings.TrimSpace(string(text)))
	}
	return result, json.NewDecoder(response.Body).Decode(&result)
}

func readKey(data string) (k key, err error) {
	path := filepath.Join(data, keyFile)
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return k, fmt.Errorf("no server is running on the data folder %s: give --data as you did to serve", data)
	}
	if err != nil {
		return k, err
	}
	if err := json.Unmarshal(content, &k); err != nil || k.Version != keyVersion || !k.Address.Addr().IsLoopback() {
		return k, fmt.Errorf("%s is damaged or from another version: restart the server", path)
	}
	return k, nil
}
