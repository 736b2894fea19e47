package patch_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/patch"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

// files maps a path to a file's bytes. "*" ends the path of an executable, and "@" that of a link.
type files map[string]string

func (f files) write(t testing.TB, dir string) string {
	for name, data := range f {
		file := filepath.Join(dir, strings.TrimRight(name, "*@"))
		testenv.Must(t, os.MkdirAll(filepath.Dir(file), 0o750))
		switch {
		case strings.HasSuffix(name, "@"):
			testenv.Must(t, os.Symlink(data, file))
		case strings.HasSuffix(name, "*"):
			testenv.Must(t, os.WriteFile(file, []byte(data), 0o750))
		default:
			testenv.Must(t, os.WriteFile(file, []byte(data), 0o640))
		}
	}
	return dir
}

func open(t testing.TB, dir string, over *patch.Patch) *source.Tree {
	tree, err := source.Reopen(dir, source.Visibility{Overlay: over.Overlay()}, source.Earlier{})
	testenv.Must(t, err)
	t.Cleanup(tree.Close)
	return tree
}

func contents(t *testing.T, tree *source.Tree, dir string) files {
	found := files{}
	if len(tree.List(dir)) == 0 {
		found[dir+"/"] = ""
	}
	for _, entry := range tree.List(dir) {
		switch name := source.Join(dir, entry.Name); {
		case entry.IsLink():
			found[name+"@"] = tree.Target(name)
		case entry.Type.IsDir():
			maps.Copy(found, contents(t, tree, name))
		default:
			data, err := tree.Read(name)
			testenv.Must(t, err)
			found[name+display.Either(tree.Executable(name), "*", "")] = string(data)
		}
	}
	return found
}

func holds(t *testing.T, what, dir string, over *patch.Patch, want files) {
	t.Helper()
	if got := contents(t, open(t, dir, over), "."); !maps.Equal(got, want) {
		t.Errorf("%s gives %q, want %q", what, got, want)
	}
}

func made(t testing.TB, tree *source.Tree, edit func(*patch.Editor)) *patch.Patch {
	editor := patch.NewEditor(tree)
	edit(editor)
	p, err := editor.Patch()
	testenv.Must(t, err)
	return p
}

func replace(name, old, text string) func(*patch.Editor) {
	return func(e *patch.Editor) {
		whole, _ := e.Text(name)
		e.Replace(name, strings.Index(whole, old), strings.Index(whole, old)+len(old), text)
	}
}

func utf16(order unicode.Endianness, text string) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

var token = "ghp_" + "x7Kq2Lm9Zr4Tk8Wc1Vd6Nf3Hg5Js0PyAe2Ui"

