// Package hold keeps back an answer that is ready before its asker is.
package hold

// Answer sleeps for as long as a finished search may not return: until done is
// closed if it is infinite, and otherwise while it ponders. A nil ponderHit means that it does not.
func Answer(done <-chan struct{}, infinite bool, ponderHit <-chan struct{}) {
	switch {
	case infinite:
		<-done
	case ponderHit != nil:
		select {
		case <-done:
		case <-ponderHit:
		}
	}
}
