//go:build !js

package screens

import (
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/settings"
)

// pageServer is empty outside a browser.
func pageServer() string { return "" }

func defaultStorage(game string) (settings.Storage, error) { return settings.UserDir(game) }

// tellPage has no page to tell outside a browser.
func tellPage(*engine.Runner) {}
