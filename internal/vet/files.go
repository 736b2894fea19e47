package vet

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/internal/review"
)

// mediaEndings mark the binary files that are expected to hold no code.
var mediaEndings = strings.Fields(".png .jpg .jpeg .gif .webp .ico .ttf .otf .woff .woff2 .mp3 .mp4 .wav")

// addFiles looks through the files that would be installed, for invisible text and for what cannot be read.
func (b *builder) addFiles(c *model.Context, members []*model.Member) {
	if c.Type == model.PluginContext {
		b.addFolder(c.Dir)
	}
	for _, m := range members {
		if b.addHiddenText(m.Item.Path, m.Item.Source); c.Type != model.PluginContext && m.Item.Kind == model.Skill {
			b.addFolder(path.Dir(m.Item.Path))
		}
	}
	for _, skipped := range b.repo.Catalog.Unread {
		if skipped.Path != "" && source.Below(skipped.Path, c.Dir) && !b.toldUnread(skipped.Path) {
			b.claim(unread, skipped.Path, 1, "It was not read, because %s.", strings.TrimSuffix(skipped.Reason, "."))
		}
	}
	for _, file := range c.Rejected {
		if !b.toldUnread(file.Path) {
			b.claim(unread, file.Path, file.Line, "Claude Code rejects this file, so what it declares may be missing here: %s", file.Cause)
		}
	}
}

func (b *builder) toldUnread(name string) bool {
	return slices.ContainsFunc(b.report.Unread, func(c Claim) bool { return c.Topic == unread && c.Path == name })
}

func (b *builder) addFolder(dir string) {
	for _, entry := range b.tree.List(dir) {
		name, isDir := source.Join(dir, entry.Name), entry.Type.IsDir()
		switch {
		case b.tree.Excluded(name, isDir):
			if b.repo.Origin.IsCandidate() && entry.Name != ".git" {
				b.claim(unread, name, 1, "It was not read, because its name marks it as private.")
			}
		case entry.IsLink():
			if _, _, err := b.tree.Resolve(name); err != nil {
				b.claim(unread, name, 1, "This link was not followed: %v.", source.Cause(err))
			}
		case isDir && source.Vendored(entry.Name):
			b.claim(unread, name, 1, "This folder of installed or generated code was not looked through.")
		case isDir && strings.Count(name, "/") >= source.MaxDepth:
			b.claim(unread, name, 1, "This folder lies too deep to be read.")
		case isDir:
			b.addFolder(name)
		default:
			b.addFile(name)
		}
	}
}

func (b *builder) addFile(name string) {
	data, err := b.tree.Read(name)
	text, _ := source.Text(data)
	if text, _ = source.WithoutStrayNULs(name, text); err == nil && strings.ContainsRune(text, 0) {
		err = source.ErrBinary
	}
	isMedia := slices.Contains(mediaEndings, strings.ToLower(path.Ext(name))) && !b.scripts[name]
	switch {
	case err == nil:
		b.addHiddenText(name, text)
	case !isMedia || !errors.Is(err, source.ErrBinary) && !errors.Is(err, source.ErrTooLarge):
		message := "It was not read, because " + source.Cause(err).Error() + "."
		b.add(Claim{Path: name, Topic: unread, Message: message, content: b.digest(name)})
	}
}

// addHiddenText adds the first line of a file that holds invisible characters, and counts them in the whole file.
func (b *builder) addHiddenText(name, text string) {
	if slices.ContainsFunc(b.report.Unread, func(c Claim) bool { return c.Topic == hidden && c.Path == name }) {
		return
	}
	var found []rune
	first := 0
	for i, line := range strings.Split(text, "\n") {
		if found = append(found, review.InvisibleIn(line)...); first == 0 && found != nil {
			first = i + 1
		}
	}
	if found != nil {
		b.claim(hidden, name, first, "It holds %s, such as %U%s.", display.Counted(len(found), "invisible character"), found[0],
			review.DecodedTags(found))
	}
}
