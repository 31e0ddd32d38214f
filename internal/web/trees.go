package web

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"

	"conjure/movegen"
	"conjure/movegen/pgn"
)

// treeFile is the games of a file, or those for one.
type treeFile struct {
	Games []tree `json:"games"`
	// Problem tells of what could not be read.
	Problem string `json:"problem,omitempty"`
	// Guess names the variant that was taken for games that name none, unless that is chess.
	Guess string `json:"guess,omitempty"`
}

func serveReadTrees(w http.ResponseWriter, r *http.Request) error {
	body, err := readBody(w, r, maxPGNBytes)
	if err != nil {
		return err
	}
	file, faults := readTrees(body, movegen.Chess())
	if len(file.Games) == 0 && len(faults) > 0 {
		// The variant on the board has the first chance, since the two Heavens share many games.
		candidates := movegen.Variants()
		if likely, err := movegen.Lookup(r.URL.Query().Get("variant")); err == nil {
			candidates = append([]movegen.Rules{likely}, candidates...)
		}
		for _, rules := range candidates {
			if other, otherFaults := readTrees(body, rules); len(other.Games) > 0 {
				file, faults, file.Guess = other, otherFaults, movegen.Definition(rules)
				break
			}
		}
	}
	if file.Problem = problemOf(faults); len(faults)+len(file.Games) == 0 {
		file.Problem = "There is no game in that."
	}
	writeJSON(w, file)
	return nil
}

// problemOf tells of the faults in a file, if there are any.
func problemOf(faults []error) string {
	switch len(faults) {
	case 0:
		return ""
	case 1:
		return inPlainWords(faults[0])
	default:
		return fmt.Sprintf("%s There are %d faults in all.", inPlainWords(faults[0]), len(faults))
	}
}

// readTrees goes on after a bad game, unless there have been many and no good one.
func readTrees(text []byte, fallback movegen.Rules) (file treeFile, faults []error) {
	const hopeless = 100
	file.Games = []tree{}
	for game, err := range (pgn.Options{Fallback: fallback, KeepGoing: true}).Read(bytes.NewReader(text)) {
		if len(file.Games) == maxGames {
			return file, append([]error{fmt.Errorf("only the first %d games of a file are opened", maxGames)}, faults...)
		}
		var t tree
		if err == nil {
			faults = append(faults, game.Faults()...)
			if t, err = newTree(game); err != nil {
				err = fmt.Errorf("line %d: %w", game.Line(), err)
			}
		}
		if err == nil {
			file.Games = append(file.Games, t)
		} else if faults = append(faults, err); len(faults) >= hopeless && len(file.Games) == 0 {
			break
		}
	}
	return file, faults
}

func serveWriteTrees(w http.ResponseWriter, _ *http.Request, file treeFile) error {
	var text strings.Builder
	for i := range file.Games {
		game, err := file.Games[i].game()
		if err != nil {
			return fmt.Errorf("game %d: %w", i+1, err)
		}
		text.WriteString(game.String())
	}
	w.Header().Set("Content-Type", pgnType)
	fmt.Fprint(w, text.String())
	return nil
}
