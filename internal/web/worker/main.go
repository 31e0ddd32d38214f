//go:build js && site

// Worker is the board's server as WebAssembly, for the static site. page/js/engine-worker.js
// starts it, and page/js/worker-link.js sends it the requests that would go over HTTP.
package main

import (
	"bytes"
	"context"
	"net/http"
	"syscall/js"

	"conjure/internal/base/host"
	"conjure/internal/web"
	"conjure/movegen"
)

func main() {
	host.Yield, host.File = newBreather().yield, newDownloads().fetch
	api, running := web.API(movegen.Creation()), map[int]context.CancelFunc{}
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		message := args[0].Get("data")
		id := message.Get("id").Int()
		if stop := running[id]; stop != nil { // a second message with the same id cancels the request
			stop()
		} else if message.Get("url").Truthy() {
			ctx, stop := context.WithCancel(context.Background())
			running[id] = stop
			go func() {
				defer delete(running, id)
				defer stop()
				serve(ctx, api, message)
			}()
		}
		return nil
	}))
	js.Global().Call("postMessage", map[string]any{"ready": true})
	select {}
}

func serve(ctx context.Context, api http.Handler, message js.Value) {
	w := &response{id: message.Get("id").Int(), status: http.StatusOK, header: http.Header{}}
	request, err := http.NewRequestWithContext(ctx, message.Get("method").String(), message.Get("url").String(), bytes.NewReader(bytesOf(message.Get("body"))))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
	} else {
		api.ServeHTTP(w, request)
	}
	w.post(true)
}

func bytesOf(buffer js.Value) []byte {
	data := make([]byte, buffer.Get("byteLength").Int())
	js.CopyBytesToGo(data, js.Global().Get("Uint8Array").New(buffer))
	return data
}

// response posts what is written to the page, at each flush and at the end.
type response struct {
	bytes.Buffer
	id, status int
	header     http.Header
}

// Header implements [http.ResponseWriter].
func (w *response) Header() http.Header { return w.header }

// WriteHeader implements [http.ResponseWriter].
func (w *response) WriteHeader(status int) { w.status = status }

// Flush implements [http.Flusher].
func (w *response) Flush() { w.post(false) }

func (w *response) post(last bool) {
	chunk := js.Global().Get("Uint8Array").New(w.Len())
	js.CopyBytesToJS(chunk, w.Next(w.Len()))
	js.Global().Call("postMessage", map[string]any{"id": w.id, "status": w.status, "chunk": chunk, "last": last})
}
