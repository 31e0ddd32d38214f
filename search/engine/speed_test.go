package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"conjure/search"
	"conjure/search/engine"
)

// BenchmarkSearch searches each start position; its time is per node.
func BenchmarkSearch(b *testing.B) {
	for _, v := range engine.Variants() {
		b.Run(v.Name(), func(b *testing.B) {
			e := engineAt(b, v.Name(), "")
			e.Prepare()
			b.ResetTimer()
			e.Search(b.Context(), search.Limits{Nodes: uint64(b.N)}, nil)
		})
	}
}

// Reports and root moves allocate a little for each iteration, but nothing may
// grow with the number of nodes.
func TestSearchAllocatesNothingPerNode(t *testing.T) {
	const nodes = 100_000
	for _, v := range engine.Variants() {
		e := engineAt(t, v.Name(), "")
		allocations := testing.AllocsPerRun(1, func() { e.Search(t.Context(), search.Limits{Nodes: nodes}, nil) })
		assert.Less(t, allocations, nodes/500.0, v.Name())
	}
}
