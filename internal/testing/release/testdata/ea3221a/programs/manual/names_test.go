package main

import (
	"context"
	"io"
	"iter"
	"testing"

	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
	"conjure/movegen/epd"
	"conjure/movegen/pgn"
	"conjure/movegen/variantfile"
	"conjure/protocol"
	"conjure/search/proof"
	"conjure/search/proof/solve"
)

// The program of the manual ends in log.Fatal if anything is refused.
func TestTheProgramPlaysItsGame(*testing.T) { main() }

// The names that the manual shows, with the types that a program gave them.
var (
	_ func(string) (movegen.Rules, error)                                   = movegen.Lookup
	_ func() []movegen.Rules                                                = movegen.Variants
	_ func(string, movegen.Rules, map[string]string) (movegen.Rules, error) = movegen.Derive
	_ func(movegen.Rules) error                                             = movegen.Register
	_ func(movegen.Rules) string                                            = movegen.Definition
	_ func(movegen.Rules, string) (board.Position, error)                   = movegen.ParseFEN
	_ func(movegen.Rules, *board.Position, string) (board.Move, error)      = movegen.ParseMove
	_ func(movegen.Rules, *board.Position, string) (board.Move, error)      = movegen.ParseSAN
	_ func(movegen.Rules, *board.Position) string                           = movegen.FormatFEN
	_ func(movegen.Rules, board.Move) string                                = movegen.FormatMove
	_ func(movegen.Rules, *board.Position, board.Move) string               = movegen.FormatSAN
	_ func(movegen.Rules) eval.Evaluator                                    = eval.Handcrafted
	_ func(pgn.Options, io.Reader) iter.Seq2[*pgn.Game, error]              = pgn.Options.Read
	_ func(io.Reader) iter.Seq2[epd.Record, error]                          = epd.Scan
	_ func(io.Reader, io.Writer) error                                      = protocol.Serve
	_ func(context.Context, io.ReadCloser, io.Writer) error                 = protocol.ServeContext

	_ interface {
		Has(movegen.Trait) bool
		Assess(*board.Position) movegen.Status
		Generate(*board.Position, movegen.MoveSet, *movegen.MoveBuffer) []board.Move
		Count(*board.Position) int
		CountTwoPlies(*board.Position, *movegen.MoveBuffer) int
		IsLegal(*board.Position, board.Move) bool
	} = movegen.Rules(nil)

	_ = []movegen.Trait{movegen.Reserves, movegen.Lineups, movegen.Hands, movegen.Facings, movegen.Goalfields, movegen.Lending}
	_ = []movegen.Status{movegen.Lost, movegen.Threatened, movegen.WinsAtOnce, movegen.Drawn, movegen.NoDraw, movegen.ZugzwangProne, movegen.Menacing}
	_ = []any{movegen.Game{}, pgn.Options{KeepGoing: true}, board.Square(0), board.Kind(0), board.MoveType(0), board.Key(0)}
	_ = []error{
		movegen.ErrBadFEN, movegen.ErrIllegalMove, movegen.ErrUnknownVariant,
		proof.ErrInvalid, solve.ErrNoWin, solve.ErrNodeLimit, solve.ErrMemoryLimit,
		new(movegen.FENError), new(movegen.MoveError), new(movegen.VariantError), new(movegen.KeyError),
		new(pgn.Error), new(epd.Error), new(variantfile.Error),
	}
)
