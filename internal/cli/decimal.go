package cli

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"

	"github.com/alecthomas/kong"

	"conjure/internal/base/phrase"
)

// decodeDecimal reads a whole number in base ten. Kong would take 010, as a
// script with padded numbers writes it, for eight.
func decodeDecimal(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("number")
	if err != nil {
		return err
	}
	text := token.String()
	if target.CanUint() {
		n, err := strconv.ParseUint(text, 10, target.Type().Bits())
		target.SetUint(n)
		return explainNumber(text, "a whole number of 0 or more", err)
	}
	n, err := strconv.ParseInt(text, 10, target.Type().Bits())
	target.SetInt(n)
	return explainNumber(text, "a whole number", err)
}

func explainNumber(text, wanted string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, strconv.ErrRange):
		return fmt.Errorf("%s is out of range", phrase.Quote(text))
	default:
		return fmt.Errorf("%s is not %s", phrase.Quote(text), wanted)
	}
}
