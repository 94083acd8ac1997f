package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// fileKind is what a file's first bytes say that it is.
type fileKind int

const (
	emptyFile fileKind = iota
	otherFile
	liveFile     // a database that keeps a write-ahead log, as a bot's does
	snapshotFile // a database that keeps none, as a backup
)

// kindOf reads a file's header. Closing a file drops every lock that SQLite
// holds on it in this process, so it is not for a database that is open here.
func kindOf(path string) (fileKind, error) {
	const headerSize, writeVersionAt, withLog = 100, 18, 2 // from SQLite's file format
	file, err := os.Open(path)
	if err != nil {
		return otherFile, err
	}
	header, err := io.ReadAll(io.LimitReader(file, headerSize))
	err = errors.Join(err, file.Close())
	switch {
	case err != nil:
		return otherFile, err
	case len(header) == 0:
		return emptyFile, nil
	case len(header) < headerSize || !bytes.HasPrefix(header, []byte("SQLite format 3\x00")):
		return otherFile, nil
	case header[writeVersionAt] == withLog:
		return liveFile, nil
	}
	return snapshotFile, nil
}

// checkHeader refuses two things that SQLite would open without a word: a file
// of one byte, which it takes for empty, and a backup beside another database's
// log, whose pages it would lay over the backup's.
func checkHeader(path string) error {
	kind, err := kindOf(path)
	if err != nil {
		return err
	}
	if kind == otherFile {
		return ErrDamaged
	}
	if log, err := os.Stat(path + "-wal"); err == nil && log.Size() > 0 && kind == snapshotFile {
		return fmt.Errorf("%w: run jehu restore with the backup, or delete %s-wal and %[2]s-shm", errStrayLog, filepath.Base(path))
	}
	return nil
}
