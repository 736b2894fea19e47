package install

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

var token = "ghp_" + strings.Repeat("a1B2c3D4e5F6", 3)

var loose = `
-- .skillatlas.yaml --
exclude: [hidden.md]
-- .gitignore --
*.log
-- .claude/agents/shipper.md --
---
name: shipper
description: Ships.
skills: [ship]
mcpServers:
  - db:
      command: db
      env: {REGION: only-its-place-tells}
---
-- .claude/commands/git/tidy.md --
---
description: Tidies.
context: fork
agent: shipper
---
-- .claude/skills/ship/SKILL.md --
---
description: Ships a release.
---
-- .claude/skills/ship/run.sh --
#!/bin/sh
-- .claude/skills/ship/auth.py --
client = Client("` + token + `")
-- .claude/skills/ship/.env --
A=b
-- .claude/skills/ship/hidden.md --
-- .claude/skills/ship/me.local.md --
-- .claude/skills/ship/run.log --
-- .claude/skills/ship/env -> .env --
-- .claude/skills/ship/out -> ../../../.. --
-- .claude/skills/ship/top -> ../../.. --
-- .claude/skills/ship/lib -> ../../../shared --
-- shared/util.py --
pass
`

func unzip(t *testing.T, s *index.Snapshot, name string) (names []string, archive *zip.Reader) {
	t.Helper()
	packed, err := Zip(s, idOf(t, s, name))
	testenv.Must(t, err)
	archive, err = zip.NewReader(bytes.NewReader(packed.Data), int64(len(packed.Data)))
	testenv.Must(t, err)
	for _, file := range archive.File {
		names = append(names, file.Name)
	}
	return names, archive
}

func read(t *testing.T, archive fs.FS, name string) string {
	t.Helper()
	data, err := fs.ReadFile(archive, name)
	testenv.Must(t, err)
	return string(data)
}

func TestZipHoldsTheFolderAndNothingPrivate(t *testing.T) {
	dir := testenv.Repo(t, loose)
	verbatim := map[string]string{"logo.png": "\x89PNG\r\n\x00\xff", "win.bat": "\xef\xbb\xbfecho a\r\n", "old.txt": "caf\xe9\n"}
	for name, data := range verbatim {
		testenv.Must(t, os.WriteFile(filepath.Join(dir, ".claude/skills/ship", name), []byte(data), 0o600))
	}
	testenv.Must(t, os.WriteFile(filepath.Join(dir, ".claude/skills/ship/dump.bin"), []byte("\x00 "+token+" \x00"), 0o600))
	s := build(t, dir)
	names, archive := unzip(t, s, "ship")
	same(t, names, "ship/SKILL.md", "ship/lib/util.py", "ship/logo.png", "ship/old.txt", "ship/run.sh", "ship/win.bat",
		"ship/"+noticeName)
	for name, data := range verbatim {
		same(t, []string{read(t, archive, "ship/"+name)}, data)
	}
	for _, file := range archive.File {
		if file.Mode()&0o111 != 0 != (file.Name == "ship/run.sh") || strings.Contains(read(t, archive, file.Name), token) {
			t.Errorf("%s has the mode %v, or the secret", file.Name, file.Mode())
		}
	}
	download := guideTo(t, s, "ship").Download
	var omitted []string
	for _, omission := range download.Omitted {
		omitted = append(omitted, omission.Path)
	}
	same(t, omitted, "ship/.env", "ship/auth.py", "ship/dump.bin", "ship/env", "ship/out", "ship/top")
	if download.Withheld != 3 {
		t.Errorf("%d files are left out unnamed, want the excluded, the personal and the ignored one", download.Withheld)
	}
	for _, name := range append(omitted, download.WithheldNote()) {
		says(t, []string{read(t, archive, "ship/"+noticeName)}, name)
	}
}

func TestAgentsAndCommandsKeepTheirNamesAndListTheirNeeds(t *testing.T) {
	s := build(t, testenv.Repo(t, loose))
	names, _ := unzip(t, s, "git:tidy")
	same(t, names, "git/tidy.md")
	if guide := guideTo(t, s, "shipper"); guide.Download != nil {
		t.Error("an agent that holds a secret has a zip")
	} else {
		says(t, guide.Notes, "There is no zip: it may hold a secret.")
	}
	guide := guideTo(t, s, "git:tidy")
	var needs []string
	for _, need := range guide.Needs {
		needs = append(needs, need.Name+"<"+need.Through)
	}
	same(t, needs, "shipper<", "ship<shipper", "db<shipper")
	same(t, []string{guide.Download.Project, guide.Download.Personal}, ".claude/commands/", "~/.claude/commands/")
}

func TestZipIsTheSameForTheSameFiles(t *testing.T) {
	var zips [2][]byte
	for i := range zips {
		dir := testenv.Repo(t, loose)
		changed := time.Now().AddDate(-i, 0, 0)
		testenv.Must(t, os.Chtimes(filepath.Join(dir, ".claude/skills/ship/run.sh"), changed, changed))
		s := build(t, dir)
		packed, err := Zip(s, idOf(t, s, "ship"))
		testenv.Must(t, err)
		zips[i] = packed.Data
	}
	if !bytes.Equal(zips[0], zips[1]) {
		t.Error("two checkouts give different bytes")
	}
}

func TestAFolderPastTheLimitHasNoZip(t *testing.T) {
	dir := testenv.Repo(t, loose)
	const each = 4 << 20
	for i := range MaxBytes/each + 1 {
		testenv.Must(t, os.WriteFile(filepath.Join(dir, ".claude/skills/ship", strconv.Itoa(i)), make([]byte, each), 0o600))
	}
	s := build(t, dir)
	guide := guideTo(t, s, "ship")
	says(t, guide.Notes, "limit of 32 MiB")
	if _, err := Zip(s, idOf(t, s, "ship")); !errors.Is(err, question.ErrNotFound) || guide.Download != nil {
		t.Errorf("Zip gives %v, and the guide %+v", err, guide.Download)
	}
}
