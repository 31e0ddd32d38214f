package search

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLogarithm(t *testing.T) {
	for n := 1; n < len(reductions{}.byDepthAndNumber); n++ {
		assert.InDelta(t, 256*math.Log(float64(n)), logarithm(n), 256*0.025, "ln %d", n)
	}
}
