package nnue

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
	"conjure/movegen/symmetry"
)

var families = []movegen.Rules{movegen.Creation(), movegen.ChessFree60(), testenv.Game("chessfree60-6x6"), movegen.Heaven(), testenv.Game("heaven-b")}

func noise(random *rand.Rand, n, limit int) []int16 {
	values := make([]int16, n)
	for i := range values {
		values[i] = int16(random.IntN(2*limit+1) - limit)
	}
	return values
}

func randomNetwork(rules movegen.Rules) *Network {
	return randomNetworkOf(NewInputs(rules), HiddenStep, false)
}

func randomNetworkOf(in Inputs, hidden int, mirrored bool) *Network {
	random := rand.New(rand.NewPCG(1, 2))
	const kingBuckets, buckets = 3, 5
	w := NewWeights(in, Shape{Hidden: hidden, KingBuckets: kingBuckets, OutputBuckets: buckets, Mirrored: mirrored})
	w.Rows, w.Bias, w.Output = noise(random, len(w.Rows), 30), noise(random, hidden, 200), noise(random, len(w.Output), MaxOutputWeight)
	for i := range 64 {
		w.KingBucketOf[i], w.OutputBucketOf[i], w.OutputBias[i%buckets] = uint8(random.IntN(kingBuckets)), uint8(random.IntN(buckets)), random.Int32N(9000)
	}
	return New(w)
}

func TestVectorKernelsMatchPlainGo(t *testing.T) {
	for _, k := range kernels() {
		t.Run(fmt.Sprint(k, " lanes"), func(t *testing.T) {
			random := rand.New(rand.NewPCG(3, 4))
			rows := [][]int16{noise(random, 2*maxFeatures*21*int(k), 100), noise(random, 2*maxFeatures*21*int(k), 32767)}
			for round := range 420 {
				width := int(k) * (1 + round/2%21)
				l := &transformer{planes: 1 + random.IntN(maxPlanes), width: width, rows: rows[round%2], rowOf: new(rowTable)}
				l.first[round/3%2] = maxFeatures * width
				for f := range l.rowOf {
					l.rowOf[f] = [2]Feature{Feature(random.IntN(maxFeatures)), Feature(random.IntN(maxFeatures))}
				}
				base, next := accumulator{sums: noise(random, 2*width, 300)}, accumulator{}
				for i := range l.planes {
					changed := ^uint64(0)
					for range round % 17 { // from all the bits to none
						changed &= random.Uint64()
					}
					base.planes[i] = board.Bitboard(random.Uint64())
					next.planes[i] = base.planes[i] ^ board.Bitboard(changed)
				}
				// The sums beyond the end show a kernel that writes too far.
				got, want, weights := make([]int16, 2*width+32), make([]int16, 2*width+32), noise(random, 2*width, MaxOutputWeight)
				total := k.forward(l, &accumulator{planes: next.planes, sums: got[:2*width]}, &base, weights)
				require.Equal(t, forwardGo(l, &accumulator{planes: next.planes, sums: want[:2*width]}, &base, weights), total, "width %d", width)
				require.Equal(t, want, got, "width %d", width)
			}
		})
	}
}

// fromScratch evaluates by the definition, from the weights as they are stored.
func fromScratch(n *Network, p *board.Position) int {
	w, g := &n.weights, n.Rules().Geometry()
	bucket := int(w.OutputBucketOf[p.Occupied().Count()+p.Reserve().Count()])
	var total int32
	for half, side := range []board.Color{p.SideToMove(), p.SideToMove().Other()} {
		sums, kingBucket, mirrored := slices.Clone(w.Bias), 0, false
		if kings := p.Pieces(side, board.King); kings.Count() == 1 {
			rank := []int{g.Rank(kings.First()), g.Ranks() - 1 - g.Rank(kings.First())}[side]
			file := g.File(kings.First())
			if image := g.Files() - 1 - file; w.Mirrored && image > file {
				file, mirrored = image, true
			}
			kingBucket = int(w.KingBucketOf[g.At(file, rank)])
		}
		for _, f := range w.Inputs.Append(nil, p) {
			f = w.Inputs.Seen(f, side, mirrored)
			for i := range sums {
				sums[i] += w.Rows[(kingBucket*w.Inputs.Features()+int(f))*w.Hidden+i]
			}
		}
		for i, sum := range sums {
			clipped := int32(min(max(sum, 0), InputOne))
			total += clipped * clipped * int32(w.Output[(2*bucket+half)*w.Hidden+i])
		}
	}
	return (int(total)/InputOne + int(w.OutputBias[bucket])) * ScorePerUnit / (InputOne * OutputOne)
}

func TestIncrementalUpdatesMatchTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	all := []Inputs{NewInputs(movegen.Creation()).Basic(), NewInputs(movegen.Creation()).Worthwhile()}
	for _, rules := range families {
		all = append(all, NewInputs(rules))
	}
	for i, in := range slices.Concat(all, all) {
		n, rules := randomNetworkOf(in, (4+2+1)*HiddenStep, i < len(all)), in.rules // a pass of each width
		loaded, err := Decode(rules, n.Encode())
		require.NoError(t, err)
		stack := NewStack(loaded, 7)
		for game := range testenv.RandomGames(rules, 600) {
			require.Equal(t, fromScratch(n, game.Position()), stack.Evaluate(game.Position(), random.IntN(8)), game.FEN())
		}
	}
}

func TestInputsSeeTheWholeState(t *testing.T) {
	for _, rules := range families {
		in, keys := NewInputs(rules), map[Planes]board.Key{}
		for game := range testenv.RandomGames(rules, 20_000) {
			var planes Planes
			p := game.Position()
			in.fill(&planes, p, nil)
			p.SetSideToMove(board.White) // the order of the halves shows the turn
			if key, seen := keys[planes]; seen {
				require.Equal(t, key, p.Key(), game.FEN())
			}
			keys[planes] = p.Key()
		}
	}
}

func TestAddedPlanesLeaveTheBasicOnesAlone(t *testing.T) {
	for _, rules := range slices.Concat(families, testenv.Amended()) {
		in := NewInputs(rules)
		for game := range testenv.RandomGames(rules, 1500) {
			features := in.Append(nil, game.Position())
			all, basic := in.Count(game.Position())
			require.Len(t, features, all)
			require.Equal(t, in.Basic().Append(nil, game.Position()), features[:basic], "%s: %s", rules.Name(), game.FEN())
		}
	}
}

func TestLeanInputsLackOnlyTheFeaturesThatDoNotOccur(t *testing.T) {
	all := NewInputs(movegen.Creation())
	lean, lacking := all.Worthwhile(), 0
	for game := range testenv.RandomGames(movegen.Creation(), 1500) {
		features := all.Append(nil, game.Position())
		kept := slices.DeleteFunc(slices.Clone(features), func(f Feature) bool { return !lean.Occurs(f) })
		require.Equal(t, kept, lean.Append(nil, game.Position()), game.FEN())
		lacking += len(features) - len(kept)
	}
	assert.Positive(t, lacking)
}

// reflected returns p with its squares moved and, if swap is 1, its colours swapped. It has no right to castle or to take in passing.
func reflected(p *board.Position, flip board.Square, swap board.Color) *board.Position {
	var q board.Position
	for s := range board.Square(64) {
		if piece := p.At(s); piece != board.NoPiece {
			q.Put(board.NewPiece(piece.Color()^swap, piece.Kind()), s^flip)
		}
		q.SetReserve(q.Reserve() | p.Reserve()>>s&1<<(s^flip))
	}
	q.SetEnPassant(board.NoSquare)
	q.SetSideToMove(p.SideToMove() ^ swap)
	return &q
}

func TestAReflectedPositionHasTheReflectedFeatures(t *testing.T) {
	for _, rules := range []movegen.Rules{movegen.Chess(), movegen.Creation()} {
		in := NewInputs(rules)
		for game := range testenv.RandomGames(rules, 4000) {
			p := reflected(game.Position(), 0, 0)
			check := func(q *board.Position, reflect func(Feature) Feature) {
				features := in.Append(nil, p)
				for i, f := range features {
					features[i] = reflect(f)
				}
				slices.Sort(features)
				require.Equal(t, in.Append(nil, q), features, game.FEN())
			}
			if check(reflected(p, 56, 1), in.Opposite); symmetry.CanMirror(in.rules, p) {
				check(reflected(p, 7, 0), in.Mirrored)
			}
		}
	}
}

func TestAMirroredNetworkScoresMirrorImagesAlike(t *testing.T) {
	stack := NewStack(randomNetworkOf(NewInputs(movegen.Chess()), HiddenStep, true), 0)
	for game := range testenv.RandomGames(movegen.Chess(), 1000) {
		require.Equal(t, stack.Evaluate(reflected(game.Position(), 0, 0), 0), stack.Evaluate(reflected(game.Position(), 7, 0), 0), game.FEN())
	}
}

