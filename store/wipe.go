package store

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"time"
)

// Erased bytes outlast secure_delete in two places. The log has old versions of
// pages. And when SQLite moves rows between pages, it can leave copies in the
// unallocated middle of a page, which no statement reaches short of a VACUUM
// that would stop every table. So a wipe empties the log and zeroes those
// middles in the file, a stretch at a time, with other commits in between.

const (
	wipeStretch = 1 << 20              // bytes, and a multiple of every page size
	readerWait  = 5 * time.Millisecond // for readers to leave the log
	busyWait    = 5 * time.Second      // as in writerOptions

	// Below this many pages, no page number starts with a byte that could be
	// taken for the type of a b-tree page.
	maxWipedPages = 1 << 25
)

// wipe overwrites the stretch of the file that begins at an offset, using buffer.
// It needs the turn. A reader that stays, such as a backup, prevents it.
func (w *writer) wipe(offset int64, buffer []byte) (last bool, _ error) {
	const setWait = `PRAGMA busy_timeout = %d`
	err := errors.Join(
		w.exec(fmt.Sprintf(setWait, readerWait.Milliseconds())),
		w.exec(`PRAGMA wal_checkpoint(TRUNCATE)`),
		w.exec(`BEGIN IMMEDIATE`),
	)
	if err == nil {
		last, err = w.zeroStretch(offset, buffer)
	}
	_ = w.exec(`ROLLBACK`) // The transaction was only a lock, and may not have begun.
	// Cached pages would bring the bytes back.
	return last, errors.Join(err, w.exec(`PRAGMA shrink_memory`), w.exec(fmt.Sprintf(setWait, busyWait.Milliseconds())))
}

// zeroStretch needs the write lock. With that and an empty log, nothing else
// can change the file, and readers never look at the bytes that it changes.
func (w *writer) zeroStretch(offset int64, stretch []byte) (last bool, err error) {
	if log, err := os.Stat(w.file.Name() + "-wal"); err != nil || log.Size() > 0 {
		return false, errors.Join(err, ErrLocked)
	}
	var pageSize, pages, autoVacuum int
	err = w.conn.QueryRowContext(context.Background(),
		`SELECT * FROM pragma_page_size, pragma_page_count, pragma_auto_vacuum`).Scan(&pageSize, &pages, &autoVacuum)
	if err != nil || pages >= maxWipedPages || autoVacuum != 0 {
		return true, err // Such a file has other pages that look like a b-tree's.
	}
	n, err := w.file.ReadAt(stretch, offset)
	if err != nil && !errors.Is(err, io.EOF) {
		return false, err
	}
	for at := 0; at+pageSize <= n; at += pageSize {
		from, to := unallocated(stretch[at : at+pageSize])
		if middle := stretch[at+from : at+to]; bytes.Count(middle, []byte{0}) < len(middle) {
			clear(middle)
			if _, err := w.file.WriteAt(middle, offset+int64(at+from)); err != nil {
				return false, err
			}
		}
	}
	return n < len(stretch) || offset+int64(n) >= int64(pages)*int64(pageSize), nil
}

// unallocated is the span between a b-tree page's cell pointers and its cells,
// as SQLite's file format defines it. It is empty for any other page.
func unallocated(page []byte) (from, to int) {
	switch page[0] {
	case 2, 5: // interior
		from = 12
	case 10, 13: // leaf
		from = 8
	default:
		return 0, 0
	}
	from += 2 * int(binary.BigEndian.Uint16(page[3:]))
	to = int(binary.BigEndian.Uint16(page[5:]))
	if from > to || to > len(page) {
		return 0, 0
	}
	return from, to
}
