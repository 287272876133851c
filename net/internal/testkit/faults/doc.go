// Package faults has only tests. They run real servers in processes of their
// own, with real clients, MongoDB and NATS on loopback, and then kill, freeze or
// starve one part at a time.
package faults
