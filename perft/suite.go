package perft

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"conjure/internal/base/phrase"
	"conjure/movegen"
	"conjure/movegen/epd"
)

// Check is what became of one expected count in a suite, or of a faulty line.
type Check struct {
	Line    int    // counted from 1
	ID      string // the position's name, if it has one
	FEN     string
	Depth   int
	Want    uint64
	Got     uint64
	Skipped bool  // Want is above the limit, and nothing was counted
	Err     error // why the line cannot be checked; there is then no count
}

// Failed reports whether the line is faulty or the count differs.
func (c Check) Failed() bool { return c.Err != nil || !c.Skipped && c.Got != c.Want }

// CheckSuite checks a suite in EPD, whose lines hold a FEN and its counts:
//
//	8/8/8/8/8/k7/8/K7 w - - 0 1 ;D1 1 ;D2 5 ;id "two kings"
//
// It calls report for each count and each faulty line, in order. Counts above
// maxNodes are skipped, unless that is 0. [Options.Progress] counts positions.
// An error means that the suite could not be read or finished, not that a
// check has failed.
func CheckSuite(ctx context.Context, rules movegen.Rules, suite io.Reader, maxNodes uint64, options Options, report func(Check)) error {
	records, faults, err := readSuite(suite)
	if err != nil {
		return err
	}
	done := 0
	if progress := options.Progress; progress != nil {
		options.Progress = func(int, int) { progress(done, len(records)) }
	}
	c, err := newCounter(rules, options)
	if err != nil {
		return err
	}
	for _, record := range records {
		if fault := faults[record.Line]; fault != nil {
			report(Check{Line: record.Line, Err: fault})
		} else if err := c.checkRecord(ctx, record, maxNodes, report); err != nil {
			return err
		}
		done++
	}
	return nil
}

// readSuite returns a record for each line that should have one, and the faults by
// their lines. A text with nothing but faults is no suite.
func readSuite(suite io.Reader) (records []epd.Record, faults map[int]error, err error) {
	faults = map[int]error{}
	for record, err := range epd.Scan(suite) {
		if fault, inLine := errors.AsType[*epd.Error](err); inLine {
			faults[fault.Line] = fault.Err
		} else if err != nil {
			return nil, nil, err
		}
		records = append(records, record)
	}
	if first := records[0].Line; len(faults) == len(records) {
		return nil, nil, &epd.Error{Line: first, Err: faults[first]}
	}
	return records, faults, nil
}

func (c *counter) checkRecord(ctx context.Context, record epd.Record, maxNodes uint64, report func(Check)) error {
	line := Check{Line: record.Line, ID: record.ID(), FEN: record.FEN}
	position, err := movegen.ParseFEN(c.rules, record.FEN)
	var expected []Check
	if err == nil {
		expected, err = expectations(line, record.Operations)
	}
	if err != nil {
		line.Err = err
		report(line)
	}
	for _, check := range expected {
		if check.Skipped = maxNodes != 0 && check.Want > maxNodes; !check.Skipped {
			result, err := c.divide(ctx, &position, check.Depth)
			if err != nil {
				return fmt.Errorf("line %d: %w", record.Line, err)
			}
			check.Got = result.Nodes
		}
		report(check)
	}
	return ctx.Err()
}

// expectations returns a copy of line for each operation that gives a count.
func expectations(line Check, operations []epd.Operation) (expected []Check, err error) {
	for _, operation := range operations {
		digits, isCount := strings.CutPrefix(operation.Code, "d")
		if !isCount || digits != "" && digits[0] > '9' {
			continue
		}
		if line.Depth, err = strconv.Atoi(digits); err != nil || line.Depth < 0 || line.Depth > MaxDepth {
			return nil, fmt.Errorf("%s names no depth; expected D0 to D%d", phrase.Quote("D"+digits), MaxDepth)
		}
		text := strings.Join(operation.Operands, " ")
		if line.Want, err = parseCount(text); err != nil {
			return nil, fmt.Errorf("expected one count after D%d, found %s", line.Depth, phrase.Quote(text))
		}
		expected = append(expected, line)
	}
	if len(expected) == 0 {
		return nil, errors.New(`there is no count, such as ";D1 20"`)
	}
	return expected, nil
}

// parseCount reads a number that may have commas between its thousands, as the
// published tables do.
func parseCount(text string) (uint64, error) {
	if strings.Contains(text, ",") && regexp.MustCompile(`^\d{1,3}(,\d{3})+$`).MatchString(text) {
		text = strings.ReplaceAll(text, ",", "")
	}
	return strconv.ParseUint(text, 10, 64)
}
