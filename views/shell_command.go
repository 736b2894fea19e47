package views

import (
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skillatlas/skillatlas/index/model"
)

// variableReference matches ${NAME} and ${NAME:-default}. Claude Code expands these, so they are quoted in a way that lets a shell expand
// them too.
var variableReference = regexp.MustCompile(`\$\{[A-Za-z_]\w*(:-[\w./:@ -]*)?\}`)

// commandLine returns the command of a hook or an MCP server, quoted so that it does the same when pasted into a shell.
func commandLine(it *model.Item) string {
	switch {
	case it.Server != nil && it.Server.URL == "" && it.Server.Command != "":
		return quoteCommandForShell(it.Server.Command, it.Server.Args)
	case it.Handler != nil && it.Handler.Args != nil: // without args, the command is already shell syntax
		return quoteCommandForShell(it.Handler.Command, it.Handler.Args)
	}
	return it.Description
}

func quoteCommandForShell(program string, args []string) string {
	words := []string{quoteWordForShell(program)}
	for _, arg := range args {
		words = append(words, quoteWordForShell(arg))
	}
	return strings.Join(words, " ")
}

func quoteWordForShell(word string) string {
	if word == "" {
		return "''"
	}
	var quoted strings.Builder
	references := variableReference.FindAllString(word, -1)
	for i, literal := range variableReference.Split(word, -1) {
		if literal != "" {
			// The error is ignored, because Quote fails only on a NUL character, which cannot occur in a program's argument.
			text, _ := syntax.Quote(strings.ReplaceAll(literal, "\x00", "\uFFFD"), syntax.LangBash)
			quoted.WriteString(text)
		}
		if i < len(references) {
			quoted.WriteString(`"` + references[i] + `"`)
		}
	}
	return quoted.String()
}
