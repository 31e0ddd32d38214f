//go:build tuning

package engine

import (
	"reflect"
	"strconv"

	"conjure/search/internal/tuning"
)

// tuningOptions gives a build with the tag "tuning" an option for each search
// parameter, so that one binary can play both sides of a match. A value lasts
// until the variant changes; 1 is true.
func tuningOptions() (list []option) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[tuning.Parameters]()) {
		list = append(list, option{spin(field.Name, 0, -100_000, 100_000), func(e *Engine, value string) error {
			n, err := strconv.Atoi(value)
			e.parameters.Set(field.Name, n)
			e.resetSearcher()
			return err
		}})
	}
	return list
}
