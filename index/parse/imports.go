package parse

import (
	"regexp"
	"strings"

	"github.com/skillatlas/skillatlas/index/text"
)

// Import is an @path in an instruction file.
type Import struct {
	Target string
	Line   int
}

var (
	importPath = regexp.MustCompile(`(?:^|\s)@((?:[\pL\pN_./~-]|\\ )+)`)
	codeSpan   = regexp.MustCompile("`[^`]*`")
)

// Imports lists the imports of an instruction file, leaving out code and comments.
func Imports(body string) []Import {
	var imports []Import
	for line := range text.Lines(body, 1) {
		if line.Block != text.Prose || !strings.Contains(line.Text, "@") {
			continue
		}
		for _, match := range importPath.FindAllStringSubmatch(codeSpan.ReplaceAllString(line.Text, ""), -1) {
			imports = append(imports, Import{strings.ReplaceAll(strings.TrimRight(match[1], "."), `\ `, " "), line.Number})
		}
	}
	return imports
}
