package git

import (
	"bufio"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/skillatlas/skillatlas/index/model"
)

// ErrAbsent is for a file whose content a partial clone has not fetched.
var ErrAbsent = errors.New("its content is not in this clone")

// File is an entry of a commit or of the working tree. A submodule is a folder with nothing in it.
type File struct {
	Name string
	Mode fs.FileMode
	// OnDisk is true for a file of the working tree. The file's mode and content are then read from disk, where the file
	// may have been deleted.
	OnDisk bool
	hash   string
}

// IsSubmodule reports whether the entry stands for a commit of another repository.
func (f File) IsSubmodule() bool { return f.Mode.IsDir() && f.hash != "" }

// Untracked reports whether the entry is a new file, which git does not track yet.
func (f File) Untracked() bool { return f.OnDisk && f.hash == "" }

// SameObject reports whether git records the same content for two entries.
func (f File) SameObject(other File) bool { return f.hash == other.hash }

// Holds reports whether git records this content for the entry.
func (f File) Holds(content []byte) bool {
	digest := sha1.New()
	if len(f.hash) == 2*sha256.Size {
		digest = sha256.New()
	}
	_, _ = fmt.Fprintf(digest, "blob %d\x00%s", len(content), content)
	return hex.EncodeToString(digest.Sum(nil)) == f.hash
}

// Files lists the files below a folder, either in one commit or in the working tree. Listing a commit checks nothing out.
type Files struct {
	// WorkingTree is true if the list holds the files of the working tree, and not those of a commit.
	WorkingTree bool
	// Commit is empty for the working tree.
	Commit string
	// Nested lists the untracked folders that are repositories of their own.
	Nested []string

	repo    string
	folders map[string][]File
	absent  atomic.Bool
}

var modes = map[string]fs.FileMode{"100644": 0o644, "100755": 0o755, "120000": fs.ModeSymlink, "160000": fs.ModeDir}

// ListFiles lists a commit of the repository that dir lies in. With no commit named, it lists the working tree:
// what git tracks, also outside a sparse checkout, and the new files that are neither ignored nor personal.
func ListFiles(ctx context.Context, dir, commit string) (*Files, error) {
	f := &Files{WorkingTree: commit == "", Commit: commit, repo: dir, folders: map[string][]File{".": nil}}
	args := []string{"ls-tree", "-r", "-z", commit}
	linksAreFiles := false
	if f.WorkingTree {
		// Where git may not create symbolic links, as is usual on Windows, it checks out each link as a plain file that holds
		// the target's path.
		symlinks, _ := gitRunner{dir: dir}.run(ctx, "config", "--type=bool", "core.symlinks")
		linksAreFiles = symlinks == "false"
		args = []string{"ls-files", "-z", "--stage", "-t", "--cached", "--others", "--exclude-standard"}
	}
	out, err := gitRunner{dir: dir}.run(ctx, args...)
	if err != nil {
		return nil, err
	}
	for record := range strings.SplitSeq(out, "\x00") {
		about, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(about)
		switch untracked, isUntracked := strings.CutPrefix(record, "? "); {
		case isUntracked && strings.HasSuffix(untracked, "/"):
			f.Nested = append(f.Nested, strings.TrimSuffix(untracked, "/"))
		case isUntracked && !model.IsPersonalFile(untracked):
			f.addFile(untracked, File{OnDisk: true})
		case isUntracked:
		case len(fields) == 3: // a commit gives the mode, the type and the hash
			f.addFile(name, File{Mode: modes[fields[0]], hash: fields[2]})
		case len(fields) == 4: // the index gives a tag, the mode, the hash and the stage; the tag S marks what is not checked out
			mode := modes[fields[1]]
			inIndex := fields[0] == "S" || mode.IsDir() || linksAreFiles && mode == fs.ModeSymlink
			f.addFile(name, File{Mode: mode, hash: fields[2], OnDisk: !inIndex})
		}
	}
	for dir, entries := range f.folders {
		slices.SortStableFunc(entries, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
		// The index holds a file several times while its merge is unresolved.
		f.folders[dir] = slices.CompactFunc(entries, func(a, b File) bool { return a.Name == b.Name })
	}
	return f, nil
}

func (f *Files) addFile(name string, file File) {
	if !fs.ValidPath(name) || name == "." {
		return
	}
	dir := path.Dir(name)
	if _, known := f.folders[dir]; !known {
		f.addFile(dir, File{Mode: fs.ModeDir})
	}
	file.Name = path.Base(name)
	f.folders[dir] = append(f.folders[dir], file)
}

// In returns a folder's entries, sorted by name.
func (f *Files) In(dir string) []File { return f.folders[dir] }

// All yields each file, link and submodule with its path, in no order.
func (f *Files) All() iter.Seq2[string, File] {
	return func(yield func(string, File) bool) {
		for dir, entries := range f.folders {
			for _, file := range entries {
				if (!file.Mode.IsDir() || file.IsSubmodule()) && !yield(strings.TrimPrefix(dir+"/"+file.Name, "./"), file) {
					return
				}
			}
		}
	}
}

// At returns the file or folder at a path.
func (f *Files) At(name string) (File, bool) {
	entries := f.folders[path.Dir(name)]
	at, found := slices.BinarySearchFunc(entries, path.Base(name), func(e File, name string) int { return strings.Compare(e.Name, name) })
	if !found {
		return File{}, false
	}
	return entries[at], true
}

// Incomplete reports whether a read failed because this partial clone has not fetched the file's content.
func (f *Files) Incomplete() bool { return f.absent.Load() }

// Reader reads the contents of committed files through one long-running git process. It is safe for concurrent use.
type Reader struct {
	*Files
	batchProcess
}

// NewReader returns a reader, which must be closed.
func (f *Files) NewReader() *Reader {
	return &Reader{f, batchProcess{dir: f.repo, args: []string{"cat-file", "--batch"}}}
}

// Read returns a file's size and, if the size is within the limit, the file's bytes as committed. No git filter is run.
func (r *Reader) Read(name string, limit int64) (data []byte, size int64, err error) {
	file, found := r.At(name)
	if !found || file.Mode.IsDir() {
		return nil, 0, fs.ErrNotExist
	}
	err = r.sendRequest(file.hash+"\n", func(out *bufio.Reader) (err error) {
		data, size, err = readObject(out, limit)
		return err
	})
	if err != nil {
		if limit > 0 {
			r.absent.Store(true)
		}
		return nil, 0, ErrAbsent
	}
	return data, size, nil
}
