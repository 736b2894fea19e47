package judge

import (
	"fmt"

	"github.com/skillatlas/skillatlas/index/disk"
)

// CheckWritable tells, before anyone pays for verdicts, whether they could be saved. It changes nothing.
func CheckWritable(file string) error {
	if err := disk.CanUpdate(file); err != nil {
		return fmt.Errorf("verdicts cannot be written to %s: %w", file, err)
	}
	return nil
}
