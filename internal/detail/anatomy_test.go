package detail

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

// A Markdown parser would take many minutes over this body.
func TestDeepMarkupDoesNotHoldUpTheOutline(t *testing.T) {
	skill := &model.Item{Body: strings.Repeat(">", 1<<20) + "\n" + strings.Repeat("[a](", 1<<18) + "\n# End\n", BodyLine: 1}
	if got := fmt.Sprint(buildHeadingOutline(skill, nil)); got != "[{{3 End} 0 false}]" {
		t.Errorf("the outline is %s", got)
	}
}
