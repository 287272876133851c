package testenv

import (
	"os"
	"testing"
)

// Font returns a file of Debian's fonts-noto-core or fonts-noto-cjk, named from /usr/share/fonts.
func Font(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("/usr/share/fonts/" + name)
	Need(t, err)
	return data
}
