package redact

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// longestCommand is the length of the longest command that is parsed. The shell parser has no limit on nesting, so a
// longer command could overflow the stack.
const longestCommand = 16 << 10

// ParseShell parses a shell command line. It returns nil if the command cannot be parsed.
func ParseShell(line string) *syntax.File {
	if len(line) > longestCommand {
		return nil
	}
	file, err := syntax.NewParser(syntax.KeepComments(true)).Parse(strings.NewReader(line), "")
	if err != nil {
		return nil
	}
	return file
}

// InCommand finds the parts of a command line to hide: every value that is not known to be harmless. Programs, subcommands
// and the names of flags stay visible. printsSecret is set for a helper that prints a credential.
func InCommand(text string, printsSecret bool) []Secret {
	return collectMaskedRanges(text, func(m *masker, w textWithOffsets) {
		m.printsSecret = printsSecret
		m.maskShellCommand(w, true)
	})
}

// InArguments is like InCommand, but for a program and a list of arguments that are already split. It returns the secrets of each argument.
func InArguments(arguments []string) [][]Secret {
	found, index, start := make([][]Secret, len(arguments)), 0, 0
	for _, secret := range collectMaskedRanges(strings.Join(arguments, " "), func(m *masker, w textWithOffsets) {
		var words []textWithOffsets
		for _, argument := range arguments {
			words, w = append(words, w.slice(0, len(argument))), w.sliceFrom(min(len(w.text), len(argument)+1))
		}
		m.inPackage = true
		m.maskCommandArguments(words, false)
	}) {
		for secret.Start > start+len(arguments[index]) {
			index, start = index+1, start+len(arguments[index])+1
		}
		found[index] = append(found[index], Secret{Start: secret.Start - start, End: secret.End - start})
	}
	return found
}

var (
	ruleStart = regexp.MustCompile(`(\w+)\(`)
	nextRule  = regexp.MustCompile(`[\s,"']\w+\(`)
)

// InRules is like InCommand, but for the commands inside permission rules, such as Bash(npm run test:*).
func InRules(text string) []Secret {
	return collectMaskedRanges(text, func(m *masker, w textWithOffsets) {
		for at := ruleStart.FindStringSubmatchIndex(w.text); at != nil; at = ruleStart.FindStringSubmatchIndex(w.text) {
			end := at[1]
			for open := 1; end < len(w.text); end++ {
				open += strings.Count(w.text[end:end+1], "(") - strings.Count(w.text[end:end+1], ")")
				if open == 0 {
					break
				}
			}
			// A password may contain a closing bracket, so the rule extends to the last closing bracket before the next rule.
			rest := w.text[end:]
			if next := nextRule.FindStringIndex(rest); next != nil {
				rest = rest[:next[0]]
			}
			end += max(0, strings.LastIndexByte(rest, ')'))
			inside := w.slice(at[1], end)
			if tool := w.text[at[2]:at[3]]; tool == "Bash" || tool == "PowerShell" {
				m.maskShellCommand(inside.slice(0, len(strings.TrimSuffix(inside.text, ":*"))), false)
			} else if tool == "WebFetch" {
				m.maskURL(inside.sliceFrom(len(inside.text)-len(strings.TrimPrefix(inside.text, "domain:"))), false)
			} else if strings.Contains(inside.text, "://") || strings.HasPrefix(tool, "mcp__") {
				m.maskNamedValue("", inside)
			}
			w = w.sliceFrom(end)
		}
	})
}

var roughWord = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+|\n`)

// maskShellCommand masks the secrets in a shell command line. read is true if the command's output is shown to a person, and not
// sent to another program or a file.
func (m *masker) maskShellCommand(line textWithOffsets, read bool) {
	m.maskWithDepthLimit(line, func() {
		if file := ParseShell(line.text); file != nil {
			m.maskShellSyntaxTree(line, file, read && !m.printsSecret)
			return
		}
		var words []textWithOffsets
		for _, at := range roughWord.FindAllStringIndex(line.text, -1) {
			if w := line.slice(at[0], at[1]); slices.Contains([]string{"|", "||", "&&", ";", "&", "\n"}, w.text) {
				m.maskCommandArguments(words, false)
				words = nil
			} else {
				words = append(words, w.trim(`"'`))
			}
		}
		m.maskCommandArguments(words, false)
	})
}

