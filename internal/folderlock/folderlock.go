// Package folderlock lets the windows of one program take turns on a folder.
package folderlock

import (
	"errors"
	"io"
)

// ErrLocked is the error of [Try] for a folder that someone else holds.
var ErrLocked = errors.New("another program holds the folder")

// Try locks a folder that exists, without waiting. The lock lasts until it is closed or the program ends, in any way.
func Try(folder string) (io.Closer, error) { return try(folder) }
