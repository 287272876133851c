//go:build unix

package folderlock

import (
	"errors"
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// try locks the folder itself, which takes no room on the disk and ends with the program.
func try(folder string) (io.Closer, error) {
	file, err := os.Open(folder)
	if err != nil {
		return nil, err
	}
	err = unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	if errors.Is(err, unix.EWOULDBLOCK) {
		err = ErrLocked
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
