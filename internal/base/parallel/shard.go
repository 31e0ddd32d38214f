package parallel

import (
	"fmt"
	"strconv"
	"strings"

	"conjure/internal/base/phrase"
)

// Shard is part I of N, written "I/N" with I from 1. It owns every Nth item, so
// all parts advance through the work together. The zero value owns everything.
type Shard struct{ offset, parts int }

// UnmarshalText reads "I/N", so that a Shard can be a flag.
func (s *Shard) UnmarshalText(text []byte) error {
	first, second, _ := strings.Cut(string(text), "/")
	part, partErr := strconv.Atoi(strings.TrimSpace(first))
	parts, partsErr := strconv.Atoi(strings.TrimSpace(second))
	if partErr != nil || partsErr != nil || part < 1 || part > parts {
		return fmt.Errorf("%s is not a shard; write I/N with I from 1 to N, such as 2/8", phrase.Quote(string(text)))
	}
	*s = Shard{part - 1, parts}
	return nil
}

// Owns reports whether an item, counted from 0, belongs to this part.
func (s Shard) Owns(item int) bool { return item%max(s.parts, 1) == s.offset }

// String returns "I/N".
func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.offset+1, max(s.parts, 1)) }
