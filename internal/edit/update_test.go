package edit

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

const (
	shipDir   = ".claude/skills/ship/"
	firstShip = "---\nname: ship\ndescription: Ships a release to production.\n---\nRun the whole test suite first.\n" +
		"Write the notes of the release.\nTag the commit with its version.\nPush the tag to the remote.\nTell the team in the channel.\n"
)

var laterShip = strings.Replace(firstShip, "Run the whole", "Lint the code.\nRun the whole", 1)

// copyOfShip makes an upstream with two commits, and a repository beside it that holds the copy.
func copyOfShip(t *testing.T, later, copied string) (upstream, dir string) {
	testenv.IsolateGit(t)
	top, old := t.TempDir(), testenv.File(shipDir+"old.txt", "Old.\n")
	upstream, dir = filepath.Join(top, "platform"), filepath.Join(top, "shop")
	testenv.Git(t, top, "init", "-q", "platform")
	testenv.Git(t, top, "init", "-q", "shop")
	testenv.Commit(t, upstream, "Add ship", testenv.File(shipDir+"SKILL.md", firstShip)+old)
	testenv.Git(t, upstream, "rm", "-q", shipDir+"old.txt")
	testenv.Commit(t, upstream, "Improve ship", later)
	testenv.Commit(t, dir, "Copy ship", testenv.File(shipDir+"SKILL.md", copied)+old)
	return upstream, dir
}

func updateOffer(t *testing.T, upstream, dir string) Offer {
	t.Helper()
	s, err := index.Build(t.Context(), index.Options{Sources: []string{upstream, dir}})
	testenv.Must(t, err)
	offer, err := OfferQuery{Query{Repo: "shop"}, Choice{Update: "ship", Upstream: "platform"}}.Answer(t.Context(), s)
	testenv.Must(t, err)
	return offer
}

func TestAnUpdateKeepsLocalEditsAndLineEndsAndCopiesNothingPrivate(t *testing.T) {
	local := strings.NewReplacer("the team", "the shop", "\n", "\r\n")
	upstream, dir := copyOfShip(t, testenv.File(shipDir+"SKILL.md", laterShip)+testenv.File(shipDir+"run.sh", "echo go\n")+
		testenv.File(".gitignore", "ignored.md\n")+testenv.File(".skillatlas.yaml", "exclude: [excluded.md]\n")+
		testenv.File(shipDir+"excluded.md", "PRIVATE\n")+testenv.File(shipDir+"ignored.md", "PRIVATE\n")+
		testenv.File(shipDir+".env", "PRIVATE\n")+testenv.File(shipDir+"notes.local.md", "PRIVATE\n")+
		testenv.File(shipDir+"key.bin", "\x00PRIVATE\n"), local.Replace(firstShip))
	testenv.Must(t, os.WriteFile(filepath.Join(upstream, shipDir, "untracked.md"), []byte("PRIVATE\n"), 0o600))
	testenv.Must(t, os.Chmod(filepath.Join(upstream, shipDir, "run.sh"), 0o755))

	offer := updateOffer(t, upstream, dir)
	testenv.Equal(t, "objections", testenv.ListOf(offer.Objections, Remark.String), "")
	testenv.Equal(t, "command", offer.Command, "skillatlas fix --write --update ship --upstream ../platform")
	testenv.Contains(t, testenv.ListOf(offer.Cautions, Remark.String), "key.bin:1: It leaves out this file")
	testenv.Contains(t, offer.Diff, "old.txt\ndeleted file")
	testenv.Contains(t, offer.Diff, "+echo go")
	if runtime.GOOS != "windows" {
		testenv.Contains(t, offer.Diff, "run.sh\nnew file mode 100755")
	}
	testenv.Must(t, offer.Patch.Write(dir))
	merged, err := os.ReadFile(filepath.Join(dir, shipDir, "SKILL.md"))
	testenv.Must(t, err)
	testenv.Equal(t, "the copy", string(merged), local.Replace(laterShip)+"\n")
	testenv.Equal(t, "private files", len(testenv.FilesHolding(t, dir, "PRIVATE")), 0)
	if again := updateOffer(t, upstream, dir); again.Command != "" || len(again.Objections) > 0 {
		t.Errorf("a second run gives %+v", again)
	}
}

func TestAnUpdateIsRefusedAtTheLineOfAClashOrASecret(t *testing.T) {
	token := "ghp_" + "q7Rk2mXv9LpW4zTn8BcD3fGh6JsY1aEu5NoP"
	for says, texts := range map[string][2]string{
		"SKILL.md:9: The copy's edit clashes": {
			strings.Replace(laterShip, "the team", "the world", 1), strings.Replace(firstShip, "the team", "the shop", 1),
		},
		"SKILL.md:11: The upstream would bring a value that may be secret": {laterShip + "Use " + token + ".\n", firstShip},
	} {
		upstream, dir := copyOfShip(t, testenv.File(shipDir+"SKILL.md", texts[0]), texts[1])
		offer := updateOffer(t, upstream, dir)
		testenv.Contains(t, testenv.ListOf(offer.Objections, Remark.String), says)
		testenv.Equal(t, "whether there is no patch", offer.Patch.Empty(), true)
	}
}

func TestAMirrorIsUpdatedWithinItsRepository(t *testing.T) {
	const mirror = ".agents/skills/ship/SKILL.md"
	dir, _ := copyOfShip(t, testenv.File(mirror, firstShip), firstShip)
	testenv.Commit(t, dir, "Lint first", testenv.File(shipDir+"SKILL.md", laterShip))
	offer := offerOf(t, dir, Choice{Update: mirror})
	testenv.Contains(t, offer.Diff, "+++ b/"+mirror)
	testenv.Contains(t, offer.Diff, "+Lint the code.")
}
