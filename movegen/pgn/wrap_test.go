package pgn

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLongCommandsKeepToTheLineAndReadBackTheSame(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	list := func(name, item string) string {
		return "[%" + name + " " + item + strings.Repeat(","+item, random.IntN(40)) + "]"
	}
	comment := func() string {
		parts := []string{list("cal", "Ge2e4"), list("csl", "Rd4"), list("evp", "-19"), "[%clk 0:01:02]", "%", "[sic]", strings.Repeat("x", 1+random.IntN(70))}
		random.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
		return strings.Join(parts[:1+random.IntN(len(parts))], " ")
	}
	for range 500 {
		g := read(t, "1. e4 (1. d4 (1. c4)) *")[0]
		for i, n := range g.Root().Children() {
			if n.SetComment(comment()); i > 0 {
				n.SetIntro(comment())
			}
		}
		text := g.String()
		_, moves, _ := strings.Cut(text, "\n\n")
		for line := range strings.SplitSeq(moves, "\n") {
			require.LessOrEqual(t, len(line), lineWidth, text)
			require.NotRegexp(t, `^[\[%]|\[%c[as]l[^\]]*$`, line, text)
		}
		requireSameTree(t, g.Root(), read(t, text)[0].Root())
	}
}

func TestALineMayEndBetweenCommandsThatTouch(t *testing.T) {
	arrows, squares := "[%cal "+strings.Repeat("Ge2e4,", 9)+"Rd2d4]", "[%csl "+strings.Repeat("Ge4,", 9)+"Rd4]"
	assert.Contains(t, read(t, "1. e4 {"+squares+arrows+"} *")[0].String(), "\n1. e4 {"+squares+"}\n{"+arrows+"} *\n")
}
