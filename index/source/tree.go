// Package source turns folders and git URLs into read-only file trees that give no access to files outside the repository.
package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
)

// MaxFileSize is the largest file that is read. Claude Code skips a larger
// CLAUDE.md too.
const MaxFileSize = 4 << 20

// The file of stored judgements (verdicts) has a separate size limit, since skillatlas writes that file and must be able to read it back.
const (
	VerdictsFile    = ".skillatlas.verdicts.yaml"
	MaxVerdictsSize = 32 << 20
)

// sizeLimit is a limit on a file's size in bytes. It also serves as the error for a file that exceeds the limit.
type sizeLimit int64

func sizeLimitForFile(name string) sizeLimit {
	if name == VerdictsFile {
		return MaxVerdictsSize
	}
	return MaxFileSize
}

func (l sizeLimit) Error() string { return fmt.Sprintf("it is larger than the limit of %d MiB", l>>20) }

func (sizeLimit) Is(target error) bool { return target == ErrTooLarge }

// The reasons why a path cannot be followed or read.
var (
	ErrTooLarge = error(sizeLimit(MaxFileSize))
	ErrSpecial  = errors.New("it is a pipe, socket or device, not a file")
	ErrBinary   = errors.New("it holds binary data, not text")
	ErrOutside  = errors.New("it leads outside the source")
	ErrPrivate  = errors.New("it leads to private files")
	ErrLoop     = errors.New("it is a loop of links")
)

// Tree gives read-only access to one folder for the duration of one scan. Paths use forward slashes and are relative to
// that folder, and a "real" path is one without symbolic links. Each folder is listed once, on demand.
type Tree struct {
	dir  string
	root *confinedFolder
	// listed reads the files of Visibility.Files from git. It is nil if Visibility.Files is nil.
	listed *git.Reader

	visibility Visibility
	excludes   []parsedExcludes
	skipped    map[string]bool
	// unread holds, by path, the files and folders that may hold extensions but were skipped. The mutex mu guards this map.
	unread map[string]model.Unread
	// opened is the time at which the tree was opened. gitErr is the first error from git, and is guarded by the mutex mu.
	opened time.Time
	gitErr error
	// workTrees caches, by the top folder of each git checkout, which files git tracks and ignores there.
	workTrees sync.Map

	earlier Earlier
	// mu guards the trace, including the record of which folder entries were asked about.
	mu    sync.Mutex
	trace *Trace
	// ignores maps a folder to the patterns of its .gitignore.
	ignores sync.Map
	// submodules maps a folder to the paths in its .gitmodules.
	submodules sync.Map
}

// Open opens the folder dir for one scan.
func Open(dir string) (*Tree, error) { return Reopen(dir, Visibility{}, Earlier{}) }

// Reopen is like Open, but reuses the results of an earlier scan where the files have not changed.
func Reopen(dir string, visibility Visibility, earlier Earlier) (*Tree, error) {
	given, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	real, err := filepath.EvalSymlinks(given)
	if err != nil {
		return nil, err
	}
	if earlier.Trace == nil || earlier.Trace.dir != real || earlier.Touched == nil {
		earlier.Trace = &Trace{}
	}
	if visibility.Git == nil {
		visibility.Git = new(GitAnswers)
	}
	tree := &Tree{dir: real, visibility: visibility, opened: time.Now(), earlier: earlier, skipped: map[string]bool{}, trace: &Trace{
		dir: real, folders: make(map[string]*folderListing, len(earlier.Trace.folders)), files: map[string]fileStamp{},
		realPaths: map[string]string{given: real}, failed: map[string]bool{},
	}}
	tree.unread = map[string]model.Unread{}
	if visibility.Files != nil {
		tree.listed = visibility.Files.NewReader()
	}
	// List the folder before opening it: listing fails at once on a named pipe, whereas opening the pipe would block.
	if failure := tree.cachedFolderListing(".").failure; failure != "" {
		return nil, errors.New(failure)
	}
	if tree.root, err = openConfinedFolder(real); err != nil {
		return nil, err
	}
	// The folder may be a link that a deployment points at each new release, so the link itself is traced.
	if info, err := os.Lstat(given); err == nil && !info.IsDir() {
		tree.trace.files[given] = fileStampOf(info, nil)
	}
	return tree, nil
}

// Close releases the folder.
func (t *Tree) Close() {
	t.root.close()
	if t.listed != nil {
		t.listed.Close()
	}
	for _, asked := range t.workTrees.Range {
		if w := asked.(*git.WorkTree); w != nil {
			w.Close()
		}
	}
}

// Dir returns the folder's absolute path.
func (t *Tree) Dir() string { return t.dir }

