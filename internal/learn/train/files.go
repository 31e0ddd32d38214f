package train

import (
	"fmt"
	"os"

	"conjure/internal/learn/traindata"
	"conjure/movegen"
)

// RulesOf returns the variant of a file of self-play.
func RulesOf(path string) (movegen.Rules, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	_, rules, err := openData(file)
	return rules, err
}

func openData(file *os.File) (r *traindata.Reader, rules movegen.Rules, err error) {
	if r, err = traindata.NewReader(file); err == nil {
		rules, err = movegen.Lookup(r.Header.Variant)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", file.Name(), err)
	}
	return r, rules, nil
}
