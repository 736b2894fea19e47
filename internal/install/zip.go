package install

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/question"
)

// noticeName does not end in .md, so that Claude Code does not load the file as an agent or command.
const noticeName = "SKILLATLAS-NOTICE.txt"

// fixedTime is the modification time of every file in a zip, so that the same files always give the same bytes.
var fixedTime = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// Archive is a zip, with the name to save it under.
type Archive struct {
	Name string
	Data []byte
}

// Zip packs an item whose Guide has a Download. For any other item it fails with question.ErrNotFound.
func Zip(s *index.Snapshot, id string) (Archive, error) {
	packer := NewPacker(s)
	defer packer.Close()
	guide, archive, err := packer.WithZip(id)
	if err == nil && guide.Download == nil {
		err = question.NotFound("%s", strings.TrimSpace("this item does not come as a zip. "+strings.Join(guide.Notes, " ")))
	}
	return archive, err
}

// WithZip returns an item's install guide together with the item's zip, and reads the item's files only once. The archive is empty if the
// guide has no Download.
func (k *Packer) WithZip(id string) (Guide, Archive, error) {
	guide, files, err := k.buildGuideAndFiles(id)
	if err != nil || guide.Download == nil {
		return guide, Archive{}, err
	}
	archive, err := guide.Download.buildZipArchive(files)
	return guide, archive, err
}

func (d *Download) buildZipArchive(files []PackedFile) (Archive, error) {
	if d.Withheld+len(d.Omitted) > 0 {
		files = append(files, d.omittedFilesNotice(files))
	}
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, file := range files {
		header, mode := &zip.FileHeader{Name: file.Path, Method: zip.Deflate, Modified: fixedTime}, fs.FileMode(0o644)
		if file.Executable {
			mode = 0o755
		}
		header.SetMode(mode)
		w, err := archive.CreateHeader(header)
		if err == nil {
			_, err = w.Write(file.Data)
		}
		if err != nil {
			return Archive{}, err
		}
	}
	err := archive.Close()
	return Archive{d.Name, bytes.Clone(out.Bytes())}, err
}

// WithheldNote returns a sentence that says how many private files were left out of the zip, without naming the files.
func (d *Download) WithheldNote() string {
	return fmt.Sprintf("Files and folders left out as personal, excluded or ignored by git: %d.", d.Withheld)
}

// omittedFilesNotice returns a text file for the zip that lists what was left out.
func (d *Download) omittedFilesNotice(beside []PackedFile) PackedFile {
	text := []byte("This copy differs from the repository's.\n\n")
	for _, omission := range d.Omitted {
		text = fmt.Appendf(text, "Left out: %q: %s.\n", omission.Path, omission.Reason)
	}
	if d.Withheld > 0 {
		text = fmt.Appendf(text, "%s\n", d.WithheldNote())
	}
	name := d.Holds + noticeName
	if !strings.HasSuffix(d.Holds, "/") {
		name = d.Holds + "." + noticeName
	}
	// A skill that was installed from such a zip may already contain a notice file, so an unused name is needed. The files are sorted, so
	// one pass is enough.
	for _, file := range beside {
		if file.Path == name {
			name += ".txt"
		}
	}
	return PackedFile{Path: name, Data: text}
}
