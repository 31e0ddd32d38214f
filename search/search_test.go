package search

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"conjure/eval"
	"conjure/movegen"
	"conjure/search/internal/tuning"
)

func TestNoParametersMeansTheVariants(t *testing.T) {
	rules := movegen.Heaven()
	nodes := func(parameters *tuning.Parameters) uint64 {
		s := New(rules, func() eval.Evaluator { return eval.Handcrafted(rules) }, parameters)
		return s.Search(t.Context(), movegen.NewGame(rules), Limits{Depth: 8}, nil).Nodes
	}
	own, foreign := tuning.For(rules), tuning.For(movegen.Chess())
	assert.Equal(t, nodes(&own), nodes(nil))
	assert.NotEqual(t, nodes(&foreign), nodes(nil))
}
