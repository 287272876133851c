//go:build linux

package browsertest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// patience is the longest wait for anything, on the busiest machine.
const patience = 3 * time.Minute

// object is a JSON object.
type object = map[string]any

// message is a command, its answer or an event. Chromium's DevTools protocol and WebDriver BiDi frame them alike.
type message struct {
	ID      int             `json:"id,omitempty"`
	Session string          `json:"sessionId,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   json.RawMessage `json:"error,omitempty"`
}

// remote is a connection to a browser. It takes one command at a time.
type remote struct {
	t       *testing.T
	conn    *websocket.Conn
	sent    int
	answers chan message

	lock   sync.Mutex
	events []message
}

func dialRemote(t *testing.T, url string) *remote {
	conn, _, err := websocket.Dial(t.Context(), url, nil)
	if err != nil {
		t.Fatal(err)
	}
	conn.SetReadLimit(-1)
	r := &remote{t: t, conn: conn, answers: make(chan message, 1)}
	go r.receive()
	return r
}

func (r *remote) receive() {
	defer close(r.answers)
	for {
		var m message
		if wsjson.Read(r.t.Context(), r.conn, &m) != nil {
			return
		}
		if m.ID != 0 {
			r.answers <- m
			continue
		}
		r.lock.Lock()
		r.events = append(r.events, m)
		r.lock.Unlock()
	}
}

// takeEvents returns those that have come since the last call.
func (r *remote) takeEvents() []message {
	r.lock.Lock()
	defer r.lock.Unlock()
	events := r.events
	r.events = nil
	return events
}

// try returns the error of a command that the browser refuses.
func try[Result any](r *remote, session, method string, params object) (result Result, err error) {
	r.t.Helper()
	ctx, cancel := context.WithTimeout(r.t.Context(), patience)
	defer cancel()
	r.sent++
	if err := wsjson.Write(ctx, r.conn, message{ID: r.sent, Session: session, Method: method, Params: must(json.Marshal(params))}); err != nil {
		r.t.Fatalf("%s: %v", method, err)
	}
	select {
	case answer, open := <-r.answers:
		if !open {
			return result, errors.New("the browser hung up")
		}
		if answer.Error != nil {
			return result, fmt.Errorf("%s: %s", method, answer.Error)
		}
		return result, json.Unmarshal(answer.Result, &result)
	case <-ctx.Done():
		r.t.Fatalf("the browser did not answer %s %v", method, params)
		return result, nil
	}
}

func call[Result any](r *remote, session, method string, params object) Result {
	r.t.Helper()
	result, err := try[Result](r, session, method, params)
	if err != nil {
		r.t.Fatal(err)
	}
	return result
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
