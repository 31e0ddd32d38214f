package web

import (
	"net/http"
	"slices"
	"time"

	"conjure/internal/study/review"
	"conjure/movegen/pgn"
	"conjure/search"
)

// verdictView is the review of the position after Ply moves, and of the move that was played in it.
type verdictView struct {
	Ply    int        `json:"ply"`
	Eval   *evalView  `json:"eval,omitempty"` // none once the game is over
	Fault  string     `json:"fault,omitempty"`
	Glyph  pgn.Glyph  `json:"glyph,omitempty"`
	Better []moveView `json:"better,omitempty"`
}

func (pool enginePool) serveReview(w http.ResponseWriter, r *http.Request, request gameText) error {
	parts, err := request.replayParts()
	if err != nil {
		return err
	}
	e, err := pool.takeAtFullStrength(r.Context(), parts[0].Rules())
	if err != nil {
		return err
	}
	defer func() { pool <- e }()
	stream := http.NewResponseController(w)
	_ = stream.SetReadDeadline(time.Time{}) // a long game takes longer than any request
	first := len(request.Moves) + 1
	for _, part := range slices.Backward(parts) {
		first -= part.Ply() + 1
		_ = review.Game(r.Context(), e, part, search.Limits{Nodes: review.UsualNodes}, func(v review.Verdict) {
			v.Ply += first
			_ = stream.SetWriteDeadline(time.Now().Add(maxSearchTime))
			writeJSON(w, newVerdictView(scene{v.Position, part.Rules()}, v))
			_ = stream.Flush() // a failure ends the context, and with it the review
		})
	}
	return nil
}

func newVerdictView(s scene, v review.Verdict) verdictView {
	view := verdictView{Ply: v.Ply, Fault: v.Fault.Name, Glyph: v.Fault.Glyph}
	if v.Depth > 0 {
		view.Eval = new(evalView(review.ForWhite(v.Score, s.SideToMove())))
		view.Eval.Depth = v.Depth
	}
	for _, m := range v.Better {
		view.Better = append(view.Better, s.move(m))
		s.rules.Play(s.Position, s.Position, m)
	}
	return view
}
