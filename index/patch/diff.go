package patch

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/source"
)

// ErrSecret is the reason why a patch is not printed.
var ErrSecret = errors.New("the patch would show a value that may be secret, or a private file")

// Diff returns the patch for git apply, with paths from the top of the checkout. It holds no secret and no control character but the
// line ends. A file whose lines cannot be printed, such as one in UTF-16, gets git's binary form. It fails with ErrSecret if git
// would need a line that holds a secret.
func (p *Patch) Diff() (string, error) {
	var out strings.Builder
	for _, c := range cmp.Or(p, &Patch{}).changes {
		if c.withheld {
			return "", ErrSecret
		}
		if c.kind.IsDir() {
			continue
		}
		p.writeHeader(&out, c)
		if !c.changesContent() {
			continue
		}
		lines := c.compare()
		ranges, printable := hunks(lines, func(l line) bool { return !l.secret && l.isPrintable() })
		_, secretFree := hunks(lines, func(l line) bool { return !l.secret })
		switch isUTF16 := source.IsUTF16(c.before); {
		case printable && !isUTF16:
			p.writeHunks(&out, c, lines, ranges, func(l line) string {
				return l.raw + display.Either(strings.HasSuffix(l.raw, "\n"), "", "\n\\ No newline at end of file\n")
			})
		case secretFree, isUTF16 && !slices.ContainsFunc(lines, func(l line) bool { return l.secret && l.isChanged() }):
			writeBinary(&out, c, lines)
		default:
			return "", ErrSecret
		}
	}
	return out.String(), nil
}

// Shown returns the patch for people to read: decoded, with "\n" line ends, with secrets masked, and without the files that the
// audience may not see. Git may not take it.
func (p *Patch) Shown() string {
	var out strings.Builder
	for _, c := range cmp.Or(p, &Patch{}).changes {
		if c.withheld || c.kind.IsDir() {
			continue
		}
		p.writeHeader(&out, c)
		if c.changesContent() {
			lines := c.compare()
			ranges, _ := hunks(lines, func(l line) bool { return l.isChanged() || !l.secret })
			p.writeHunks(&out, c, lines, ranges, func(l line) string {
				cells := strings.Split(l.masked, "\t")
				for i := range cells {
					cells[i] = display.Printable(cells[i])
				}
				return strings.Join(cells, "\t") + "\n"
			})
		}
	}
	return out.String()
}

func (c change) changesContent() bool { return c.isEdited() || c.to == "" && len(c.before) > 0 }

func (p *Patch) writeHeader(out *strings.Builder, c change) {
	mode := func(executable bool) string {
		return display.Either(c.kind == fs.ModeSymlink, "120000", display.Either(executable, "100755", "100644"))
	}
	fmt.Fprintf(out, "diff --git %s %s\n", p.quote("a/", c.name()), p.quote("b/", cmp.Or(c.to, c.from)))
	switch {
	case c.from == "":
		fmt.Fprintf(out, "new file mode %s\n", mode(c.executable))
	case c.to == "":
		fmt.Fprintf(out, "deleted file mode %s\n", mode(c.wasExecutable))
	case c.executable != c.wasExecutable:
		fmt.Fprintf(out, "old mode %s\nnew mode %s\n", mode(c.wasExecutable), mode(c.executable))
	}
	if c.from != "" && c.to != "" && c.from != c.to {
		fmt.Fprintf(out, "rename from %s\nrename to %s\n", p.quote("", c.from), p.quote("", c.to))
	}
}

func (p *Patch) writeHunks(out *strings.Builder, c change, lines []line, ranges [][2]int, text func(line) string) {
	fmt.Fprintf(out, "--- %s\n+++ %s\n", p.quote("a/", c.from), p.quote("b/", c.to))
	span := func(r [2]int, otherSide byte) string {
		count := func(lines []line) (n int) {
			for _, l := range lines {
				if l.sign != otherSide {
					n++
				}
			}
			return n
		}
		length := count(lines[r[0]:r[1]])
		return fmt.Sprintf("%d,%d", count(lines[:r[0]])+min(length, 1), length)
	}
	for _, r := range ranges {
		fmt.Fprintf(out, "@@ -%s +%s @@\n", span(r, '+'), span(r, '-'))
		for _, l := range lines[r[0]:r[1]] {
			out.WriteString(string(l.sign) + text(l))
		}
	}
}

// quote writes a path as git does, with octal escapes for all but plain ASCII.
func (p *Patch) quote(side, name string) string {
	if name == "" {
		return "/dev/null"
	}
	name = side + p.prefix + name
	var escaped strings.Builder
	for _, b := range []byte(name) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' {
			fmt.Fprintf(&escaped, `\%03o`, b)
		} else {
			escaped.WriteByte(b)
		}
	}
	return display.Either(strings.ContainsAny(escaped.String(), ` \`), `"`+escaped.String()+`"`, name)
}

// AddedSecret returns the first file and line at which the patch adds a value that may be secret. The path is "" if there is none.
func (p *Patch) AddedSecret() (path string, number int) {
	for _, c := range cmp.Or(p, &Patch{}).changes {
		if c.to == "" || !c.changesContent() {
			continue
		}
		lines := slices.DeleteFunc(c.compare(), func(l line) bool { return l.sign == '-' })
		if at := slices.IndexFunc(lines, func(l line) bool { return l.sign == '+' && l.secret }); at >= 0 {
			return c.to, at + 1
		}
	}
	return "", 0
}
