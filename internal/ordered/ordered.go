// Package ordered treats a short slice as a set that keeps its order.
package ordered

import "slices"

// Union returns set with the items that it lacks. It leaves the caller's array as it is.
func Union[T comparable](set []T, items ...T) []T {
	set = slices.Clip(set)
	for _, item := range items {
		if !slices.Contains(set, item) {
			set = append(set, item)
		}
	}
	return set
}
