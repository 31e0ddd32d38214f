package web

import (
	"errors"
	"net/http"
	"regexp"
	"strings"

	"conjure/internal/base/spec"
	"conjure/movegen"
)

// fenVerdict holds the canonical form of a FEN. For a bad FEN it holds the reason, and the variants in which it would be
// valid.
type fenVerdict struct {
	FEN     string   `json:"fen,omitempty"`
	Refusal string   `json:"refusal,omitempty"`
	Fits    []string `json:"fits,omitempty"`
}

func serveFEN(w http.ResponseWriter, _ *http.Request, request gameText) error {
	rules, err := movegen.Lookup(request.Variant)
	if err != nil {
		return err
	}
	p, err := movegen.ParseFEN(rules, request.FEN)
	if err == nil {
		writeJSON(w, fenVerdict{FEN: movegen.FormatFEN(rules, &p)})
		return nil
	}
	verdict := fenVerdict{Refusal: inPlainWords(err)}
	for _, other := range movegen.Variants() {
		if _, err := movegen.ParseFEN(other, request.FEN); err == nil {
			verdict.Fits = append(verdict.Fits, movegen.Definition(other))
		}
	}
	writeJSON(w, verdict)
	return nil
}

var protocolHint = lazyPattern(`; this FEN would fit UCI_Variant.*`)

// inPlainWords returns an error as a sentence for a player, who knows the games by their titles.
func inPlainWords(err error) string {
	text := protocolHint().ReplaceAllString(strings.Replace(err.Error(), movegen.ErrBadFEN.Error()+": ", "that is no position: ", 1), "")
	for _, rules := range movegen.Variants() {
		name := regexp.MustCompile(`(^| )` + regexp.QuoteMeta(rules.Name()) + `( has|,|$)`)
		text = name.ReplaceAllString(text, "${1}"+strings.ReplaceAll(spec.Of(rules).Names.Title, "$", "$$")+"$2")
	}
	return sentence(errors.New(text))
}
