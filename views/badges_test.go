package views

import (
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func TestBadgesShowWhatIsUnusual(t *testing.T) {
	const active, conditional, ignored = model.Active, model.Conditional, model.Ignored
	for _, c := range []struct{ rows, badges []model.Status }{
		{[]model.Status{conditional, conditional, conditional, active, ignored}, []model.Status{active, ignored}},
		{[]model.Status{active, active, conditional}, []model.Status{conditional}},
		{[]model.Status{ignored, ignored, ignored, active}, []model.Status{ignored, ignored, ignored}},
		{[]model.Status{conditional}, []model.Status{conditional}},
	} {
		f := withUsualStatus(Frame{}, c.rows, func(s model.Status) model.Status { return s })
		if got := slices.DeleteFunc(slices.Clone(c.rows), func(s model.Status) bool { return !f.needsStatusBadge(s) }); !slices.Equal(got, c.badges) {
			t.Errorf("%v: got %v", c.rows, got)
		}
	}
}