func TestOverlayGitAndWriteAgree(t *testing.T) {
	testenv.IsolateGit(t)
	const odd = "ä \"q\"\t\x1b[1m\\.md"
	twoLines, long := replace("f", "b", "x\ny"), strings.Repeat("line\r\n", 9000)
	for name, c := range map[string]struct {
		before, after files
		edit          func(*patch.Editor)
	}{
		"CRLF":                {files{"f": "a\r\nb\r\nc\r\n"}, files{"f": "a\r\nx\r\ny\r\nc\r\n"}, twoLines},
		"mixed line ends":     {files{"f": "a\nb\r\nc\n"}, files{"f": "a\nx\r\ny\r\nc\n"}, twoLines},
		"CR alone":            {files{"f": "a\rb\rc\r"}, files{"f": "a\rx\ry\rc\r"}, twoLines},
		"BOM":                 {files{"f": "\uFEFFb\nc\n"}, files{"f": "\uFEFFx\ny\nc\n"}, twoLines},
		"no final newline":    {files{"f": "a\r\nb"}, files{"f": "a\r\nx\r\ny"}, twoLines},
		"Latin-1":             {files{"f": "\xe4\xf6 b\n"}, files{"f": "\xe4\xf6 x\ny\n"}, twoLines},
		"escape in a line":    {files{"f": "\x1b[2J b\n"}, files{"f": "\x1b[2J x\ny\n"}, twoLines},
		"escape nearby":       {files{"f": "\x1b[2J\nb\nc\n\a\n"}, files{"f": "\x1b[2J\nx\ny\nc\n\a\n"}, twoLines},
		"secrets nearby":      {files{"f": token + "\nb\nc\n" + token}, files{"f": token + "\nx\ny\nc\n" + token}, twoLines},
		"line after a secret": {files{"f": token + "\nb\n"}, files{"f": token + "\na\nb\n"}, replace("f", "b", "a\nb")},
		"empty":               {files{"f": ""}, files{"f": "x"}, replace("f", "", "x")},
		"UTF-16": {
			files{"f": utf16(unicode.LittleEndian, long+"😀b\r\n"+token)}, files{"f": utf16(unicode.LittleEndian, long+"😀x\r\ny\r\n"+token)},
			twoLines,
		},
		"UTF-16, big-endian, moved": {
			files{"f": utf16(unicode.BigEndian, "a\nb")}, files{"g": utf16(unicode.BigEndian, "a\nx\ny")},
			func(e *patch.Editor) { twoLines(e); e.Move("f", "g") },
		},
		"odd names": {files{odd: "b\n", "a b": "c\n"}, files{odd: "x\n", "d e/" + odd: "c\n"}, func(e *patch.Editor) {
			replace(odd, "b", "x")(e)
			e.Move("a b", "d e/"+odd)
		}},
		"folder": {
			files{"p/s/f": "b\n", "p/s/x/run*": "\x00\x01", "p/s/l@": "f", "p/s/none": ""},
			files{"q/t/f": "x\n", "q/t/x/run*": "\x00\x01", "q/t/l@": "f", "q/t/none": ""},
			func(e *patch.Editor) { e.Move("p/s", "q/t"); replace("p/s/f", "b", "x")(e) },
		},
		"mode":          {files{"f": token}, files{"f*": token}, func(e *patch.Editor) { e.SetExecutable("f") }},
		"by a link":     {files{"d/f": "b\n", "l@": "d"}, files{"d/f": "x\n", "l@": "d"}, replace("l/f", "b", "x")},
		"link's target": {files{"l@": "a"}, files{"l@": "b"}, func(e *patch.Editor) { e.Retarget("l", "b") }},
		"new and gone": {files{"d/f": "a\n", "d/g": "\x00", "d/h": ""}, files{"n/f": "b\n", "n/g": ""}, func(e *patch.Editor) {
			e.Delete("d")
			e.Create("n/f", "b\n")
			e.Create("n/g", "")
		}},
	} {
		t.Run(name, func(t *testing.T) {
			top := t.TempDir()
			testenv.Git(t, top, "init", "-q")
			dir := c.before.write(t, filepath.Join(top, "sub folder"))
			p := made(t, open(t, dir, nil), c.edit)
			holds(t, "the overlay", dir, p, c.after)

			diff, err := p.Diff()
			testenv.Must(t, err)
			if shown := diff + p.Shown(); strings.Contains(shown, token) || strings.ContainsFunc(shown, display.IsControl) {
				t.Errorf("it shows %q", shown)
			}
			testenv.Must(t, os.WriteFile(filepath.Join(top, "patch"), []byte(diff), 0o600))
			testenv.Git(t, display.Either(len(name)%2 == 0, top, dir), "apply", filepath.Join(top, "patch"))
			holds(t, "git apply", dir, nil, c.after)

			other := c.before.write(t, t.TempDir())
			testenv.Must(t, p.Write(other))
			holds(t, "Write", other, nil, c.after)
		})
	}
}

func TestAnEditChangesOnlyItsText(t *testing.T) {
	dir := t.TempDir()
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{"a", "ä", "ö", "😀", "\n", " "}))
	rapid.Check(t, func(r *rapid.T) {
		part := func(label string) string { return strings.Join(pieces.Draw(r, label), "") }
		head, old, text, tail := "\n"+part("head"), part("old"), part("new"), part("tail")
		end, encoding := rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(r, "end"), rapid.IntRange(0, 3).Draw(r, "encoding")
		save := func(text string) string {
			text = strings.ReplaceAll(text, "\n", end)
			return []string{text, "\uFEFF" + text, utf16(unicode.LittleEndian, text), utf16(unicode.BigEndian, text)}[encoding]
		}
		files{"f": save(head + old + tail)}.write(t, dir)
		p := made(t, open(t, dir, nil), func(e *patch.Editor) { e.Replace("f", len(head), len(head+old), text) })
		if got, _ := open(t, dir, p).Read("f"); string(got) != save(head+text+tail) {
			r.Fatalf("got %q, want %q", got, save(head+text+tail))
		}
	})
}

func TestASecretThatGitNeedsIsNotPrinted(t *testing.T) {
	for name, text := range map[string]string{
		"changed.md": "b " + token + "\n", "next.md": "b\n" + token + "\n", "wide.md": utf16(unicode.LittleEndian, "b "+token),
		"settings.json": `{"b": 1, "env": {"DATABASE": "x7Kq2Lm9"}}`,
		"agent.md":      "---\nmcpServers:\n  - b: {command: s, env: {DATABASE: x7Kq2Lm9}}\n---\n",
	} {
		p := made(t, open(t, files{name: text}.write(t, t.TempDir()), nil), replace(name, "b", "x"))
		if diff, err := p.Diff(); err == nil || strings.Contains(p.Shown(), "x7Kq2Lm9") {
			t.Errorf("%s shows %s%s", name, diff, p.Shown())
		}
	}
}

