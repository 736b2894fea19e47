package check

import (
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestUnnamedPlacesWithOneReasonShareALine(t *testing.T) {
	personal := model.Unread{Repo: "shop", Reason: "it is personal"}
	report := Report{Unread: []model.Unread{
		{Repo: "shop", Path: "lib", Reason: "it is a submodule"}, {Repo: "shop", Reason: "git ignores it"}, personal, personal, personal,
	}}
	testenv.Equal(t, "lines", strings.Join(report.UnreadLines(), "\n"), `Not looked at in shop: lib, because it is a submodule.
Not looked at in shop: a path whose name is not shown, because git ignores it.
Not looked at in shop: a path whose name is not shown, because it is personal. The same holds for 2 more.`)
}
