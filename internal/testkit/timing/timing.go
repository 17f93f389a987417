// Package timing collects the measurements of a benchmark that runs its own rounds.
package timing

import (
	"slices"
	"time"
)

// Times holds measurements in milliseconds.
type Times []float64

// Measure adds the time that do takes.
func (t *Times) Measure(do func()) {
	began := time.Now()
	do()
	*t = append(*t, float64(time.Since(began))/float64(time.Millisecond))
}

// At returns a quantile, from 0 to 1.
func (t *Times) At(quantile float64) float64 {
	slices.Sort(*t)
	return (*t)[int(quantile*float64(len(*t)-1))]
}

// Median returns the middle measurement.
func (t *Times) Median() float64 { return t.At(0.5) }
