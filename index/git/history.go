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
	// listings remembers the objects in some folders, by "commit:folder/" and then by name.
	listings map[string]map[string]string
}

// Objects returns a reader, which must be closed.
func (h *History) Objects() *Objects {
	return &Objects{batchProcess{dir: h.dir, args: []string{"cat-file", "--batch"}}, h, map[string]map[string]string{}}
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
		files  map[string]string
		prefix string
	}
	folders, level, objects := make([]map[string]string, len(positions)), []tree{}, []string{}
	for i, at := range positions {
		folders[i] = map[string]string{}
		level, objects = append(level, tree{folders[i], ""}), append(objects, o.treeAt(at, name))
	}
	// All the trees of one depth go in one request, since waiting for each answer takes longer than reading it.
	for len(level) > 0 {
		var next []tree
		var nextObjects []string
		err := o.readTrees(objects, func(i int, mode, entry, object string) {
			if t := level[i]; mode == treeMode {
				next, nextObjects = append(next, tree{t.files, t.prefix + entry + "/"}), append(nextObjects, object)
			} else if strings.HasPrefix(mode, "100") {
				t.files[t.prefix+entry] = object
			}
		})
		if err != nil {
			return nil, ErrAbsent
		}
		level, objects = next, nextObjects
	}
	return folders, nil
}

const (
	treeMode = "40000"
	// largeCommit is the number of changes from which a commit is likely to be asked for many folders.
	largeCommit = 100
)

// treeAt returns a name by which git finds a folder at a commit. Git unpacks the parent's listing anew for each path that it is given,
// so for a large commit that listing is read once, and the name is the folder's hash.
func (o *Objects) treeAt(at int, folder string) string {
	commit := o.history.Entries[at]
	dir, name := path.Split(folder)
	parent := commit.fields[0] + ":" + dir
	if len(commit.Changes) >= largeCommit && o.listings[parent] == nil {
		o.listings[parent] = map[string]string{}
		// After a failure, the folder is asked for by its path.
		_ = o.readTrees([]string{parent}, func(_ int, _, entry, object string) { o.listings[parent][entry] = object })
	}
	return cmp.Or(o.listings[parent][name], parent+name)
}

// readTrees passes each entry of some trees to use, with the index of its tree. An absent tree has no entries.
func (o *Objects) readTrees(trees []string, use func(i int, mode, entry, object string)) error {
	hashSize, nul := len(o.history.checkout.Commit)/2, []byte{0}
	return o.sendRequest(strings.Join(trees, "\n")+"\n", func(out *bufio.Reader) error {
		for i := range trees {
			data, _, err := readObject(out, maxTreeSize)
			if err != nil && !errors.Is(err, ErrAbsent) {
				return err
			}
			// An entry of a tree is a mode, a space, a name, a NUL and a hash.
			for head, rest, _ := bytes.Cut(data, nul); len(rest) >= hashSize; head, rest, _ = bytes.Cut(rest[hashSize:], nul) {
				mode, entry, _ := strings.Cut(string(head), " ")
				use(i, mode, entry, hex.EncodeToString(rest[:hashSize]))
			}
		}
		return nil
	})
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
