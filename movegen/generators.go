package movegen

import (
	"sync"

	"conjure/board"
	"conjure/movegen/internal/design"
	"conjure/movegen/internal/rulebook"
	"conjure/movegen/internal/tuned/chessfree60"
	"conjure/movegen/internal/tuned/creation"
	"conjure/movegen/internal/tuned/heaven"
)

// newRules returns a game's rules: those of a tuned generator if one implements its data, and otherwise the rulebook's.
func newRules(game *design.Game) Rules {
	r := &general{game, sync.OnceValue(func() *rulebook.Book { return rulebook.New(game) })}
	if g, implemented := creation.New(game, r.rulebook); implemented {
		return &tunedCreation{g, fallback{r}}
	}
	if g, implemented := chessfree60.New(game, r.rulebook); implemented {
		return &tunedChessFree60{g, fallback{r}}
	}
	if g, implemented := heaven.New(game); implemented {
		return &tunedHeaven{g, fallback{r}}
	}
	return r
}

// A generator's methods hide those of the fallback, since they are embedded less deeply.
type (
	fallback struct{ *general }

	tunedCreation struct {
		creation.Generator
		fallback
	}
	tunedChessFree60 struct {
		chessfree60.Generator
		fallback
	}
	tunedHeaven struct {
		heaven.Generator
		fallback
	}
)

// general implements [Rules] by the rulebook. That is made when it is first needed, so that a program pays only for the games that it plays.
type general struct {
	*design.Game
	rulebook func() *rulebook.Book
}

func (r *general) book() *rulebook.Book { return r.rulebook() }

func (r *general) StartFEN() string { return r.Start }

func (r *general) Has(traits Trait) bool {
	return traits&Reserves != 0 && r.Creating.Enabled || traits&(Lineups|Facings) != 0 && r.Summoning.Enabled ||
		traits&Hands != 0 && r.Dropping.Enabled || traits&Goalfields != 0 && r.HasGoals() || traits&Lending != 0 && r.Lending.Enabled
}

func (r *general) Goalfield(c board.Color) board.Square { return r.Goals.Fields[c&1].First() }

func (r *general) Generate(p *board.Position, set MoveSet, buffer *MoveBuffer) []board.Move {
	return r.book().Generate(p, set, buffer)
}

func (r *general) CountTwoPlies(p *board.Position, buffer *MoveBuffer) int {
	return r.book().CountTwoPlies(p, buffer)
}

func (r *general) Count(p *board.Position) int                  { return r.book().Count(p) }
func (r *general) IsLegal(p *board.Position, m board.Move) bool { return r.book().IsLegal(p, m) }
func (r *general) Play(next, p *board.Position, m board.Move)   { r.book().Play(next, p, m) }
func (r *general) Assess(p *board.Position) Status              { return r.book().Assess(p) }
func (r *general) Homes() *board.Homes                          { return r.book().Homes() }
func (r *general) Powers(p *board.Position) [2]board.Powers     { return r.book().Powers(p) }

func (r *general) Attacks(p *board.Position, c board.Color) board.Bitboard {
	return r.book().Attacks(p, c)
}

func (r *general) Entries(p *board.Position, home board.Square) board.Bitboard {
	return r.book().Entries(p, home)
}
