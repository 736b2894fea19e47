package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

// ErrAbsent is for a file whose content a partial clone has not fetched.
var ErrAbsent = errors.New("its content is not in this clone")

// File is an entry of a commit. A submodule is a folder with nothing in it.
type File struct {
	Name string
	Mode fs.FileMode
	hash string
}

// Files is what a commit holds below a folder. Nothing of it is written to disk.
type Files struct {
	dir     string
	folders map[string][]File
	absent  atomic.Bool
}

var modes = map[string]fs.FileMode{"100644": 0o644, "100755": 0o755, "120000": fs.ModeSymlink, "160000": fs.ModeDir}

// ListFiles lists a commit of the repository that dir lies in.
func ListFiles(ctx context.Context, dir, commit string) (*Files, error) {
	out, err := command{dir: dir}.run(ctx, "ls-tree", "-r", "-z", commit)
	if err != nil {
		return nil, err
	}
	f := &Files{dir: dir, folders: map[string][]File{".": nil}}
	for record := range strings.SplitSeq(out, "\x00") {
		about, name, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(about); len(fields) == 3 && fs.ValidPath(name) && name != "." {
			f.add(name, File{path.Base(name), modes[fields[0]], fields[2]})
		}
	}
	for _, entries := range f.folders {
		slices.SortFunc(entries, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	}
	return f, nil
}

func (f *Files) add(name string, file File) {
	dir := path.Dir(name)
	if _, known := f.folders[dir]; !known {
		f.add(dir, File{Name: path.Base(dir), Mode: fs.ModeDir})
	}
	f.folders[dir] = append(f.folders[dir], file)
}

// In returns a folder's entries, sorted by name.
func (f *Files) In(dir string) []File { return f.folders[dir] }

// At finds one entry.
func (f *Files) At(name string) (File, bool) {
	entries := f.folders[path.Dir(name)]
	at, found := slices.BinarySearchFunc(entries, path.Base(name), func(e File, name string) int { return strings.Compare(e.Name, name) })
	if !found {
		return File{}, false
	}
	return entries[at], true
}

// Incomplete reports whether some content was asked for and is not in the clone.
func (f *Files) Incomplete() bool { return f.absent.Load() }

// Reader reads contents through one git process, which starts on first use. It is safe for concurrent use.
type Reader struct {
	*Files
	mutex sync.Mutex
	cmd   *exec.Cmd
	in    io.WriteCloser
	out   *bufio.Reader
}

// Read returns a file's size and, unless that is over the limit, its bytes as committed. No filter runs.
func (r *Reader) Read(name string, limit int64) (data []byte, size int64, err error) {
	file, found := r.At(name)
	if !found || file.Mode.IsDir() {
		return nil, 0, fs.ErrNotExist
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if size, err = r.request(file.hash); err != nil {
		r.stop() // some versions of git end at an absent object
		if limit > 0 {
			r.absent.Store(true)
		}
		return nil, 0, ErrAbsent
	}
	if size <= limit {
		data = make([]byte, size)
	}
	if _, err = io.ReadFull(r.out, data); err == nil {
		_, err = io.CopyN(io.Discard, r.out, size-int64(len(data))+1)
	}
	return data, size, err
}

func (r *Reader) request(hash string) (size int64, err error) {
	if r.cmd == nil {
		cmd := command{dir: r.dir}.prepare(context.Background(), "cat-file", "--batch")
		in, inErr := cmd.StdinPipe()
		out, outErr := cmd.StdoutPipe()
		if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
			return 0, err
		}
		r.cmd, r.in, r.out = cmd, in, bufio.NewReader(out)
	}
	if _, err := fmt.Fprintln(r.in, hash); err != nil {
		return 0, err
	}
	header, err := r.out.ReadString('\n')
	if err != nil {
		return 0, err
	}
	return strconv.ParseInt(strings.TrimSpace(header[strings.LastIndexByte(header, ' ')+1:]), 10, 64)
}

// Close ends the process.
func (r *Reader) Close() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.stop()
}

func (r *Reader) stop() {
	if r.cmd != nil {
		_, _ = r.in.Close(), r.cmd.Wait()
		r.cmd = nil
	}
}