func (m *masker) maskShellSyntaxTree(line textWithOffsets, root syntax.Node, read bool) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Comment:
			m.markAsSecret(sourceTextOfNode(line, node).sliceFrom(1))
		case *syntax.Stmt:
			if read && slices.ContainsFunc(node.Redirs, func(r *syntax.Redirect) bool { return r.Op != syntax.DplOut && r.N == nil }) {
				m.maskShellSyntaxTree(line, node, false)
				return false
			}
		case *syntax.BinaryCmd:
			if node.Op == syntax.Pipe || node.Op == syntax.PipeAll {
				m.maskShellSyntaxTree(line, node.X, false)
				m.maskShellSyntaxTree(line, node.Y, read)
				return false
			}
		case *syntax.CallExpr:
			for _, assign := range node.Assigns {
				m.maskShellSyntaxTree(line, assign, false)
			}
			var words []textWithOffsets
			for _, argument := range node.Args {
				words = append(words, m.unquoteAndMaskNested(line, argument))
			}
			m.maskCommandArguments(words, read)
			return false
		case *syntax.Assign:
			if node.Name != nil && node.Value != nil {
				m.maskNamedValue(node.Name.Value, m.unquoteAndMaskNested(line, node.Value))
				return false
			}
		case *syntax.Redirect:
			if node.Hdoc != nil {
				m.maskStandardInput(m.unquoteAndMaskNested(line, node.Hdoc))
				return false
			} else if node.Op == syntax.WordHdoc {
				m.maskStandardInput(m.unquoteAndMaskNested(line, node.Word))
				return false
			}
		case *syntax.ArithmCmd:
			return false
		case *syntax.Word:
			m.maskNamedValue("", m.unquoteAndMaskNested(line, node))
			return false
		}
		return true
	})
}

// maskStandardInput masks text that is sent to a program's standard input, since passwords are often passed that way.
func (m *masker) maskStandardInput(w textWithOffsets) {
	w = w.trim(" \t\n")
	if strings.HasPrefix(w.text, "{") || strings.Contains(w.text, "%s") {
		m.maskNamedValue("", w)
	} else {
		m.maskNamedValue("password", w)
	}
}

func sourceTextOfNode(line textWithOffsets, node syntax.Node) textWithOffsets {
	end := min(int(node.End().Offset()), len(line.text))
	return line.slice(min(int(node.Pos().Offset()), end), end)
}

// unquoteAndMaskNested returns a shell word with its quotes removed. It also masks the secrets in any command substitutions and
// default values inside the word.
func (m *masker) unquoteAndMaskNested(line textWithOffsets, from *syntax.Word) textWithOffsets {
	var out wordBuilder
	var add func(parts []syntax.WordPart)
	add = func(parts []syntax.WordPart) {
		for _, part := range parts {
			written := sourceTextOfNode(line, part)
			switch part := part.(type) {
			case *syntax.Lit:
				for i := 0; i < len(written.text); i++ {
					if written.text[i] == '\\' && i+1 < len(written.text) && strings.IndexByte("\"$`\\ ", written.text[i+1]) >= 0 {
						i++
					}
					out.appendText(written.slice(i, i+1))
				}
			case *syntax.SglQuoted:
				_, inside, _ := written.cut("'")
				out.appendText(inside.slice(0, max(0, len(inside.text)-1)))
			case *syntax.DblQuoted:
				add(part.Parts)
			case *syntax.ParamExp:
				if part.Short && !IsSpelled(written.text[1:]) && len(written.text) > 2 && written.text != strings.ToUpper(written.text) {
					out.appendText(written) // more likely a password with a dollar sign than a variable
					continue
				}
				if part.Exp != nil && part.Exp.Word != nil && part.Param != nil {
					m.maskNamedValue(part.Param.Value, m.unquoteAndMaskNested(line, part.Exp.Word))
				}
				if part.Repl != nil && part.Repl.With != nil {
					m.maskNamedValue("", m.unquoteAndMaskNested(line, part.Repl.With))
				}
				out.addVariable()
			case *syntax.CmdSubst, *syntax.ProcSubst:
				m.maskShellSyntaxTree(line, part, false)
				out.addVariable()
			case *syntax.ArithmExp:
				out.addVariable()
			default:
				out.appendText(written)
			}
		}
	}
	add(from.Parts)
	return out.build()
}

