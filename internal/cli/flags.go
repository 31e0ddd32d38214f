package cli

import (
	"cmp"
	"fmt"
	"strings"

	"conjure/movegen"
)

// variantFlag gives --variant to a command that embeds it.
type variantFlag struct {
	Variant string `default:"chess" placeholder:"NAME" help:"The game: ${variants} (default: ${default})."`
}

// rules returns the rules of the chosen game.
func (f *variantFlag) rules() (movegen.Rules, error) { return movegen.Lookup(f.Variant) }

// positionFlags gives --variant, --fen and --moves to a command that embeds it.
type positionFlags struct {
	variantFlag

	FEN   string `name:"fen" placeholder:"FEN" help:"Begin from this position instead of the game's start."`
	Moves string `placeholder:"\"M ...\"" help:"Play these moves first, separated by spaces."`
}

// game returns the game that the flags describe.
func (f *positionFlags) game() (*movegen.Game, error) {
	rules, err := f.rules()
	if err != nil {
		return nil, err
	}
	fen := f.FEN
	if fen == "" || strings.EqualFold(fen, "startpos") {
		fen = rules.StartFEN()
	}
	game, err := movegen.NewGameFromFEN(rules, fen)
	if err != nil {
		return nil, fmt.Errorf("--fen: %w", err)
	}
	if err := game.PlayText(strings.Fields(f.Moves)...); err != nil {
		return nil, fmt.Errorf("--moves: %w", err)
	}
	return game, nil
}

// valueOr returns the value of a flag that may be absent.
func valueOr[T any](flag *T, ifAbsent T) T { return *cmp.Or(flag, &ifAbsent) }