func TestTheEditorRefuses(t *testing.T) {
	outside := files{"f": "b"}.write(t, t.TempDir())
	tree := open(t, files{"f": "äbc", "g": "", ".env": "b", "out@": outside}.write(t, t.TempDir()), nil)
	for name, edit := range map[string]func(*patch.Editor){
		"an overlap":       func(e *patch.Editor) { e.Replace("f", 0, 3, "x"); e.Replace("f", 2, 4, "y") },
		"half a character": func(e *patch.Editor) { e.Replace("f", 1, 2, "x") },
		"a taken path":     func(e *patch.Editor) { e.Move("f", "g") },
		"one path for two": func(e *patch.Editor) { e.Move("f", "h"); e.Create("h", "") },
		"a path above":     func(e *patch.Editor) { e.Move("f", "../f") },
		"git's folder":     func(e *patch.Editor) { e.Create(".git/config", "") },
		"a private file":   func(e *patch.Editor) { e.Replace(".env", 0, 1, "x") },
		"a file outside":   func(e *patch.Editor) { e.Replace("out/f", 0, 1, "x") },
		"a folder outside": func(e *patch.Editor) { e.Create("out/new/f", "") },
	} {
		editor := patch.NewEditor(tree)
		edit(editor)
		if _, err := editor.Patch(); err == nil {
			t.Errorf("it takes %s", name)
		}
	}
}

func TestWriteIsAllOrNothing(t *testing.T) {
	for reason, meanwhile := range map[string]func(dir string){
		"has changed":   func(dir string) { files{"y/f": "c"}.write(t, dir) },
		"exists":        func(dir string) { files{"new/z": "mine"}.write(t, dir) },
		"read-only":     func(dir string) { testenv.Must(t, os.Chmod(filepath.Join(dir, "y/f"), 0o400)) },
		"new is a link": func(dir string) { files{"new@": "y"}.write(t, dir) },
		"y is a link": func(dir string) {
			testenv.Must(t, os.Rename(filepath.Join(dir, "y"), filepath.Join(dir, "real")))
			files{"y@": "real"}.write(t, dir)
		},
	} {
		dir := files{"a": "b", "d/m": "m", "y/f": "b", "z": "z"}.write(t, t.TempDir())
		p := made(t, open(t, dir, nil), func(e *patch.Editor) {
			replace("a", "b", "x")(e)
			replace("y/f", "b", "x")(e)
			e.Move("d", "e")
			e.Move("z", "new/z")
		})
		meanwhile(dir)
		want := contents(t, open(t, dir, nil), ".")
		testenv.Contains(t, fmt.Sprint(p.Write(dir)), reason)
		holds(t, reason, dir, nil, want)
	}
}

func TestAMoveKeepsModesAndPrivateFiles(t *testing.T) {
	dir := files{"s/f": "b", "s/.env": "KEY=1"}.write(t, t.TempDir())
	testenv.Must(t, os.Chmod(filepath.Join(dir, "s/f"), 0o664))
	testenv.Must(t, os.Chmod(filepath.Join(dir, "s"), 0o700))
	testenv.Must(t, os.Mkdir(filepath.Join(dir, "s/empty"), 0o700))
	testenv.Must(t, made(t, open(t, dir, nil), func(e *patch.Editor) { replace("s/f", "b", "x")(e); e.Move("s", "t") }).Write(dir))
	holds(t, "Write", dir, nil, files{"t/f": "x", "t/.env": "KEY=1", "t/empty/": ""})
	for name, want := range map[string]fs.FileMode{"t": 0o700, "t/f": 0o664} {
		info, err := os.Stat(filepath.Join(dir, name))
		testenv.Must(t, err)
		testenv.Equal(t, name, info.Mode().Perm(), want)
	}
}

func TestPatchesThatTouchTheSameBytesTakeTurns(t *testing.T) {
	dir := files{"f": "one two three\n"}.write(t, t.TempDir())
	tree := open(t, dir, nil)
	first := made(t, tree, replace("f", "one two", "1 2"))
	if _, err := patch.Merge(first, made(t, tree, replace("f", "two", "II"))); err == nil {
		t.Error("edits of the same bytes were merged")
	}
	merged, err := patch.Merge(first, first, made(t, tree, replace("f", "three", "3")))
	testenv.Must(t, err)
	both, err := merged.Then(made(t, open(t, dir, merged), func(e *patch.Editor) { replace("f", "2", "II")(e); e.Move("f", "g") }))
	testenv.Must(t, err)
	testenv.Must(t, both.Write(dir))
	holds(t, "Write", dir, nil, files{"g": "1 II 3\n"})
}
