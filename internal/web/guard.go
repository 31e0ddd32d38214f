package web

import (
	"net"
	"net/http"
	"net/url"
	"strings"
)

// contentPolicy lets the page load nothing but its own files and pictures, run no inline
// script, and appear in no other page's frame.
const contentPolicy = "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard keeps other web sites out. A site can make a browser call this server directly, which the Origin header reveals. Or
// it can use DNS rebinding, which the Host header reveals. ownName is the host that the user asked to listen on.
func guard(ownName string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		switch origin := r.Header.Get("Origin"); {
		case !hostIsOwn(r, ownName):
			http.Error(w, "This server does not answer to that host name. Use the address that it printed.", http.StatusForbidden)
		case origin != "" && !strings.EqualFold(origin, "http://"+r.Host):
			http.Error(w, "This server answers only its own page.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// hostIsOwn reports whether a request's Host header names this server. It ignores the port, which a tunnel may change.
func hostIsOwn(r *http.Request, ownName string) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	if strings.EqualFold(host, "localhost") || host != "" && strings.EqualFold(host, ownName) {
		return true
	}
	ip := net.ParseIP(host)
	local, known := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ip.IsLoopback() || known && local.IP.Equal(ip)
}
