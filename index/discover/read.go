package discover

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/source"
)

// readJSON parses a file once, and reports why Claude Code would reject it.
func (s *extensionScanner) readJSON(file resolvedPath, rule, consequence string) *parse.JSONFile {
	if known := s.Files[file.real]; known != nil {
		return known
	}
	read := source.Remember(s.tree, file.real, struct{}{}, func() (read cachedJSON) {
		if text, err := ReadText(s.tree, file.real, &read.faults); err != nil {
			read.file, read.unreadable = parse.JSONFile{Path: file.real, Err: &parse.SyntaxError{Line: 1, Cause: err.Error()}}, true
			read.file.Err.PastLimit = errors.Is(err, source.ErrTooLarge)
		} else {
			read.file = *parse.JSON(file.real, text, &read.faults)
		}
		return read
	})
	s.Faults = append(s.Faults, read.faults...)
	parsed := new(read.file) // a copy, since callers set its fields
	switch {
	case read.unreadable || parsed.Err == nil:
	case parsed.Err.PastLimit:
		s.Faults.Add(fault.PastLimit, file.real, parsed.Err.Line, "The file was not read: %s.", parsed.Err.Cause)
	default:
		s.Faults.Add(rule, file.real, parsed.Err.Line, "The file is not valid JSON (%s), so %s.", parsed.Err.Cause, consequence)
	}
	s.Files[file.real] = parsed
	return parsed
}

type cachedJSON struct {
	file       parse.JSONFile
	unreadable bool
	faults     fault.List
}

// frontmatterKeys returns the keys of a file's frontmatter, which help to tell a definition from documentation.
func (s *extensionScanner) frontmatterKeys(file resolvedPath) map[string]bool {
	return source.Remember(s.tree, file.real, struct{}{}, func() map[string]bool {
		text, _ := ReadText(s.tree, file.real, new(fault.List))
		head, keys := parse.Head(text), map[string]bool{}
		for _, pair := range head.Pairs() {
			keys[strings.Clone(pair.Key)] = head.Get(pair.Key) != nil // a substring would keep the whole text in memory
		}
		if rest, opens := strings.CutPrefix(strings.TrimSpace(text), "---"); opens && len(keys) == 0 {
			// The frontmatter is broken. The keys that it was meant to have still tell what the file is.
			rest, _, _ = strings.Cut(rest, "\n---")
			for _, match := range keyAtLineStart.FindAllStringSubmatch(rest, -1) {
				keys[strings.Clone(match[1])] = true
			}
		}
		return keys
	})
}

var keyAtLineStart = regexp.MustCompile(`(?m)^([\w-]+):`)

// verdictForInvalidJSON returns the reason why nothing in an invalid JSON file loads. It returns nil for a valid file.
func verdictForInvalidJSON(file *parse.JSONFile) *Verdict {
	if file.Err == nil {
		return nil
	}
	return notLoadedVerdict("", path.Base(file.Path)+" is rejected whole: "+file.Err.Error()+".", "Correct that line.")
}

// noteRejected records a file that Claude Code rejects. One that is past a limit of ours may well load.
func (root *Root) noteRejected(file *parse.JSONFile) {
	if file.Err == nil || file.Err.PastLimit {
		return
	}
	noted := model.RejectedFile{Path: file.Path, Line: file.Err.Line, Cause: file.Err.Cause, Plugin: root.Name, Personal: root.Personal}
	if !slices.Contains(root.Rejected, noted) {
		root.Rejected = append(root.Rejected, noted)
	}
}

// ReadText reads a file as text. It records a fault if the file cannot be read or is in the wrong encoding.
func ReadText(tree *source.Tree, name string, faults *fault.List) (string, error) {
	data, giveBack, err := tree.ReadPooled(name)
	defer giveBack()
	text, badLine := source.Text(data)
	text, nulLine := source.WithoutStrayNULs(name, text)
	if err == nil && strings.ContainsRune(text, 0) {
		err = source.ErrBinary
	}
	switch {
	case errors.Is(err, source.ErrTooLarge):
		faults.Add(fault.PastLimit, name, 1, "The file was not read: %v.", err)
	case err != nil:
		faults.Add(fault.Unreadable, name, 1, "The file cannot be read: %v.", err)
	case nulLine > 0:
		faults.Add(fault.NotUTF8, name, nulLine, "From this line on, the file holds NUL bytes, so some of its text is garbled. Write it again.")
	case badLine > 0:
		faults.Add(fault.NotUTF8, name, badLine, "This line is not UTF-8, so some of its characters are lost. Save the file as UTF-8.")
	case source.IsUTF16(data) && path.Ext(name) != ".yaml":
		faults.Add(fault.UTF16, name, 1, "The file is UTF-16, which Claude Code may not read. Save it as UTF-8.")
	}
	if err != nil {
		return "", err
	}
	return text, nil
}
