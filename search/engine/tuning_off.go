//go:build !tuning

package engine

func tuningOptions() []option { return nil }
