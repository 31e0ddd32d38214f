//go:build tuning

package engine

import (
	"strconv"

	"conjure/movegen"
	"conjure/search/internal/tuning"
)

// tuningOptions gives a build with the tag "tuning" an option for each search
// parameter, as other people's tuners expect. A value lasts until the variant changes.
func tuningOptions() (list []option) {
	usual := tuning.For(movegen.Chess())
	for i, d := range tuning.Declarations() {
		list = append(list, option{spin(d.Name, usual.Value(i), d.Min, d.Max), func(e *Engine, value string) error {
			n, _ := strconv.Atoi(value)
			defer e.resetSearcher()
			return e.parameters.Set(d.Name, n)
		}})
	}
	return list
}
