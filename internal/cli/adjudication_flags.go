package cli

import (
	"conjure/internal/lab/match"
	"conjure/search/syzygy"
)

const maxGamePlies = 20_000

// adjudicationFlags gives a command that plays games its ways to end them early.
type adjudicationFlags struct {
	syzygyFlag `group:"Adjudication"`

	MaxPlies int             `group:"Adjudication" default:"600" placeholder:"N" help:"Draw a game of this length (default: ${default})."`
	Resign   match.ScoreRule `group:"Adjudication" placeholder:"CP,MOVES" help:"End a game when both engines see a lead of CP for MOVES moves each."`
	Draw     match.ScoreRule `group:"Adjudication" placeholder:"CP,MOVES,FROM" help:"Draw when both see at most CP for MOVES moves each, from move FROM on."`
}

func (f *adjudicationFlags) checkAdjudications() error {
	return within("--max-plies", f.MaxPlies, 1, maxGamePlies)
}

func (f *adjudicationFlags) adjudications(tables *syzygy.Tables) match.Adjudications {
	return match.Adjudications{MaxPlies: f.MaxPlies, Resign: f.Resign, Draw: f.Draw, Tables: match.TableRule{Tables: tables}}
}
