package detail_test

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/detail"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

func anatomyOf(t *testing.T, body, files string) detail.Anatomy {
	t.Helper()
	s := indextest.Snapshot(t, testenv.Skill("invoices", "Sends invoices.", body)+files)
	anatomy, err := detail.AnatomyOf(s, indextest.ID(t, s, "invoices"))
	testenv.Must(t, err)
	return anatomy
}

func TestTheOutlineShowsPhasesAndPauses(t *testing.T) {
	anatomy := anatomyOf(t, "## Gather\n```sh\n# a comment\n```\n#hashtag\n#### In C#\nDo not ask the user yet.\n## Send\n- Ask the "+
		"user to confirm.", "")
	testenv.Equal(t, "outline", testenv.ListOf(anatomy.Outline,
		func(h detail.Heading) string { return fmt.Sprintf("%d %s %d %t", h.Line, h.Text, h.Depth, h.Pauses) }),
		"4 Gather 0 false, 9 In C# 1 false, 11 Send 0 true")
	testenv.Equal(t, "pauses", fmt.Sprint(anatomy.Pauses), "[{12 Ask the user to confirm.}]")
}

func TestFilesHaveRolesAndStates(t *testing.T) {
	invoiceFile := func(name, text string) string { return testenv.File(".claude/skills/invoices/"+name, text) }
	anatomy := anatomyOf(t, "Follow [the voice](voice.md) and [the cases](examples/gone.md).\nRun `scripts/init-memory.sh`.",
		invoiceFile("voice.md", strings.Repeat("a", 25*model.CharsPerToken-1))+invoiceFile("scripts/init-memory.sh", "true")+invoiceFile("logo.png", "png"))
	testenv.Equal(t, "files", testenv.ListOf(anatomy.Files, func(o detail.SkillFile) string { return path.Base(o.Path) + " " + o.Role + " " + o.State }),
		"logo.png asset unlinked, voice.md persona linked, gone.md examples missing, init-memory.sh script linked")
	testenv.Equal(t, "steps", testenv.ListOf(anatomy.Steps, func(s health.Share) string { return fmt.Sprint(s.Tokens) }), "7, 24, 25")
}

func TestAnatomyHoldsItsNotes(t *testing.T) {
	anatomy := anatomyOf(t, "1. Run `npm publish`.\n2. Append what you learned to `memory.md`.\n\nNever run `git reset --hard`.\n"+
		strings.Repeat("An example.\n", 2000), "")
	testenv.Equal(t, "notes", testenv.ListOf(anatomy.Notes, func(f model.Finding) string { return f.Rule }),
		"huge-skill, unconfirmed-action, write-only-memory")
}
