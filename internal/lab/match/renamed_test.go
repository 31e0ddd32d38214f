package match

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/search/engine"
)

func TestOnlyThePresentNameOfAParameterIsAccepted(t *testing.T) {
	e := engine.New()
	for old, present := range renamedParameters {
		assert.ErrorContains(t, e.SetOption(TuningOption, old+"=-9999"), `there is no search parameter "`+old+`"`)
		assert.ErrorContains(t, e.SetOption(TuningOption, present+"=-9999"), present+" must be from")
	}
}

func TestAMatchWithOldNamesOfParametersIsResumed(t *testing.T) {
	const stored = "chess; a option.Tuning=latemoves=50,Fade=0; b option.LateMovesSlope=90"
	const present = "chess; a option.Tuning=LMPBase=50,FiftyMoveDamping=0; b option.LMPSlope=90"
	for name, f := range map[string]format{"json": jsonFormat, "pgn": pgnFormat} {
		first, second := sampleRecord(1), sampleRecord(2)
		first.Match, second.Match = stored, present
		data, err := f.encode(first)
		require.NoError(t, err)
		config := ArchiveConfig{JSON: writeFile(t, name, data), Settings: present + "0", Setup: "s", Resume: true}
		if name == "pgn" {
			config.JSON, config.PGN = "", config.JSON
		}
		_, err = OpenArchive(config)
		require.ErrorContains(t, err, "another match")

		config.Settings = present
		a, err := OpenArchive(config)
		require.NoError(t, err)
		assert.Equal(t, []*Record{first}, a.Played())
		require.NoError(t, a.Add(second))
		assert.Equal(t, stored, second.Match, "both games of the pair are of one match")
		require.NoError(t, a.Close())
	}
}
