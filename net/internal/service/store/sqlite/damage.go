package sqlite

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
)

// SQLite takes a file of no bytes for a new database, and deletes the write-ahead
// log beside it. It also folds a log into whatever file it finds. So the two are
// checked first, by these parts of their formats (sqlite.org/fileformat.html):
//
//	database  0 the magic text, 16 page size (2 bytes), 18 journal mode (1), 28 pages (4)
//	log       16 salts (8), 32 frames
//	frame     0 page number (4), 8 the log's salts unless the frame is stale (8), 24 the page
const (
	magic            = "SQLite format 3\x00"
	headerBytes      = 100
	logMode          = 2
	logHeaderBytes   = 32
	frameHeaderBytes = 24
	// The page at lockOffset is never written.
	lockOffset = 1 << 30

	logSuffix = "-wal"
	// A file with openedSuffix says that the database beside it has had content.
	openedSuffix = "-opened"
)

// checkFiles refuses a database that has lost content, and changes nothing.
func checkFiles(path string) error {
	header, err := readHeader(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if damage := describeDamage(path, header, err == nil); damage != "" {
		return fmt.Errorf("%s %s. Nothing was changed: move it and %s away, then restore a backup or start afresh", path, damage, FileName+logSuffix)
	}
	return nil
}

// readHeader must come before this process opens the database: closing any
// descriptor of a file gives up the process's locks on it.
func readHeader(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, headerBytes))
}

// describeDamage returns "" if it finds none.
func describeDamage(path string, header []byte, exists bool) string {
	hasLog := sizeOf(path+logSuffix) > 0
	_, neverOpened := os.Stat(path + openedSuffix)
	switch {
	case !exists && hasLog:
		return "is missing, but its write-ahead log holds data"
	case !exists, len(header) == 0 && !hasLog && neverOpened != nil:
		return ""
	case len(header) < headerBytes:
		return fmt.Sprintf("has been cut to %d bytes", len(header))
	case !strings.HasPrefix(string(header), magic) && hasLog:
		return "is not a database, but has a write-ahead log"
	case !strings.HasPrefix(string(header), magic):
		return "" // SQLite says so itself
	case header[18] != logMode && hasLog:
		return "is a backup, beside the write-ahead log of another database"
	}
	return describeMissingPages(path, header)
}

// describeMissingPages allows for a crash while the log was being folded in: the
// file is then shorter than its header says, and the log has the rest.
func describeMissingPages(path string, header []byte) string {
	// The size 65,536 is stored as 1.
	pageBytes := int64(header[16])<<8 | int64(header[17])<<16
	if pageBytes == 0 {
		return "has a damaged header"
	}
	pages, logged := int64(binary.BigEndian.Uint32(header[28:])), loggedPages(path+logSuffix, pageBytes)
	size := sizeOf(path)
	for page := size/pageBytes + 1; page <= pages; page++ {
		if page == 1 || !logged[page] && page != lockOffset/pageBytes+1 {
			return fmt.Sprintf("has been cut to %d of its %d bytes", size, pages*pageBytes)
		}
	}
	return ""
}

// loggedPages returns the numbers of the pages that can be read from a log.
func loggedPages(path string, pageBytes int64) map[int64]bool {
	pages := map[int64]bool{}
	log, err := os.Open(path)
	if err != nil {
		return pages
	}
	defer log.Close()
	var salts [8]byte
	var frame [frameHeaderBytes]byte
	_, err = log.ReadAt(salts[:], 16)
	for offset := int64(logHeaderBytes); err == nil; offset += frameHeaderBytes + pageBytes {
		_, err = log.ReadAt(frame[:], offset)
		if err != nil || [8]byte(frame[8:16]) != salts {
			break
		}
		pages[int64(binary.BigEndian.Uint32(frame[:]))] = true
	}
	return pages
}

// sizeOf returns 0 for a file that is not there.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
