package odds

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAFitFindsTheModelBehindItsSample(t *testing.T) {
	for _, want := range []Model{{30, 250}, {190, 90}, {600, 40}} {
		sample := Sample{}
		for score := -900; score <= 900; score += 10 {
			c := want.Chances(score)
			sample[score] = [3]int{int(1e5 * c[0]), int(1e5 * c[1]), int(1e5 * c[2])}
		}
		got := Fit(sample)
		assert.InDelta(t, want.Lead, got.Lead, 2)
		assert.InDelta(t, want.Spread, got.Spread, 2)
	}
	assert.InDelta(t, 0.5, Model{190, 90}.Chances(-190)[2], 1e-9)
}
