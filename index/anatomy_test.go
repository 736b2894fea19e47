package index

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func anatomyOf(t *testing.T, body, files string) model.Anatomy {
	t.Helper()
	s := snapshotOf(t, skillFile("invoices", "Sends invoices.", body)+files)
	anatomy, err := s.Anatomy(idOf(t, s, "invoices"))
	must(t, err)
	return anatomy
}

func TestTheOutlineShowsPhasesAndPauses(t *testing.T) {
	anatomy := anatomyOf(t, "## Gather\n```sh\n# a comment\n```\n#hashtag\n#### In C#\nDo not ask the user yet.\n## Send\n- Ask the "+
		"user to confirm.", "")
	equal(t, "outline", listOf(anatomy.Outline,
		func(h model.Heading) string { return fmt.Sprintf("%d %s %d %t", h.Line, h.Text, h.Depth, h.Pauses) }),
		"4 Gather 0 false, 9 In C# 1 false, 11 Send 0 true")
	equal(t, "pauses", fmt.Sprint(anatomy.Pauses), "[{12 Ask the user to confirm.}]")
}

func TestFilesHaveRolesAndStates(t *testing.T) {
	anatomy := anatomyOf(t, "Follow [the voice](voice.md) and [the cases](examples/gone.md).\nRun `scripts/init-memory.sh`.",
		invoiceFile("voice.md", tokensLong(25))+invoiceFile("scripts/init-memory.sh", "true")+invoiceFile("logo.png", "png"))
	equal(t, "files", listOf(anatomy.Files, func(o model.SkillFile) string { return path.Base(o.Path) + " " + o.Role + " " + o.State }),
		"logo.png asset unlinked, voice.md persona linked, gone.md examples missing, init-memory.sh script linked")
	equal(t, "steps", shareTokens(anatomy.Steps), "7, 24, 25")
}

func TestAnatomyHoldsItsNotes(t *testing.T) {
	anatomy := anatomyOf(t, "1. Run `npm publish`.\n2. Append what you learned to `memory.md`.\n\nNever run `git reset --hard`.\n"+
		strings.Repeat("An example.\n", 2000), "")
	equal(t, "notes", listOf(anatomy.Notes, func(f model.Finding) string { return f.Rule }),
		"huge-skill, unconfirmed-action, write-only-memory")
}
