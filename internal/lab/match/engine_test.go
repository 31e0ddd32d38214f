package match

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const description = `cmd='my dir/e' arg=-v args="a 'b c'" dir=d option.Skill Level=3 "option.Path=x=y z" tc=40/1:30+0.5 movetime=25 nodes=9 depth=2`

func TestReadEngine(t *testing.T) {
	var e Engine
	require.NoError(t, e.UnmarshalText([]byte(description)))
	assert.Equal(t, Engine{
		Command: "my dir/e", Args: []string{"-v", "a", "b c"}, Dir: "d", Options: []Setting{{"Skill Level", "3"}, {"Path", "x=y z"}},
		Limits: Limits{TimeControl{40, 90 * time.Second, 500 * time.Millisecond}, 25 * time.Millisecond, 9, 2},
	}, e)
	for text, want := range map[string]string{
		"cmd=my dir/e": `"dir/e" is not KEY=VALUE`, "cmd=": "cmd: the value is missing", "hash=1": "hash: unknown key",
		"nodes=0": "nodes: \"0\" is not a number", "movetime=-1": "not a time", "name='a\nb'": "not printable", "cmd='x": "never closed",
	} {
		assert.ErrorContains(t, e.UnmarshalText([]byte(text)), want)
	}
}

func TestReadTimeControl(t *testing.T) {
	var tc TimeControl
	for text, want := range map[string]string{
		"60": "60", "10+0.1": "10+0.1", "40/60": "40/60", "2:00+1": "120+1", "0+1": "0+1", "1m+10ms": "60+0.01", "1.14 + 0": "1.14",
	} {
		require.NoError(t, tc.UnmarshalText([]byte(text)), text)
		assert.Equal(t, want, tc.String())
	}
	for _, text := range []string{"", "0", "-1", "1+-1", "0/60", "40/", "1+", "inf", "nan", "1e99", "1+2+3", "fast"} {
		assert.ErrorContains(t, tc.UnmarshalText([]byte(text)), "not a time control", text)
	}
}

func TestComplete(t *testing.T) {
	engines := []Engine{{Command: "a/e.exe"}, {Command: "b/e", Limits: Limits{Nodes: 5}}, {Name: "e-2"}, {}}
	require.NoError(t, Complete(engines, Limits{Depth: 1}))
	for i, want := range []string{"e depth=1", "e-3 nodes=5", "e-2 depth=1", "conjure depth=1"} {
		assert.Equal(t, want, engines[i].String())
	}
	assert.ErrorContains(t, Complete([]Engine{{Name: "x"}, {Name: "x"}}, Limits{}), `two engines have the name "x"`)
}

func FuzzReadFlags(f *testing.F) {
	for _, text := range []string{description, "40/60+0.5", "10,8,40"} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var e, again Engine
		if e.UnmarshalText(text) == nil {
			require.NoError(t, again.UnmarshalText([]byte(e.Limits.String())))
			assert.Equal(t, e.Limits, again.Limits)
		}
		var rule ScoreRule
		if rule.UnmarshalText(text) == nil {
			assert.Positive(t, rule.Moves)
		}
	})
}
