package client

import "github.com/mullion/mullion/net/internal/service/web/browser"

// newInternet reaches the page's own server over WebSocket. The browser decides whom to trust.
func newInternet(Config) (Network, error) { return browser.PageNetwork(), nil }
