package engine_test

import (
	"testing"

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
