//go:build !amd64 && !arm64

package matrix

// Padded rounds a number of columns up to one that Multiply is fast for. On this processor, any number will do.
func Padded(columns int) int { return columns }

func multiplyInBlocks(_, _, _ Matrix) bool { return false }
