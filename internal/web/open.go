package web

import (
	"os"
	"os/exec"
	"runtime"
)

// OpenBrowser asks the desktop to show the page, in the program that the
// BROWSER variable names if it is set. It returns when that program ends, which
// may be at once or only with the browser.
func (s *Server) OpenBrowser() error {
	switch browser := os.Getenv("BROWSER"); {
	case isProgram(browser):
		return exec.Command(browser, s.URL()).Run()
	case runtime.GOOS == "windows":
		return exec.Command("rundll32", "url.dll,FileProtocolHandler", s.URL()).Run()
	case runtime.GOOS == "darwin":
		return exec.Command("open", s.URL()).Run()
	default:
		return exec.Command("xdg-open", s.URL()).Run()
	}
}

func isProgram(name string) bool {
	_, err := exec.LookPath(name)
	return err == nil
}
