//go:build !js

package online

// pageServer is empty outside a browser.
func pageServer() string { return "" }
