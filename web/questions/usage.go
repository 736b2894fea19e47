package questions

import (
	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/health"
)

func (r *Request) Usage() (report health.UsageReport, _ error) {
	var usage index.Usage
	if whole := r.Snapshot.Usage(); whole != nil {
		usage, report.Usage = *whole, &usage
	}
	usage.Unmatched, report.Paging = question.Cut(usage.Unmatched, r.Window())
	return report, nil
}
