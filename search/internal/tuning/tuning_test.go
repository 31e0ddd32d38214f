package tuning

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/base/spec"
	"conjure/movegen"
)

func TestEveryDeclarationIsSound(t *testing.T) {
	for i, d := range Declarations() {
		assert.Equal(t, fmt.Sprint(d.Default, d.Min, d.Max, d.Step), reflect.TypeFor[Parameters]().Field(i).Tag.Get("tune"), d.Name)
		assert.True(t, d.Min <= d.Default && d.Default <= d.Max && 0 <= d.Step && 2*d.Step < d.Max-d.Min, "%+v", d)
	}
}

func TestEveryGameHasItsOwnParameters(t *testing.T) {
	for name := range byGame {
		_, err := movegen.Lookup(name)
		require.NoError(t, err)
	}
	for _, rules := range movegen.Variants() {
		assert.NotEmpty(t, spec.Entry(byGame, rules), rules.Name())
		derived, err := movegen.Lookup("other:" + rules.Name() + "; nFoldRule = 5")
		require.NoError(t, err)
		assert.Equal(t, For(rules), For(derived), rules.Name())
	}
}

func TestSetAll(t *testing.T) {
	p := For(movegen.Chess())
	require.NoError(t, p.SetAll(" fiftymovedamping=7, LMPBase=50\tFiftyMoveDamping=9,"))
	assert.Equal(t, []int{9, 50}, []int{p.FiftyMoveDamping, p.LMPBase})
	for list, cause := range map[string]string{
		"FiftyMoveDamping": `"FiftyMoveDamping" is not NAME=NUMBER`, "FiftyMoveDamping=x": "is not NAME=NUMBER",
		"Fad=1": `no search parameter "Fad"`, "fiftymovedamping=101": "FiftyMoveDamping must be from 0 to 100, not 101",
	} {
		assert.ErrorContains(t, p.SetAll(list), cause)
	}
}

func FuzzSetAll(f *testing.F) {
	f.Add("FiftyMoveDamping=40, LMPBase=50")
	f.Fuzz(func(t *testing.T, list string) {
		p := For(movegen.Heaven())
		_ = p.SetAll(list) // whatever it has set must be in range
		for i, d := range Declarations() {
			require.True(t, d.Min <= p.Value(i) && p.Value(i) <= d.Max, d.Name)
		}
	})
}
