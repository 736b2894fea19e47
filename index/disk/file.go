package disk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// WriteCache writes a file that only this user can read, and that can be made again if a power cut damages it.
func WriteCache(file string, fill func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	folder, err := Lock(context.Background(), filepath.Dir(file))
	if err != nil {
		return err
	}
	defer folder.Unlock()
	return folder.Replace(filepath.Base(file), 0o600, fill)
}

// Update reads a file that the user names, passes the content to change, and writes the result back. A missing file
// reads as empty. The file is locked from the read to the write, so concurrent updates lose nothing.
func Update(file string, change func(old io.Reader) ([]byte, error)) error {
	folder, name, err := lockFolderOfFile(file)
	if err != nil {
		return wrapWriteError(file, err)
	}
	defer folder.Unlock()
	old, err := folder.openIfWritable(name)
	if err != nil {
		return wrapWriteError(file, err)
	}
	data, err := change(old)
	if err := cmp.Or(err, old.Close()); err != nil {
		return err
	}
	folder.durable = true
	if err := folder.Replace(name, 0o666, Bytes(data)); err != nil {
		return wrapWriteError(file, err)
	}
	return nil
}

// CanUpdate gives the reason why Update would fail, if there is one. It changes nothing.
func CanUpdate(file string) error {
	folder, name, err := lockFolderOfFile(file)
	if err != nil {
		return stripPathFromError(err)
	}
	defer folder.Unlock()
	old, err := folder.openIfWritable(name)
	if err != nil {
		return stripPathFromError(err)
	}
	_ = old.Close()
	draft, err := folder.createTempFile(0o600)
	if err != nil {
		return stripPathFromError(err)
	}
	return cmp.Or(draft.Close(), os.Remove(draft.Name()))
}

// lockFolderOfFile locks the folder that holds a file. A symbolic link is followed, so that writing does not replace the link,
// but only if the link's target exists: the link may come from an untrusted repository, which must not choose where a
// new file appears.
func lockFolderOfFile(file string) (folder *Folder, name string, err error) {
	if info, err := os.Lstat(file); err == nil && info.Mode().Type() == fs.ModeSymlink {
		if file, err = filepath.EvalSymlinks(file); err != nil {
			return nil, "", errors.New("it is a link that leads nowhere")
		}
	}
	dir, name := filepath.Split(file)
	if dir, err = filepath.EvalSymlinks(cmp.Or(dir, ".")); err != nil {
		return nil, "", err
	}
	folder, err = Lock(context.Background(), dir)
	return folder, name, err
}

// openIfWritable opens a file for reading and writing, so that a read-only file is refused. A rename would replace it regardless.
func (f *Folder) openIfWritable(name string) (io.ReadCloser, error) {
	file := filepath.Join(f.dir, name)
	switch info, err := os.Lstat(file); {
	case errors.Is(err, fs.ErrNotExist):
		return io.NopCloser(strings.NewReader("")), nil
	case err == nil && !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	}
	return os.OpenFile(file, os.O_RDWR, 0)
}

func wrapWriteError(file string, err error) error {
	return fmt.Errorf("%s was not written: %w", file, stripPathFromError(err))
}

// stripPathFromError removes the file path from an error, since that path is often the temporary file's and would confuse the user.
func stripPathFromError(err error) error {
	switch err.(type) { //nolint:errorlint // An error that wraps one of these has said more.
	case *fs.PathError, *os.LinkError:
		return errors.Unwrap(err)
	}
	return err
}