func TestNoPositionHasAnImageFeature(t *testing.T) {
	in := NewInputs(movegen.Creation())
	for game := range testenv.RandomGames(movegen.Creation(), 4000) {
		require.False(t, slices.ContainsFunc(in.Append(nil, game.Position()), in.IsImage), game.FEN())
	}
}

func TestSymmetriesUndoThemselves(t *testing.T) {
	for _, rules := range families {
		in := NewInputs(rules)
		for f := range Feature(in.Features()) {
			require.Equal(t, f, in.Opposite(in.Opposite(f)))
			require.Equal(t, f, in.Mirrored(in.Mirrored(f)))
			require.Equal(t, in.Opposite(in.Mirrored(f)), in.Mirrored(in.Opposite(f)))
		}
	}
	in := NewInputs(movegen.Heaven())
	features := func(fen string) []Feature {
		p, err := movegen.ParseFEN(movegen.Heaven(), fen)
		require.NoError(t, err)
		return in.Append(nil, &p)
	}
	mirrored := features("***k***/**p2**/*1b3*/7/7/R1N4/*5*/**P2**/***K***[Pr]")
	for i, f := range mirrored {
		mirrored[i] = in.Mirrored(f)
	}
	assert.ElementsMatch(t, features("***k***/**2p**/*3b1*/7/7/4N1R/*5*/**2P**/***K***[Pr]"), mirrored)
}

// resealed returns a file with a checksum that fits its contents.
func resealed(file []byte) []byte {
	body := file[:max(len(file)-crc32.Size, 0)]
	return binary.LittleEndian.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body))
}

func TestBadFilesAreRefused(t *testing.T) {
	good := randomNetwork(movegen.Heaven()).Encode()
	with := func(offset int, value byte) []byte {
		file := slices.Clone(good)
		file[offset] = value
		return file
	}
	withFlags := func(flags uint8) []byte {
		file := with(8, version)
		file[15] = flags
		return file
	}
	for cause, file := range map[string][]byte{
		"not a Conjure network":      nil,
		"within its header":          good[:20],
		"cut short":                  good[:len(good)-1],
		"checksum is wrong":          with(999, ^good[999]),
		"format version 9":           with(8, 9),
		"hidden layer is 65 wide":    resealed(with(10, 65)),
		"bytes of weights":           resealed(with(10, 128)),
		"has the output weight":      resealed(with(len(good)-25, 0x40)),
		"ends within its header":     good[:100],
		"there are 9 king buckets":   resealed(with(12, 9)),
		"has 2 added planes":         resealed(with(13, 2)),
		"there are 0 output buckets": resealed(with(14, 0)),
		"byte of flags is 1":         resealed(with(15, 1)),
		"byte of flags is 4":         resealed(withFlags(4)),
		"planes that it cannot have": resealed(withFlags(leanFlag)),
		"is in king bucket 3":        resealed(with(40, 3)),
		"is in output bucket 5":      resealed(with(100, 5)),
		`for "heaven-b", not for `:   randomNetwork(testenv.Game("heaven-b")).Encode(),
	} {
		_, err := Decode(movegen.Heaven(), file)
		assert.ErrorContains(t, err, cause)
	}
	_, err := Decode(movegen.Chess(), randomNetwork(movegen.Creation()).Encode())
	assert.NoError(t, err)
}

func FuzzDecode(f *testing.F) {
	f.Add(randomNetwork(movegen.ChessFree60()).Encode())
	f.Add([]byte(magic + "\x01\x00\x40\x00\x00\x00\x00\x00chessfree60\x00\x00\x00\x00\x00...."))
	start := movegen.NewGame(movegen.ChessFree60()).Position()
	f.Fuzz(func(t *testing.T, file []byte) {
		if n, err := Decode(movegen.ChessFree60(), resealed(file)); err == nil {
			require.True(t, file[len(magic)] == 1 || slices.Equal(resealed(file), n.Encode()))
			require.Equal(t, fromScratch(n, start), NewStack(n, 0).Evaluate(start, 0))
		}
	})
}

type renamed struct {
	movegen.Rules
	name string
}

func (r renamed) Name() string { return r.name }

func TestLongNamesKeepTheirNetworksApart(t *testing.T) {
	one, other := renamed{movegen.Heaven(), strings.Repeat("x", 999) + "1"}, renamed{movegen.Heaven(), strings.Repeat("x", 999) + "2"}
	file := New(NewWeights(NewInputs(one), Plain(HiddenStep))).Encode()
	_, err := Decode(one, file)
	require.NoError(t, err)
	_, err = Decode(other, file)
	require.ErrorContains(t, err, "the network is for")
	assert.Less(t, len(err.Error()), 200)
}
