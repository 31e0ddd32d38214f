package pgn

import (
	"cmp"
	"strconv"
	"strings"

	"conjure/movegen"
)

// numbering tracks the move numbers of a main line, to find where they start again. Files of openings often have one line of
// moves for each opening, with no tags or results between them.
type numbering struct {
	first, highest int
	plies          int
	// again is the latest move number if it repeats 1 or the game's first number, and otherwise 0.
	again     int
	forBlack  bool // three dots have come since the last move
	restarted bool // the game has ended because its numbers started again
}

// next returns the numbering that the next game begins with.
func (n *numbering) next() numbering {
	if n.restarted {
		return numbering{first: n.again, highest: n.again}
	}
	return numbering{}
}

// note records the move number and the dots, if any, in the label that [splitWord] returns.
func (n *numbering) note(label string) {
	digits := strings.TrimRight(label, ".…")
	n.forBlack = n.forBlack || strings.Contains(label, "..") || strings.Contains(label, "…")
	if number, err := strconv.Atoi(digits); err == nil {
		if n.again = 0; n.plies > 0 && number <= n.highest && (number == 1 || number == n.first) {
			n.again = number
		}
		n.first, n.highest = cmp.Or(n.first, number), max(n.highest, number)
	}
}

// endsBefore reports whether a move belongs to the next game. After one ply, a repeated number may just introduce Black's
// reply. So the move is tried in last, the node after that ply, unless last is nil.
func (n *numbering) endsBefore(move string, last *Node) bool {
	isReply := n.plies == 1 && n.forBlack
	if n.again > 0 && n.plies == 1 && last != nil && !isReply {
		_, err := movegen.ParseSAN(last.rules, &last.position, move)
		isReply = err == nil
	}
	if n.restarted = n.again > 0 && !isReply; !n.restarted {
		n.plies, n.again, n.forBlack = n.plies+1, 0, false
	}
	return n.restarted
}

// bequest returns the tags of g that the next game inherits when the move numbers start again.
func (n *numbering) bequest(g *Game) (tags []tag) {
	for _, name := range []string{"Variant", definitionTag} {
		if value := g.Tag(name); value != "" {
			tags = append(tags, tag{name, value})
		}
	}
	if fen := g.Tag("FEN"); fen != "" && n.again == n.first {
		tags = append(tags, tag{"FEN", fen})
	}
	return tags
}

// skim skips the rest of a game without checking its moves. depth is the number of open variations, and last is as for
// [numbering.endsBefore].
func (r *reader) skim(depth int, last *Node) (fault error) {
	for ; r.scanner.readErr == nil; r.taken = true {
		switch err := r.peekInMovetext(); {
		case err != nil && !r.KeepGoing:
			return r.placed(err)
		case err != nil:
			fault = cmp.Or(fault, r.placed(err))
		case r.token.endsMovetext():
			return fault
		case r.token.kind == openToken:
			depth++
		case r.token.kind == closeToken:
			depth = max(depth-1, 0)
		case r.token.kind == wordToken && depth == 0 && r.skimWord(last):
			return fault
		}
	}
	return cmp.Or(fault, r.placed(r.scanner.readErr))
}

func (r *reader) skimWord(last *Node) (ended bool) {
	if _, r.taken = parseResult(r.token.text); r.taken {
		return true
	}
	label, move, _ := splitWord(r.token.text)
	r.numbers.note(label)
	return move != "" && r.numbers.endsBefore(move, last)
}
