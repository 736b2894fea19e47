package search

import (
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func TestATranslatedNameRanksAsAName(t *testing.T) {
	items := []*model.Item{
		skill("code-review", "Read a pull request.", ""),
		skill("shencha", "代码审查专家，生成代码审查报告", "代码审查"),
	}
	x := synced(t, "", items)
	for input, want := range map[string]string{"代码审查": "code-review", "代码 审查": "code-review", "代码审查报告": "shencha"} {
		q := parsed(t, input)
		for _, hits := range [][]Hit{find(t, x, items, q), Scan(items, q).Hits} {
			if hits[0].ID != want {
				t.Errorf("%s finds %v, want %s first", input, hits, want)
			}
		}
	}
}

func TestATranslationIsCloseButNotSure(t *testing.T) {
	items := []*model.Item{
		skill("suite", "Run the tests.", ""),
		skill("shipper", "Put a service online.", "Deploy it, and watch the deploy."),
		skill("mover", "Plan a database migration.", ""),
		skill("fapiao", "开具发票", ""),
	}
	x := synced(t, "", items)
	for input, want := range map[string]string{"测试": "suite", "部署": "shipper", "数据库迁移": "mover", "invoice": "fapiao"} {
		if hits := find(t, x, items, parsed(t, input)); len(hits) == 0 || hits[0].ID != want || !hits[0].Plausible || hits[0].Strong {
			t.Errorf("%s finds %+v, want %s as a plausible hit", input, hits, want)
		}
	}
}
