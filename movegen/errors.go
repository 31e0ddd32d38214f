package movegen

import (
	"errors"
	"fmt"
	"strings"

	"conjure/internal/base/phrase"
)

// The kinds of bad input, for [errors.Is]. Each has a type with the details, for
// [errors.As]. The other packages wrap these errors and never hide them.
var (
	ErrBadFEN         = errors.New("bad FEN")
	ErrIllegalMove    = errors.New("illegal move")
	ErrUnknownVariant = errors.New("unknown variant")
)

// FENError says why a text is no position of a game. It is an [ErrBadFEN].
type FENError struct {
	FEN    string // as it was given
	reason error
}

// Error names the cause.
func (e *FENError) Error() string { return fmt.Sprintf("%v: %v", ErrBadFEN, e.reason) }

// Is reports whether target is [ErrBadFEN].
func (*FENError) Is(target error) bool { return target == ErrBadFEN }

// Unwrap returns the cause alone.
func (e *FENError) Unwrap() error { return e.reason }

// MoveError says why a move is refused: it breaks a rule, fits several moves or
// is no move at all. It is an [ErrIllegalMove].
type MoveError struct {
	Move string // as it was given
	// Number is the move's place in the list given to [Game.PlayText], from 1,
	// and otherwise 0.
	Number int
	reason error
}

// Error names the rule that forbids the move, and the move too if it is one of a list.
func (e *MoveError) Error() string {
	if e.Number == 0 {
		return fmt.Sprint(e.reason)
	}
	return fmt.Sprintf("move %d, %s: %v", e.Number, phrase.Excerpt(e.Move), e.reason)
}

// Is reports whether target is [ErrIllegalMove].
func (*MoveError) Is(target error) bool { return target == ErrIllegalMove }

// Unwrap returns the reason alone.
func (e *MoveError) Unwrap() error { return e.reason }

// refused returns the error for a move's text, or nil if there is no reason.
func refused(text string, reason error) error {
	if reason == nil {
		return nil
	}
	return &MoveError{Move: text, reason: reason}
}

// VariantError says that no game has a name, or that a definition is faulty. It is an [ErrUnknownVariant].
type VariantError struct {
	Name   string // as it was given
	reason error  // of a definition
}

// Error lists the names that there are, or gives the fault.
func (e *VariantError) Error() string {
	if e.reason != nil {
		return fmt.Sprintf("%v %s: %v", ErrUnknownVariant, phrase.Quote(e.Name), e.reason)
	}
	return fmt.Sprintf("%v %s; the variants are %s", ErrUnknownVariant, phrase.Quote(e.Name), strings.Join(KnownNames(), ", "))
}

// Is reports whether target is [ErrUnknownVariant].
func (*VariantError) Is(target error) bool { return target == ErrUnknownVariant }
