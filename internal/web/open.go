package web

import (
	"os"
	"os/exec"

	"github.com/pkg/browser"
)

// OpenBrowser shows the page in the program that the user has named in the
// BROWSER variable, or else in the desktop's. It returns when that program ends,
// which may be at once or only with the browser.
func (s *Server) OpenBrowser() error {
	if chosen, err := exec.LookPath(os.Getenv("BROWSER")); err == nil {
		return exec.Command(chosen, s.URL()).Run()
	}
	browser.Stdout, browser.Stderr = nil, nil // scripts read the address from our output
	return browser.OpenURL(s.URL())
}
