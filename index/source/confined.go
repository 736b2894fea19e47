package source

import (
	"os"
	"path/filepath"
	"syscall"
)

// readFlags includes O_NONBLOCK, without which opening a named pipe waits for a writer.
const readFlags = os.O_RDONLY | syscall.O_NONBLOCK

// confinedFolder opens the files below one folder, and none outside it.
type confinedFolder struct {
	root *os.Root
	// top is the folder itself, which openBeneath starts from.
	top *os.File
}

func openConfinedFolder(dir string) (*confinedFolder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	top, err := root.Open(".")
	if err != nil {
		_ = root.Close()
		return nil, err
	}
	return &confinedFolder{root, top}, nil
}

func (f *confinedFolder) open(name string) (*os.File, error) {
	if file := openBeneath(f.top, name); file != nil {
		return file, nil
	}
	return f.root.OpenFile(filepath.FromSlash(name), readFlags, 0)
}

func (f *confinedFolder) close() {
	_ = f.top.Close()
	_ = f.root.Close()
}
