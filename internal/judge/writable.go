package judge

import (
	"fmt"

	"github.com/skillatlas/skillatlas/index/disk"
)

// CheckWritable returns an error if the verdicts file cannot be written, so that the user finds out before paying for a language model's
// verdicts. It changes no file.
func CheckWritable(file string) error {
	if err := disk.CanUpdate(file); err != nil {
		return fmt.Errorf("verdicts cannot be written to %s: %w", file, err)
	}
	return nil
}
