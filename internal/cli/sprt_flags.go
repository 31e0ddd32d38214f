package cli

import (
	"errors"
	"fmt"

	"github.com/alecthomas/kong"

	"conjure/internal/lab/elo"
	"conjure/internal/lab/match"
)

// sprtFlag is --sprt, whose value may begin with a minus sign.
type sprtFlag struct {
	test *elo.SPRT // nil if the flag is not given
}

// Decode implements [kong.MapperValue].
func (f *sprtFlag) Decode(ctx *kong.DecodeContext) error {
	f.test = new(elo.SPRT)
	text, _ := ctx.Scan.Pop().Value.(string) // there is none at the end of the line
	return f.test.UnmarshalText([]byte(text))
}

// sprtFlags gives a sequential test to a command that embeds it.
type sprtFlags struct {
	SPRT      sprtFlag `name:"sprt" placeholder:"ELO0,ELO1" help:"Test whether the first engine's lead is the one or the other; a match stops when that is shown. Add ,ALPHA,BETA for error rates other than 0.05."`
	SPRTModel string   `name:"sprt-model" enum:"logistic,normalized" default:"logistic" placeholder:"logistic|normalized" help:"Whether --sprt is in Elo or in normalized Elo (default: ${default})."`
}

// applyModel completes the test, and refuses a model that does not suit it.
func (f *sprtFlags) applyModel() error {
	switch test := f.SPRT.test; {
	case f.SPRTModel != match.Normalized:
	case test == nil:
		return errors.New("--sprt-model needs --sprt")
	case max(-test.Elo0, test.Elo1) > elo.MaxNormalized:
		return fmt.Errorf("--sprt in normalized Elo must be within ±%d", elo.MaxNormalized)
	default:
		test.Normalized = true
	}
	return nil
}
