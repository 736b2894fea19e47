package questions

import "github.com/skillatlas/skillatlas/index/model"

func (r *Request) Usage() (report model.UsageReport, _ error) {
	var usage model.Usage
	if whole := r.Snapshot.Usage(); whole != nil {
		usage, report.Usage = *whole, &usage
	}
	usage.Unmatched, report.Paging = model.Cut(usage.Unmatched, r.Window())
	return report, nil
}
