package search

import "conjure/board"

// takeVote lets the helper threads, which have ended, outvote the main thread's line.
func (t *mainThread) takeVote(helpers []*worker) {
	if len(helpers) == 0 || t.lines == nil {
		return
	}
	choices := []Info{t.lines[0]}
	for _, helper := range helpers {
		if len(helper.choice.PV) > 1 { // a shorter line may lack its reply
			choices = append(choices, helper.choice)
		}
	}
	if winner := elect(choices); winner > 0 {
		choices[winner].Depth = max(choices[winner].Depth, t.lines[0].Depth) // reports never go back in depth
		choices[winner].SelDepth = max(choices[winner].SelDepth, choices[winner].Depth)
		t.lines[0], t.reported = choices[winner], false
	}
}

// elect returns the index of the choice to play: the first whose move has the most votes. A choice casts more votes the
// deeper and the better it is. Forced results override the vote: the quickest win is taken, and a move that any thread has
// seen lose gets no votes.
func elect(choices []Info) (winner int) {
	const minVotes = 14 // what the choice with the worst score casts for each ply of depth
	worst, lost := infinity, map[board.Move]bool{}
	for i, c := range choices {
		if c.Score.IsWin() && c.Score > choices[winner].Score {
			winner = i
		}
		if c.Score.IsLoss() {
			lost[c.PV[0]] = true
		} else {
			worst = min(worst, c.Score)
		}
	}
	if choices[winner].Score.IsDecisive() {
		return winner
	}
	votes := map[board.Move]int{}
	for _, c := range choices {
		if !lost[c.PV[0]] {
			votes[c.PV[0]] += int(c.Score-worst+minVotes) * c.Depth
		}
	}
	for i, c := range choices {
		if votes[c.PV[0]] > votes[choices[winner].PV[0]] {
			winner = i
		}
	}
	return winner
}
