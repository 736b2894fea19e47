package git

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"io"
	"path"
	"strconv"
	"strings"
	"sync"
)

// History lists the commits that led to a checkout, with the files that each changed. It is safe for concurrent use.
type History struct {
	// Entries has each commit before its parents.
	Entries []Entry
	// Shallow is true if older commits are missing from the clone.
	Shallow bool
	// Memo holds what callers derive from the history, so that it lasts as long as the checkout stays at its commit.
	Memo sync.Map

	checkout Checkout
	dir      string
	// touching gives, for each file and folder, the positions in Entries of the commits that changed it.
	touching map[string][]int
}

// Entry is a commit of a History.
type Entry struct {
	// Parents holds positions in History.Entries.
	Parents []int
	// Changes compares the commit with its first parent.
	Changes []Change
	// fields holds the lines of commitFormat.
	fields []string
}

// Change is a file that a commit added, changed or deleted.
type Change struct {
	Path           string
	Added, Deleted bool
	// Object identifies the content after the commit or, for a deleted file, before it.
	Object string
}

// History returns the whole history behind the dates, which only the first call reads. It is empty if git fails, or if d is nil.
func (d *Dates) History() *History {
	if d == nil {
		return new(History)
	}
	return d.history()
}

func (c Checkout) readHistory(dir string) *History {
	h := &History{Shallow: c.shallow, checkout: c, dir: dir, touching: map[string][]int{}}
	if c.Commit == "" {
		return h
	}
	// All requests share the result, so that of one request must not cancel the command.
	ctx, cancel := context.WithTimeout(context.Background(), datesTimeout)
	defer cancel()
	args := []string{
		"log", "-z", "--format=/" + commitFormat, "--raw", "--no-abbrev", "--root", "--date-order", "--parents", "--no-renames",
		"--diff-merges=first-parent", "--no-follow", "--no-relative", "--no-color", "--encoding=UTF-8", c.Commit, "--",
	}
	if c.prefix != "" {
		args = append(args, ".")
	}
	out, _ := gitRunner{dir: dir}.run(ctx, args...)
	h.parse(strings.Split(out, "\x00"))
	return h
}

func (h *History) parse(records []string) {
	positions := map[string]int{}
	for i := 0; i < len(records); i++ {
		record := strings.TrimPrefix(records[i], "\n")
		if fields := strings.SplitN(record, "\n", commitFields); strings.HasPrefix(record, "/") && len(fields) == commitFields {
			fields[0] = fields[0][1:]
			positions[fields[0]] = len(h.Entries)
			h.Entries = append(h.Entries, Entry{fields: fields})
		} else if raw := strings.Fields(record); len(raw) == 5 && len(h.Entries) > 0 && i+1 < len(records) {
			// A raw record holds two modes, two objects and a status. The path follows in a record of its own.
			i++
			name := strings.TrimPrefix(records[i], h.checkout.prefix)
			change := Change{Path: name, Added: raw[4] == "A", Deleted: raw[4] == "D", Object: raw[3]}
			if change.Deleted {
				change.Object = raw[2]
			}
			h.addChange(change)
		}
	}
	for i := range h.Entries {
		for parent := range strings.FieldsSeq(h.Entries[i].fields[1]) {
			if at, found := positions[parent]; found {
				h.Entries[i].Parents = append(h.Entries[i].Parents, at)
			}
		}
	}
}

func (h *History) addChange(change Change) {
	at := len(h.Entries) - 1
	h.Entries[at].Changes = append(h.Entries[at].Changes, change)
	for name := change.Path; ; name = path.Dir(name) {
		commits := h.touching[name]
		if len(commits) > 0 && commits[len(commits)-1] == at {
			return
		}
		h.touching[name] = append(commits, at)
	}
}

// Touching returns the positions of the commits that changed a file, or anything in a folder, the newest first.
func (h *History) Touching(name string) []int { return h.touching[name] }

// Commit describes the commit at a position.
func (h *History) Commit(at int) Commit { return h.checkout.describe(h.Entries[at].fields) }

