package parse

import (
	"regexp"
	"strings"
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
func Imports(text string) []Import {
	var imports []Import
	number, fence, inComment := 0, "", false
	for line := range strings.Lines(text) {
		number++
		trimmed := strings.TrimSpace(line)
		switch {
		case fence != "":
			if strings.HasPrefix(trimmed, fence) {
				fence = ""
			}
		case inComment || strings.HasPrefix(trimmed, "<!--"):
			inComment = !strings.Contains(line, "-->")
		case strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~"):
			fence = trimmed[:len(trimmed)-len(strings.TrimLeft(trimmed, trimmed[:1]))]
		case strings.Contains(line, "@"):
			for _, match := range importPath.FindAllStringSubmatch(codeSpan.ReplaceAllString(line, ""), -1) {
				imports = append(imports, Import{strings.ReplaceAll(strings.TrimRight(match[1], "."), `\ `, " "), number})
			}
		}
	}
	return imports
}
