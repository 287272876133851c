package web

import (
	"embed"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
)

// The files of a built client. The page unpacks the first itself, which tells
// it the true size for its loading bar.
const (
	clientFile  = "client.wasm.gz"
	supportFile = "wasm_exec.js"
)

//go:embed page
var page embed.FS

const pagePolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval' blob:; style-src 'self' 'unsafe-inline'; img-src data:; connect-src 'self' ws: wss:; frame-ancestors 'self'"

func checkBuilt(files string) error {
	for _, name := range []string{clientFile, supportFile} {
		if _, err := os.Stat(filepath.Join(files, name)); err != nil {
			return fmt.Errorf("the browser client has not been built: the folder that --web-files names has no %s. "+
				"For Vitrail run `make web`; for another game see docs/browser.md", name)
		}
	}
	return nil
}

func routePage(routes *http.ServeMux, files string) {
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		if err := checkBuilt(files); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		w.Header().Set("Content-Security-Policy", pagePolicy)
		http.ServeFileFS(w, r, page, "page/index.html")
	})
	routes.HandleFunc("GET /loader.js", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, page, "page/loader.js") })
	for _, name := range []string{clientFile, supportFile} {
		routes.HandleFunc("GET /"+name, func(w http.ResponseWriter, r *http.Request) {
			// A browser asks each time whether its copy is still the server's version.
			w.Header().Set("Cache-Control", "no-cache")
			http.ServeFile(w, r, filepath.Join(files, name))
		})
	}
}