// Ancestors tells, by position, which commits the commit at a position holds. It holds itself.
func (h *History) Ancestors(at int) []bool {
	held := make([]bool, len(h.Entries))
	held[at] = true
	for i := at; i < len(held); i++ {
		for _, parent := range h.Entries[i].Parents {
			held[parent] = held[parent] || held[i]
		}
	}
	return held
}

// Objects reads the past files of a History through one git process.
type Objects struct {
	batchProcess
	history *History
}

// Objects returns a reader, which must be closed.
func (h *History) Objects() *Objects {
	return &Objects{batchProcess{dir: h.dir, args: []string{"cat-file", "--batch"}}, h}
}

// Read passes the content and the size of each object to use, in one request. The content is left out if the size is over the limit.
func (o *Objects) Read(objects []string, limit int64, use func(object string, data []byte, size int64)) error {
	if len(objects) == 0 {
		return nil
	}
	var absent error
	err := o.sendRequest(strings.Join(objects, "\n")+"\n", func(out *bufio.Reader) error {
		// Every answer is read, even after a missing object, since git cannot end while it has more to write.
		for _, object := range objects {
			if data, size, err := readObject(out, limit); err == nil {
				use(object, data, size)
			} else if absent = ErrAbsent; !errors.Is(err, ErrAbsent) {
				return absent
			}
		}
		return nil
	})
	return cmp.Or(err, absent)
}

// maxTreeSize bounds the listing of one folder.
const maxTreeSize = 1 << 20

// Folders returns the objects of the regular files below a folder, by their paths within it, for the commit at each position.
// A commit without the folder has no files.
func (o *Objects) Folders(positions []int, folder string) ([]map[string]string, error) {
	name := strings.TrimPrefix(path.Clean("/"+o.history.checkout.prefix+folder), "/")
	if strings.ContainsAny(name, "\r\n") {
		return nil, ErrAbsent
	}
	type tree struct {
		files          map[string]string
		object, prefix string
	}
	folders, level := make([]map[string]string, len(positions)), []tree{}
	for i, at := range positions {
		folders[i] = map[string]string{}
		level = append(level, tree{folders[i], o.history.Entries[at].fields[0] + ":" + name, ""})
	}
	// All the trees of one depth go in one request, since waiting for each answer takes longer than reading it.
	for hashSize := len(o.history.checkout.Commit) / 2; len(level) > 0; {
		var request strings.Builder
		var next []tree
		for _, t := range level {
			request.WriteString(t.object + "\n")
		}
		err := o.sendRequest(request.String(), func(out *bufio.Reader) error {
			for _, t := range level {
				data, _, err := readObject(out, maxTreeSize)
				if err != nil && !errors.Is(err, ErrAbsent) {
					return err
				}
				// An entry of a tree is a mode, a space, a name, a NUL and a hash.
				nul := []byte{0}
				for head, rest, _ := bytes.Cut(data, nul); len(rest) >= hashSize; head, rest, _ = bytes.Cut(rest[hashSize:], nul) {
					mode, entry, _ := strings.Cut(string(head), " ")
					if object := hex.EncodeToString(rest[:hashSize]); mode == "40000" {
						next = append(next, tree{t.files, object, t.prefix + entry + "/"})
					} else if strings.HasPrefix(mode, "100") {
						t.files[t.prefix+entry] = object
					}
				}
			}
			return nil
		})
		if err != nil {
			return nil, ErrAbsent
		}
		level = next
	}
	return folders, nil
}

// readObject reads one answer of git cat-file --batch. The content is skipped if its size is over the limit.
func readObject(out *bufio.Reader, limit int64) (data []byte, size int64, err error) {
	header, err := out.ReadString('\n')
	if err != nil {
		return nil, 0, err
	}
	if size, err = strconv.ParseInt(strings.TrimSpace(header[strings.LastIndexByte(header, ' ')+1:]), 10, 64); err != nil {
		return nil, 0, ErrAbsent
	}
	if size <= limit {
		data = make([]byte, size)
	}
	if _, err = io.ReadFull(out, data); err == nil {
		_, err = io.CopyN(io.Discard, out, size-int64(len(data))+1)
	}
	return data, size, err
}
