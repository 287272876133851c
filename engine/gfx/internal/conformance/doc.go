// Package conformance tests that every back end draws the same picture and reports the same input.
// It has only tests. Each runs a back end in a process of its own, in a real window under Xvfb.
package conformance
