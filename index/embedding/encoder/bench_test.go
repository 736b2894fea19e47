//go:build unix

package encoder

import (
	"syscall"
	"testing"
)

// cpuMilliseconds is less disturbed by a busy machine than the clock is.
func cpuMilliseconds(b *testing.B) float64 {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e6
}

func measure(b *testing.B, work func()) {
	work()
	start := cpuMilliseconds(b)
	for b.Loop() {
		work()
	}
	b.ReportMetric((cpuMilliseconds(b)-start)/float64(b.N), "cpu-ms/op")
}

func BenchmarkEncode(b *testing.B) {
	e, texts := open(b, realModel(b)), testdata[string](b, "texts.json")
	for _, name := range []string{"query", "description", "overlong"} {
		b.Run(name, func(b *testing.B) { measure(b, func() { e.Encode(texts[name]) }) })
	}
}

func BenchmarkOpen(b *testing.B) {
	dir := realModel(b)
	measure(b, func() {
		if err := open(b, dir).Close(); err != nil {
			b.Fatal(err)
		}
	})
}
