package xboard

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
	"conjure/movegen/variantfile"
)

// inRandomGames calls check at the start of each turn of some random games of
// every variant. Any legal ply may be chosen, as by a person, but summons are
// seldom declined, so that lineups run out and pawns promote.
func inRandomGames(t *testing.T, turns int, check func(*testing.T, *Table)) {
	t.Helper()
	for i, rules := range slices.Concat(testenv.Inventors(), testenv.Amended(), drawnDesigns(), []movegen.Rules{testenv.Game("crazyhouse")}) {
		v, err := For(rules)
		require.NoError(t, err)
		t.Run(v.name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, uint64(i)))
			table := NewTable(v)
			for range turns {
				if table.Result().Over() {
					table = NewTable(v)
				}
				check(t, table)
				for finished := board.NoMove; finished == board.NoMove; {
					var err error
					finished, err = table.Play(randomStep(random, table.now().steps()).ply)
					require.NoError(t, err)
				}
			}
		})
	}
}

// designs has a game of each sort that XBoard shows in another way.
const designs = `
[fairies:chess]
maxFile = 9
maxRank = 7
cannon = c
archbishop = a
customPiece1 = g:gQ
bishop = -
queen = -
castling = false
promotionPieceTypes = ac
startFen = rcgnkaacr/ppppppppp/9/4*4/9/PPPPPPPPP/RCGNKAACR w - - 0 1

[smallhouse:losalamos]
pieceDrops = true
capturesToHand = true

[lent:chess]
lending = friends

# White begins by promoting with a diagonal step, which XBoard must save.
[lentqueen:lent]
startFen = 1q5k/P5pp/1B6/8/8/8/8/7K w - - 0 1

# In the next two, White's only move is one of the king that looks like castling.
[leaper:smallhouse]
king = k:WD
startFen = k1rrrr/6/6/6/6/N2K2[] w - - 0 1

[lenthouse:smallhouse]
lending = friends
startFen = k1rrrr/6/6/6/6/R2K2[] w - - 0 1

[seven:chessfree60]
maxFile = 7
maxRank = 7
lineup = p bn p bn p r p r
startFen = 7/7/7/7/7/7/7[KRRBNPPPPkrrbnpppp] w - - 0 1
`

func drawnDesigns() []movegen.Rules {
	games, err := variantfile.Read(strings.NewReader(designs))
	if err != nil {
		panic(err)
	}
	return games
}

func TestAGameThatCannotBeShownIsRefusedWithTheReason(t *testing.T) {
	_, err := For(testenv.Game("both:chessfree60; pieceDrops = true; capturesToHand = true"))
	require.ErrorContains(t, err, "XBoard cannot show both: its hands")
}

func TestChess960CastlesByName(t *testing.T) {
	v, err := Lookup("fischerandom")
	require.NoError(t, err)
	table, err := NewTable(v).SetBoard("1k2r3/8/8/8/8/8/5P2/6KR w He - 0 1")
	require.NoError(t, err)
	require.Contains(t, table.Highlight("g1"), "YTY")
	plies, err := table.Read("O-O")
	require.NoError(t, err)
	require.Equal(t, "O-O", plies[0].String())
	_, err = table.Play(plies[0])
	require.NoError(t, err)
	require.Equal(t, "1k2r3/8/8/8/8/8/5P2/5RK1", table.Placement())
}

func randomStep(random *rand.Rand, steps []step) step {
	chosen := steps[random.IntN(len(steps))]
	if chosen.move.Summon() == board.NoKind && chosen.move.Promotion() == board.NoKind {
		return steps[random.IntN(len(steps))]
	}
	return chosen
}

func TestEveryLegalMoveGoesThereAndBack(t *testing.T) {
	seen := map[string]bool{}
	inRandomGames(t, 500, func(t *testing.T, table *Table) {
		t.Helper()
		fen, placement := table.game.FEN(), table.Placement()
		for _, m := range table.game.LegalMoves() {
			plies := table.Line(m)
			finished := board.NoMove
			for _, ply := range plies {
				require.Equal(t, board.NoMove, finished, "%s: the turn %v ends early", fen, plies)
				read, err := ParsePly(ply.String())
				require.NoError(t, err)
				finished, err = table.Play(read)
				require.NoError(t, err, "%s: %v", fen, plies)
			}
			require.Equal(t, m, finished, "%s: %v", fen, plies)
			for range plies {
				table.Undo()
			}
			seen[fmt.Sprint(m.Type(), len(plies), m.Summon() != board.NoKind, m.Promotion() != board.NoKind)] = true
		}
		require.Equal(t, fen, table.game.FEN())
		require.Equal(t, placement, table.Placement())
	})
	for name, sort := range map[string]string{
		"creation":        fmt.Sprint(board.Creation, 1, false, false),
		"drop":            fmt.Sprint(board.Drop, 1, false, false),
		"set-up turn":     fmt.Sprint(board.Drop, 3, true, false),
		"summon":          fmt.Sprint(board.Normal, 3, true, false),
		"declined summon": fmt.Sprint(board.Normal, 3, false, false),
		"promotion":       fmt.Sprint(board.Normal, 1, false, true),
	} {
		require.True(t, seen[sort], "the games held no %s", name)
	}
}

func TestEveryPositionGoesThereAndBack(t *testing.T) {
	inRandomGames(t, 500, func(t *testing.T, table *Table) {
		t.Helper()
		// XBoard's FEN has no place for the rook's run or the promotions
		// chosen, nor in Creation Chess for castling rights.
		want := strings.Fields(table.game.FEN())[:moveNumberField+1]
		read, err := NewTable(table.Variant()).SetBoard(table.Placement() + " " + strings.Join(want[1:], " "))
		require.NoError(t, err)
		got := strings.Fields(read.game.FEN())
		if table.Variant().rules.Has(movegen.Reserves) {
			got[castlingField] = want[castlingField]
		}
		require.Equal(t, want, got)
		require.Equal(t, table.Placement(), read.Placement())
	})
}

// byMouse returns the plies that a person can enter by lifting a piece from a
// cell and putting it on a visible mark.
func byMouse(t *testing.T, table *Table, from cell) (plies []Ply) {
	t.Helper()
	s := table.now()
	marks, err := s.parse(table.Highlight(from.String()))
	require.NoError(t, err)
	for to := range s.cells() {
		ply := Ply{from: from, to: to}
		if held := s.held(from); held != 0 {
			ply = Ply{drop: held, to: to}
		}
		switch marks.at(to) {
		case markQuiet, markCapture:
			plies = append(plies, ply)
		case markChoice, markForced:
			for _, ply.becomes = range []byte(strings.ToLower(table.Choice(from.String(), to.String()))) {
				plies = append(plies, ply)
			}
		}
	}
	return plies
}

func TestTheMarksOfferExactlyTheLegalPlies(t *testing.T) {
	inRandomGames(t, 60, func(t *testing.T, table *Table) {
		t.Helper()
		legal, offered := map[Ply]bool{}, map[Ply]bool{Pass(): true}
		for _, step := range table.now().steps() {
			legal[step.ply] = true
		}
		legal[Pass()] = true // made with the clock
		for rank := range maxRanks {
			for file := int(blackHoldingsFile); file < maxFiles; file++ {
				for _, ply := range byMouse(t, table, cell{file, rank}) {
					offered[ply] = true
				}
			}
		}
		require.Equal(t, legal, offered, table.game.FEN())
	})
}
