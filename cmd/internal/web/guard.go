//go:build !js

package web

import (
	"crypto/subtle"
	"net"
	"net/http"
	"strings"
)

// policy lets the page load only its own files, and makes the browser refuse to treat any string as markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// guard passes on only what the workbench's own page asks, with the token taken off the path.
// The token is in the path and not in a cookie, which a browser would give to every other port.
func (w *Workbench) guard(next http.Handler) http.Handler {
	next = http.StripPrefix("/"+w.token, next)
	return http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		h := out.Header()
		h.Set("Content-Security-Policy", policy)
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cache-Control", "no-store")
		token, _, slash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch origin := r.Header.Get("Origin"); {
		case !isLoopback(r.Host):
			http.Error(out, "The workbench answers only as 127.0.0.1 or localhost.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(out, "The workbench answers only its own page.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(token), []byte(w.token)) != 1:
			http.Error(out, "Open the whole address that rulec serve printed. It is new on each run.", http.StatusForbidden)
		case !slash:
			http.Redirect(out, r, "/"+w.token+"/", http.StatusFound)
		default:
			r.Body = http.MaxBytesReader(out, r.Body, maxRequestBytes)
			next.ServeHTTP(out, r)
		}
	})
}

// isLoopback tells this machine's own names from a site's name that was pointed at it. Any port
// will do, so that one can be forwarded.
func isLoopback(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return host == "127.0.0.1" || host == "::1" || strings.EqualFold(host, "localhost")
}
