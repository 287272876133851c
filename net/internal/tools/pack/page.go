package pack

import (
	"bytes"
	"context"
	"errors"
	"path/filepath"

	"github.com/klauspost/compress/gzip"

	door "github.com/mullion/mullion/net/internal/service/web"
)

// webFiles returns the browser client with its page. It builds them once.
func (p *packer) webFiles(ctx context.Context) ([]file, error) {
	if p.web != nil {
		return p.web, nil
	}
	built, err := p.build(ctx, web, p.programs[0], true, false)
	if err != nil {
		return nil, err
	}
	client, err := compress(ctx, built)
	if err != nil {
		return nil, err
	}
	goRoot, err := p.goRoot(ctx)
	if err != nil {
		return nil, err
	}
	files, err := p.licences(ctx, web, p.programs[:1], false)
	if err != nil {
		return nil, err
	}
	for name, data := range door.StaticPage(p.Title, p.icon.png(64)) {
		files = append(files, file{name: name, data: data})
	}
	p.web = append(files, file{name: door.ClientFile, data: client}, file{name: door.SupportFile, source: filepath.Join(goRoot, "lib", "wasm", door.SupportFile)})
	return p.web, nil
}

// compress spares no time, since every player downloads the result.
func compress(ctx context.Context, f file) ([]byte, error) {
	plain, err := f.read(ctx)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is a valid one
	_, err = w.Write(plain)
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}
