//go:build !js

package invitation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

// lookUpTimeout is how long a page may take to name its server's port.
const lookUpTimeout = 8 * time.Second

// PageServer is empty outside a browser.
func PageServer() string { return "" }

// OnStaticPage is false outside a browser.
func OnStaticPage() bool { return false }

// NetworkBehind is nil outside a browser, where any server can be reached directly.
func NetworkBehind(string) client.Network { return nil }

// LookUp returns the lobby address behind a page's link: the page's host, at the port that the page names.
// A server that does not say has the default port.
func (l Link) LookUp(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, lookUpTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, l.Page+"port", nil)
	if err != nil {
		return "", err
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", fmt.Errorf("cannot reach %s: %w", l.Page, cmp.Or(errors.Unwrap(err), err))
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(response.Body, 16)) // what is not a port counts as no answer
	port, err := strconv.ParseUint(string(body), 10, 16)
	if response.StatusCode != http.StatusOK || err != nil {
		port = lobby.DefaultPort
	}
	return net.JoinHostPort(request.URL.Hostname(), strconv.FormatUint(port, 10)), nil
}
