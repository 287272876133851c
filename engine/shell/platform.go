//go:build !js

package shell

import (
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/language"
	"github.com/mullion/mullion/engine/settings"
)

func defaultStorage(game string) (settings.Storage, error) { return settings.UserDir(game) }

// tellPage has no page to tell outside a browser.
func tellPage(*engine.Runner) {}

// onPageGone does nothing outside a browser, where every scene leaves before the program ends.
func onPageGone(func()) {}

// translatePage has no page outside a browser.
func translatePage(*language.Catalog) {}
