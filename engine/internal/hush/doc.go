// Package hush keeps the system's sound libraries from filling the player's terminal.
package hush