var (
	shells = setOf("sh bash zsh dash fish pwsh powershell cmd su ssh")
	// interpreters are programs that run a script file, or inline code given after one of codeFlags.
	interpreters = setOf("node deno bun python python3 ruby perl php osascript tsx ts-node source .")
	codeFlags    = setOf("-c -e -p -r --eval")
	// filters are programs whose first argument is code.
	filters = setOf("jq yq awk")
	// launchers are programs whose first argument is another program or package to run. launchWords are subcommands that do the same.
	launchers   = setOf("env exec sudo nohup time timeout nice xargs command which npx bunx pnpx uvx wsl if then elif else do")
	launchWords = setOf("run exec x dlx install add pull")
	installers  = setOf("npm pnpm yarn bun deno uv pip pip3 pipx poetry docker podman go cargo brew gem")
	// launcherSwitches are flags of programs such as npx that take no value, so that the next word is the program to run.
	launcherSwitches = setOf("-y --yes -q --quiet --no-install --rm --init -i -t -it -d -g -0 -r -E --frozen --no-sync --script")
	// withoutSubcommands are programs whose first argument is data and not a subcommand.
	withoutSubcommands = setOf("jq grep egrep rg test [ sshpass htpasswd mkpasswd chpasswd yes export set setx expect")

	flagName     = regexp.MustCompile(`^(?:--[A-Za-z][\w.-]*|-[A-Za-z][a-z.-]*|-[A-Z][a-z]+[A-Z][a-z]+)(?:=|$)`)
	switchGroup  = regexp.MustCompile(`^-(?:[A-Za-oq-z][A-Za-z]{1,3}|\d{1,4})$`)
	programName  = regexp.MustCompile(`^[\pL\pM\w\x01@~.:/\\*+\[ -]*$`)
	variableName = regexp.MustCompile(`^[A-Z]+(?:_[A-Z][A-Z\d]*)+$`)
	shellFlag    = regexp.MustCompile(`^(?:-[a-z]*c|-Command|/[cC])$`)
)

// maskCommandArguments masks the words of one command. Programs, subcommands, packages and the names of flags are shown.
func (m *masker) maskCommandArguments(words []textWithOffsets, read bool) {
	if len(words) == 0 {
		return
	}
	first := m.replaceShellVariables(words[0])
	if name, value, assigns := first.cut("="); assigns {
		m.maskNamedValue(name.text, value)
		m.maskLaunchedCommand(words[1:], read)
		return
	}
	if !programName.MatchString(first.text) {
		m.maskNamedValue("", first)
	}
	program := strings.TrimSuffix(path.Base(first.text), ".exe")
	if program == "echo" || program == "printf" || program == "Write-Output" || program == "Write-Host" {
		m.maskEchoArguments(words[1:], read)
		return
	}
	// The first argument of a script, a package or a server is as often a secret key as a subcommand.
	hasSubcommands := !withoutSubcommands[program] && !m.printsSecret && !m.inPackage && !fileName.MatchString(program) &&
		!strings.Contains(first.text, "/") && !strings.Contains(program, "-")
	launches, flag, operands := launchers[program], "", 0
	for i := 1; i < len(words); i++ {
		w, after := words[i], flag
		flag = ""
		switch {
		case shells[program] && shellFlag.MatchString(after) && !strings.Contains(w.text, " "):
			m.maskLaunchedCommand(words[i:], read)
			return
		case shellFlag.MatchString(after) && (shells[program] || shells[words[max(0, i-2)].text]), program == "eval",
			program == "ssh" && after == "" && operands > 0 && strings.Contains(w.text, " "):
			m.maskShellCommand(w, read)
		case w.text == "--":
			launches = launches || i+1 < len(words) && isKnownProgram(words[i+1].text)
		case strings.HasPrefix(w.text, "-"):
			flag = m.maskAttachedFlagValue(w)
		case interpreters[program] && codeFlags[after] && operands == 0:
			m.maskStringsInCode(w, m.maskStringLiteral)
		case filters[program] && len(after) < 3 && strings.ContainsAny(w.text, ".{"):
			m.maskStringsInCode(w, m.maskPrintedMessage)
		case (launches || installers[program]) && slices.Contains([]string{"--from", "--with", "--package"}, after) &&
			packageName.MatchString(w.text):
		case MayHoldSecret(after):
			m.maskNamedValue(after, w)
		case (after == "-e" || after == "--env") && variableName.MatchString(w.text):
		case launches && looksLikeProgramOrPackage(w.text) && !shortNumber.MatchString(w.text) &&
			(after == "" || launcherSwitches[after] || isKnownProgram(w.text) || scopedName.MatchString(w.text)),
			(shells[program] || interpreters[program]) && operands == 0 &&
				(after == "-m" || fileName.MatchString(w.text) && looksLikeProgramOrPackage(w.text)):
			was := m.inPackage
			m.inPackage = was || installers[program] || strings.HasSuffix(program, "x")
			m.maskLaunchedCommand(words[i:], read)
			m.inPackage = was
			return
		case installers[program] && launchWords[w.text]:
			launches = true
		case i == 1 && hasSubcommands && lowerName.MatchString(w.text):
			operands++
		case after == "":
			// The argument after a word such as "token" is taken for that token's value.
			operands++
			if i > 1 && lowerName.MatchString(words[i-1].text) && MayHoldSecret(words[i-1].text) && !hasOnlyCommonWords(w.text) {
				after = words[i-1].text
			}
			m.maskNamedValue(after, w)
		default:
			m.maskNamedValue(after, w)
		}
	}
}

