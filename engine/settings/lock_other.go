//go:build !unix && !windows

package settings

import "io"

// tryLock holds nothing: these platforms have no locks on files.
func tryLock(string) (io.Closer, error) { return io.NopCloser(nil), nil }
