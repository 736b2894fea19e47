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
		return shellWords(it.Server.Command, it.Server.Args)
	case it.Handler != nil && it.Handler.Args != nil: // without args, the command is already shell syntax
		return shellWords(it.Handler.Command, it.Handler.Args)
	}
	return it.Description
}

func shellWords(program string, args []string) string {
	words := []string{shellWord(program)}
	for _, arg := range args {
		words = append(words, shellWord(arg))
	}
	return strings.Join(words, " ")
}

func shellWord(word string) string {
	if word == "" {
		return "''"
	}
	var quoted strings.Builder
	references := variableReference.FindAllString(word, -1)
	for i, literal := range variableReference.Split(word, -1) {
		if literal != "" {
			// Quote refuses only a NUL, which no program can be given.
			text, _ := syntax.Quote(strings.ReplaceAll(literal, "\x00", "\uFFFD"), syntax.LangBash)
			quoted.WriteString(text)
		}
		if i < len(references) {
			quoted.WriteString(`"` + references[i] + `"`)
		}
	}
	return quoted.String()
}
