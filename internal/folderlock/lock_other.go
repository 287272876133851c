//go:build !unix && !windows

package folderlock

import "io"

// try holds nothing: these platforms have no locks on files.
func try(string) (io.Closer, error) { return io.NopCloser(nil), nil }
