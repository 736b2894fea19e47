package vet

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/source"
)

const (
	maxZipBytes   = 256 << 20
	maxZipEntries = 20_000
	maxZipPath    = 1024
)

// unzip unpacks an archive into an empty folder. It returns the name of the one folder that wraps everything, or "".
func unzip(ctx context.Context, file, dir string) (top string, err error) {
	if info, err := os.Stat(file); err == nil && info.Size() > maxZipBytes {
		return "", fmt.Errorf("it is larger than the limit of %d MiB", maxZipBytes>>20)
	}
	archive, err := zip.OpenReader(file)
	if err != nil {
		return "", errors.New("it is not a folder, a git URL or a whole zip file")
	}
	defer func() { _ = archive.Close() }()
	entries, err := checkedEntries(archive.File)
	if err != nil {
		return "", err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	defer func() { _ = root.Close() }()
	for _, entry := range entries {
		if err := cmp.Or(ctx.Err(), unpack(root, entry)); err != nil {
			return "", fmt.Errorf("its entry %s cannot be unpacked: %w", quoted(entry.Name), source.Cause(err))
		}
	}
	found, err := os.ReadDir(dir)
	if len(found) == 1 && found[0].IsDir() && !slices.Contains(ownFolders, found[0].Name()) {
		top = found[0].Name()
	}
	return top, err
}

// ownFolders are parts of a candidate, and so are never taken for the folder that wraps it.
var ownFolders = strings.Fields(".claude .claude-plugin skills commands agents hooks monitors")

// checkedEntries enforces the limits before anything is written, and lists the entries to unpack. The zip package refuses an entry that
// is longer than it says. Links come last, so that no file is written through one.
func checkedEntries(all []*zip.File) ([]*zip.File, error) {
	if len(all) > maxZipEntries {
		return nil, fmt.Errorf("it has more than the limit of %s", display.Counted(maxZipEntries, "entry"))
	}
	var files, links []*zip.File
	room := uint64(maxZipBytes)
	for _, entry := range all {
		entry.Name = strings.ReplaceAll(entry.Name, `\`, "/") // as some tools on Windows write it
		parts := strings.Split(strings.ToLower(entry.Name), "/")
		isLink := entry.Mode()&fs.ModeSymlink != 0
		switch {
		case !filepath.IsLocal(entry.Name) || slices.Contains(parts, ".."):
			return nil, fmt.Errorf("its entry %s leads outside the archive", quoted(entry.Name))
		case len(entry.Name) > maxZipPath || len(parts) > source.MaxDepth || isLink && entry.UncompressedSize64 > maxZipPath:
			return nil, fmt.Errorf("the path of its entry %s is too long", quoted(entry.Name))
		case entry.UncompressedSize64 > room:
			return nil, fmt.Errorf("it unpacks to more than the limit of %d MiB", maxZipBytes>>20)
		case strings.HasSuffix(entry.Name, "/") || parts[0] == "__macosx" || slices.Contains(parts, ".git"):
		case isLink:
			links = append(links, entry)
		default:
			files = append(files, entry)
		}
		room -= entry.UncompressedSize64
	}
	return append(files, links...), nil
}

func unpack(root *os.Root, entry *zip.File) error {
	if err := root.MkdirAll(path.Dir(entry.Name), 0o700); err != nil {
		return err
	}
	content, err := entry.Open()
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }()
	if entry.Mode()&fs.ModeSymlink != 0 {
		target, err := io.ReadAll(content)
		return cmp.Or(err, root.Symlink(string(target), entry.Name))
	}
	// A name that comes twice is refused, since it is unknown which of the two an installer would keep.
	file, err := root.OpenFile(entry.Name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600|entry.Mode()&0o100)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return cmp.Or(err, file.Close())
}
