package calls

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Weights is a logistic model: the weights of a name's signals add up to the
// log-odds that it is called.
type Weights [signalCount]float64

// The scores from which a name may be called, is called, and is called beyond doubt.
const (
	doubtfulFrom = -0.85 // three in ten
	callFrom     = 0
	firmFrom     = 1.4 // four in five
)

//go:embed weights.txt
var fittedText string

var fitted = func() (w Weights) {
	for line := range strings.Lines(fittedText) {
		number, meaning, _ := strings.Cut(strings.TrimSpace(line), " ")
		if at := slices.Index(meanings[:], meaning); at >= 0 {
			w[at], _ = strconv.ParseFloat(number, 64)
		}
	}
	return w
}()

// String writes the weights as weights.txt holds them.
func (w *Weights) String() string {
	var text strings.Builder
	for one, weight := range w {
		fmt.Fprintf(&text, "%+.2f %s\n", weight, meanings[one])
	}
	return text.String()
}

func (w *Weights) score(found signals) (sum float64) {
	for one, weight := range w {
		if found.has(signal(one)) {
			sum += weight
		}
	}
	return sum
}

// why names the two signals that weigh most towards a verdict.
func (w *Weights) why(found signals, call bool) string {
	const leastWeight = 0.5
	direction := -1.0
	if call {
		direction = 1
	}
	var reasons []signal
	for one := always + 1; one < signalCount; one++ {
		if found.has(one) && w[one]*direction >= leastWeight {
			reasons = append(reasons, one)
		}
	}
	slices.SortStableFunc(reasons, func(a, b signal) int { return cmp.Compare(w[b]*direction, w[a]*direction) })
	switch len(reasons) {
	case 0:
		return map[bool]string{true: "named in its instructions", false: "no order to start it"}[call]
	case 1:
		return meanings[reasons[0]]
	}
	return meanings[reasons[0]] + "; " + meanings[reasons[1]]
}