// Skipped reports whether Walk skipped a folder because git ignores the folder or because the folder is a linked git worktree.
func (t *Tree) Skipped(dir string) bool { return t.skipped[dir] }

var passwordStores = []string{".ssh", ".credentials.json", ".netrc", "_netrc", ".pgpass", ".git-credentials", ".htpasswd"}

var envFileName = regexp.MustCompile(`^#?\.(?:env(?:rc)?|flaskenv|dev\.vars)(?:[^a-z].*)?$|\.env(?:[~#]|\.(?:bak|old|orig|local))?$`)

// isEnvFile reports whether a name is like .env, .env-prod, .env~, .dev.vars or prod.env, and not that of a sample.
func isEnvFile(name string) bool {
	name = strings.ToLower(name)
	// Every part of every path is tested, so most are turned away before the slower pattern.
	if !strings.Contains(name, "env") && !strings.Contains(name, ".vars") || !envFileName.MatchString(name) {
		return false
	}
	return !slices.ContainsFunc([]string{"example", "sample", "template"}, func(word string) bool {
		return strings.HasSuffix(strings.TrimSuffix(name, ".env"), word)
	})
}

// isPrivatePath reports whether a path must never be read: git's own files, agent memory, transcripts, environment files and stores of
// passwords.
func isPrivatePath(name string) bool {
	parent := ""
	for part := range strings.SplitSeq(name, "/") {
		switch {
		case part == ".git", slices.Contains(passwordStores, part):
			return true
		case isEnvFile(part):
			return true
		case part == "agent-memory-local", parent == ".claude" && (part == "agent-memory" || part == "projects"):
			return true
		}
		parent = part
	}
	return false
}

// Read returns a file's bytes. The path must have no symbolic links.
func (t *Tree) Read(name string) ([]byte, error) { return t.readInto(nil, name) }

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// ReadPooled is Read with a reused buffer, which halves the memory that a reading allocates for files. The caller must keep none of
// the bytes after it calls giveBack.
func (t *Tree) ReadPooled(name string) (data []byte, giveBack func(), err error) {
	buffer := buffers.Get().(*[]byte)
	if data, err = t.readInto(*buffer, name); err == nil {
		*buffer = data
	}
	return data, func() { buffers.Put(buffer) }, err
}

func (t *Tree) readInto(buffer []byte, name string) ([]byte, error) {
	switch file, found := t.visibility.Overlay.file(name); {
	case file.Unreadable, len(file.Data) > int(sizeLimitForFile(name)):
		return nil, sizeLimitForFile(name)
	case found:
		return append(buffer[:0], file.Data...), nil
	case t.visibility.Overlay.removes(name):
		return nil, fs.ErrNotExist
	case t.isReadFromGitObjects(name):
		return t.readFileFromGit(name)
	}
	file, err := t.root.open(name)
	if err != nil {
		_, _ = t.lstat(name)
		return nil, t.recordReadFailure(name, err)
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	t.recordFileStamp(name, info, err)
	switch {
	case err != nil:
		return nil, t.recordReadFailure(name, err)
	case !info.Mode().IsRegular():
		return nil, ErrSpecial
	case info.Size() > int64(sizeLimitForFile(name)):
		return nil, sizeLimitForFile(name)
	}
	data := slices.Grow(buffer[:0], int(info.Size()))[:info.Size()]
	n, err := io.ReadFull(file, data)
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, io.EOF) {
		return nil, t.recordReadFailure(name, err)
	}
	return data[:n], nil
}

// Size returns a file's size, or 0 if the file no longer exists. The path must have no symbolic links.
func (t *Tree) Size(name string) int64 {
	s, _ := t.lstat(name)
	return s.size
}

// LacksExecuteBit reports whether a file with some content is known not to be executable. Windows has no such bit.
func (t *Tree) LacksExecuteBit(name string) bool {
	real, _, err := t.Resolve(name)
	if err != nil || runtime.GOOS == "windows" {
		return false
	}
	s, err := t.lstat(real)
	return err == nil && s.mode.IsRegular() && s.size > 0 && s.mode.Perm()&0o111 == 0
}

// Executable reports whether a file has an execute bit. The path must have no symbolic links.
func (t *Tree) Executable(name string) bool {
	s, _ := t.lstat(name)
	return s.mode.Perm()&0o111 != 0
}

func (t *Tree) absoluteOSPath(name string) string {
	return filepath.Join(t.dir, filepath.FromSlash(name))
}

// Cause strips the operation and the local path from a file error.
func Cause(err error) error {
	if wrapped, ok := errors.AsType[*fs.PathError](err); ok {
		return wrapped.Err
	}
	return err
}
