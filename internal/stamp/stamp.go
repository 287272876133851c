// Package stamp reads what `mullion pack` has the linker write into a program.
package stamp

import (
	"cmp"
	"runtime/debug"
)

// Only the linker sets these. A packed program has one of them: the version that pack was given, or else the one that
// it worked out.
var given, derived string

// Flag returns the linker's flag that marks a program as packed at a version.
func Flag(version string, isGiven bool) string {
	name := "derived"
	if isGiven {
		name = "given"
	}
	return "-X=github.com/mullion/mullion/internal/stamp." + name + "=" + version
}

// Packed reports whether `mullion pack` built this program.
func Packed() bool { return given != "" || derived != "" }

// Version returns what --version prints. The program's own, which may be empty, yields only to one that pack was given.
func Version(own string) string {
	var module string
	if build, ok := debug.ReadBuildInfo(); ok {
		module = build.Main.Version
	}
	return cmp.Or(given, own, derived, module, "(devel)")
}
