package parallel

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachItemHasOneOwner(t *testing.T) {
	owners := make([]int, 7)
	for part := 1; part <= 3; part++ {
		var s Shard
		require.NoError(t, s.UnmarshalText(fmt.Appendf(nil, "%d/3", part)))
		for item := range owners {
			if s.Owns(item) {
				owners[item] = 10*owners[item] + part
			}
		}
	}
	assert.Equal(t, []int{1, 2, 3, 1, 2, 3, 1}, owners)
	assert.True(t, Shard{}.Owns(5))
}

func TestParseRefuses(t *testing.T) {
	for _, text := range []string{"", "1", "0/2", "3/2", "1/0", "-1/2", "1/2/3", "a/b"} {
		err := new(Shard).UnmarshalText([]byte(text))
		assert.ErrorContains(t, err, "not a shard", text)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("2/8")
	f.Fuzz(func(t *testing.T, text string) {
		var s, again Shard
		if s.UnmarshalText([]byte(text)) == nil {
			require.NoError(t, again.UnmarshalText([]byte(s.String())))
			assert.Equal(t, s, again)
		}
	})
}