func (m *masker) maskLaunchedCommand(words []textWithOffsets, read bool) {
	m.depth++
	if m.depth <= maxDepth {
		m.maskCommandArguments(words, read)
	} else {
		for _, w := range words {
			m.maskNamedValue("", w)
		}
	}
	m.depth--
}

func isKnownProgram(name string) bool {
	return shells[name] || interpreters[name] || launchers[name] || installers[name] || filters[name]
}

func looksLikeProgramOrPackage(text string) bool {
	text = writtenVariable.ReplaceAllString(text, "\x01")
	return packageName.MatchString(text) || fileName.MatchString(text) && programName.MatchString(text) && !strings.Contains(text, "://")
}

// maskAttachedFlagValue masks the value in an argument such as --flag=value. If the argument has no value attached, the flag is
// returned, since its value may be the next argument.
func (m *masker) maskAttachedFlagValue(w textWithOffsets) string {
	name := flagName.FindString(strings.TrimRight(w.text, "*"))
	long := strings.HasPrefix(w.text, "--")
	switch {
	case strings.HasSuffix(name, "=") && (long || IsSpelled(strings.TrimSuffix(name, "="))):
		m.maskNamedValue(strings.TrimSuffix(name, "="), w.sliceFrom(len(name)))
	case len(w.text) <= 2, switchGroup.MatchString(w.text), long && name != "" && !looksGenerated(name),
		name != "" && hasOnlyCommonWords(name) || longFlagsWithOneDash[strings.ToLower(name)]:
		return w.text
	case long:
		m.maskNamedValue("", w.sliceFrom(2))
	default:
		m.maskNamedValue(w.text[:2], w.sliceFrom(2))
	}
	return ""
}

var longFlagsWithOneDash = setOf("-maxdepth -mindepth -mtime -iname -newer -noprofile -executionpolicy -noninteractive " +
	"-pass -passin -passwd -password -pw -pwd -token -apikey -api-key -storepass")

// maskEchoArguments masks the arguments of echo. Text that echo sends to another program or to a file may be a password.
func (m *masker) maskEchoArguments(words []textWithOffsets, read bool) {
	for _, w := range words {
		switch {
		case w.text == "-n" || w.text == "-e":
		case !read:
			m.maskStandardInput(w)
		case len(words) > 2 && !strings.Contains(words[0].text, "%") && !strings.HasPrefix(words[0].text, "-") && !strings.Contains(w.text, " "):
			m.maskUnusualWords([]textWithOffsets{w})
		default:
			m.maskPrintedMessage("", w)
		}
	}
}

var commandWithFlag = regexp.MustCompile(`^[a-z./][^:]* --?[a-zA-Z]`)

// maskStringLiteral masks a string literal in inline program code. The string may be a message or a further shell command.
func (m *masker) maskStringLiteral(name string, w textWithOffsets) {
	if m.printsSecret {
		m.maskNamedValue(name, w)
	} else if commandWithFlag.MatchString(w.text) && !MayHoldSecret(name) {
		m.maskShellCommand(w, false)
	} else {
		m.maskPrintedMessage(name, w)
	}
}
