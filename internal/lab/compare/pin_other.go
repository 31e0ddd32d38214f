//go:build !linux && !windows

package compare

// pinToOneCore reports that this system does not pin processes.
func pinToOneCore() (unpin func(), ok bool) { return nil, false }
