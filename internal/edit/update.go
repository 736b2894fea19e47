package edit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/patch"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/internal/copies"
)

// update chooses to bring the upstream's later changes into a copy. upstream names a repository, and may be empty.
func update(ctx context.Context, s *index.Snapshot, item *model.Item, upstream string) (chosen, error) {
	if err := s.CheckRepo(upstream); err != nil {
		return chosen{}, err
	}
	origin, isCopy := copies.OriginOf(s, item.ID, upstream)
	if !isCopy {
		return chosen{}, question.NotFound("%s is not a copy of anything in these sources, or is itself the upstream", item.Path)
	}
	flags := []string{"--update", argumentFor(s, item)}
	if origin.Upstream != nil && origin.Upstream.Repo != item.Repo {
		flags = append(flags, "--upstream", sourceArgument(s.Repo(item.Repo).Repo, s.Repo(origin.Upstream.Repo).Repo))
	}
	return chosen{
		item: item, title: fmt.Sprintf("Update the %s %s from upstream", item.Kind, item.Name), flags: flags,
		edit: func(e *patch.Editor, offer *Offer) error {
			switch origin.State {
			case copies.Current:
				return nil
			case copies.Unknown:
				return fmt.Errorf("the origin of %s is unknown. %s", item.Name, strings.TrimSuffix(origin.Reason, "."))
			}
			return updater{origin, e, offer}.mergeFiles(ctx, s)
		},
		reached: func(after *model.Item) bool { return after != nil },
	}, nil
}

// sourceArgument says where the upstream is, as seen from the copy's folder. It never shows a path of this machine.
func sourceArgument(from, upstream model.Repo) string {
	if upstream.Dir != "" && filepath.Dir(upstream.Dir) == filepath.Dir(from.Dir) {
		return "../" + filepath.Base(upstream.Dir)
	}
	return "PATH/TO/" + upstream.Name
}

// updater merges the files of one copy. It adds an objection to the offer for each clash.
type updater struct {
	copies.Origin
	editor *patch.Editor
	offer  *Offer
}

// upstreamFile is a file of the upstream as it is now. One that may not be copied has no data.
type upstreamFile struct {
	data                []byte
	executable, private bool
}

func (u updater) mergeFiles(ctx context.Context, s *index.Snapshot) error {
	base, err := u.BaseFiles()
	if err != nil {
		return err
	}
	theirs, err := u.upstreamFiles(s)
	if err != nil {
		return err
	}
	if u.Estimated {
		u.caution(u.Copy.Path, "The commit that the copy came from is an estimate: %.7s is the nearest. Read the patch before you keep it.",
			u.Base.Hash)
	}
	names := slices.Concat(slices.Collect(maps.Keys(base)), slices.Collect(maps.Keys(theirs)))
	slices.Sort(names)
	private := 0
	for _, name := range slices.Compact(names) {
		file := display.Either(name == "", u.Copy.Path, path.Join(path.Dir(u.Copy.Path), name))
		old, had := base[name]
		switch now := theirs[name]; {
		case now != nil && now.private:
			private++
		case had && now != nil && sameText(old, now.data):
		default:
			if err := u.mergeFile(ctx, file, old, had, now); err != nil {
				return err
			}
		}
	}
	if private > 0 {
		u.caution(u.Copy.Path, "It leaves out %s of the upstream that may be private or cannot be read.", display.Counted(private, "file"))
	}
	change, err := u.editor.Patch()
	if file, line := change.AddedSecret(); file != "" {
		u.object(file, line, "The upstream would bring a value that may be secret to this line. Remove it there, or copy the change by hand.")
	}
	return err
}

// upstreamFiles reads the upstream as the public may see it, since the copy's readers need not be the upstream's team.
func (u updater) upstreamFiles(s *index.Snapshot) (map[string]*upstreamFile, error) {
	if s.Repo(u.Upstream.Repo).Personal {
		return nil, errors.New("nothing is copied from the home folder")
	}
	tree, err := s.Repo(u.Upstream.Repo).OpenFor(model.ForPublic)
	if err != nil {
		return nil, fmt.Errorf("the upstream cannot be read: %w", source.Cause(err))
	}
	defer tree.Close()
	read := func(name string) *upstreamFile {
		real, _, err := tree.Resolve(name)
		if err != nil || tree.Excluded(name, false) || tree.Excluded(real, false) {
			return &upstreamFile{private: true}
		}
		data, err := tree.Read(real)
		return &upstreamFile{data: data, executable: tree.Executable(real), private: err != nil}
	}
	files := map[string]*upstreamFile{"": read(u.Upstream.Path)}
	if files[""].private {
		return nil, errors.New("the upstream's file is not tracked by git, or cannot be read")
	}
	for _, file := range u.Upstream.Files {
		files[strings.TrimPrefix(file.Path, path.Dir(u.Upstream.Path)+"/")] = read(file.Path)
	}
	return files, nil
}

// mergeFile handles a file that the upstream has added, changed or deleted. now is nil for a deleted one.
func (u updater) mergeFile(ctx context.Context, file string, old []byte, had bool, now *upstreamFile) error {
	var ours []byte
	real, _, err := u.editor.Tree().Resolve(file)
	if err == nil {
		ours, err = u.editor.Tree().Read(real)
	}
	has := !errors.Is(err, fs.ErrNotExist)
	switch {
	case has && err != nil:
		u.object(file, 1, "The upstream changed this file, which cannot be read here.")
	case !has && now == nil, has && now != nil && sameText(ours, now.data):
	case has && real != file:
		u.object(file, 1, "The upstream changed this file, which is reached through a link here.")
	case now == nil && sameText(ours, old):
		u.editor.Delete(file)
	case now == nil:
		u.object(file, 1, "The upstream deleted this file, and the copy has edited it.")
	case !has && had:
		u.caution(file, "The upstream changed this file, which the copy has left out. It stays out.")
	case !isText(now.data) || !isText(ours) || !isText(old):
		u.caution(file, "It leaves out this file, which is not text and so cannot be shown or searched for secrets. Copy it by hand.")
	case !has:
		u.editor.Create(file, string(now.data))
		if now.executable {
			u.editor.SetExecutable(file)
		}
	default:
		merged, clashes, err := git.Merge(ctx, textOf(ours), textOf(old), textOf(now.data))
		for _, line := range clashes {
			u.object(file, line, "The copy's edit clashes with the upstream's change here.")
		}
		if err != nil || clashes != nil {
			return err
		}
		u.editor.Replace(file, 0, len(textOf(ours)), merged)
	}
	return nil
}

func (u updater) object(file string, line int, message string) {
	u.offer.Objections = append(u.offer.Objections, Remark{u.Copy.Repo, file, line, message})
}

func (u updater) caution(file, format string, args ...any) {
	u.offer.Cautions = append(u.offer.Cautions, Remark{u.Copy.Repo, file, 1, fmt.Sprintf(format, args...)})
}

func textOf(data []byte) string {
	text, _ := source.Text(data)
	return text
}

func isText(data []byte) bool {
	text, badLine := source.Text(data)
	return badLine == 0 && !strings.ContainsRune(text, 0)
}

// sameText reports whether two files are equal but for their encoding and line ends.
func sameText(a, b []byte) bool {
	return bytes.Equal(a, b) || isText(a) && isText(b) && textOf(a) == textOf(b)
}
