package trust

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/BurntSushi/toml"
)

// signed is pinned for a server that a certificate authority vouched for, so
// that a self-made certificate cannot take its place later.
const signed = "authority"

const pinFileVersion = 1

// Pins remembers what each server, by "host:port", first showed.
type Pins interface {
	// Pin returns "" for a server not seen before.
	Pin(address string) (string, error)
	SetPin(address, pin string) error
}

// Error is why a certificate was not accepted, and how to proceed.
type Error struct{ text string }

func (e *Error) Error() string { return e.text }

// ClientConfig accepts a certificate for address that one of roots (nil: the
// system's) signed, or else the one that pins holds, or else the first it sees.
func ClientConfig(address string, pins Pins, roots *x509.CertPool) *tls.Config {
	host, _, _ := net.SplitHostPort(address)
	return &tls.Config{
		MinVersion:         tls.VersionTLS13,
		ServerName:         host,
		InsecureSkipVerify: true, //nolint:gosec // VerifyConnection decides instead.
		VerifyConnection: func(state tls.ConnectionState) error {
			if err := check(strings.ToLower(address), host, state.PeerCertificates, roots, pins); err != nil {
				return &Error{err.Error()}
			}
			return nil
		},
	}
}

// pinOf returns [signed] if an authority vouches for the chain, and else its fingerprint.
func pinOf(host string, chain []*x509.Certificate, roots *x509.CertPool) string {
	// Checking the name first spares a self-made certificate the loading of the system's roots.
	if chain[0].VerifyHostname(host) == nil {
		options := x509.VerifyOptions{Roots: roots, Intermediates: x509.NewCertPool()}
		for _, certificate := range chain[1:] {
			options.Intermediates.AddCert(certificate)
		}
		if _, err := chain[0].Verify(options); err == nil {
			return signed
		}
	}
	return Fingerprint(chain[0])
}

func check(address, host string, chain []*x509.Certificate, roots *x509.CertPool, pins Pins) error {
	offered := pinOf(host, chain, roots)
	pinned, err := pins.Pin(address)
	switch {
	case err != nil || pinned == offered:
		return err
	case pinned == "" || offered == signed:
		return pins.SetPin(address, offered)
	}
	// This offers no way round the pin, as an impostor can show an old certificate too.
	if err := checkDates(chain, time.Now()); err != nil && chain[0].VerifyHostname(host) == nil {
		return fmt.Errorf("the certificate of %s %w; if this computer's clock is right, the server's owner must renew it", address, err)
	}
	if folder, ok := pins.(Folder); ok {
		return fmt.Errorf("the certificate of %s has changed, so someone may be posing as it; if its owner confirms the fingerprint %s, delete %s and connect again",
			address, offered, folder.file(address))
	}
	return fmt.Errorf("the certificate of %s has changed, so someone may be posing as it; if its owner confirms the fingerprint %s, forget its pinned certificate and connect again",
		address, offered)
}

// Folder keeps [Pins] in a folder, a file for each server, so that two
// programs never overwrite each other's.
type Folder string

// UserFolder is the player's own [Folder].
func UserFolder() (Folder, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("nowhere to keep the server's certificate: %w", err)
	}
	return Folder(filepath.Join(dir, "mullion", "pins")), nil
}

type pinFile struct {
	Version int    `toml:"version"`
	Pin     string `toml:"pin"`
}

func (f Folder) file(address string) string {
	return filepath.Join(string(f), strings.ReplaceAll(url.QueryEscape(address), "%3A", "_")+".toml")
}

// Pin implements [Pins].
func (f Folder) Pin(address string) (string, error) {
	var stored pinFile
	_, err := toml.DecodeFile(f.file(address), &stored)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case err == nil && stored.Version > pinFileVersion:
		err = fmt.Errorf("a newer program wrote it (version %d)", stored.Version)
	case err == nil && stored.Pin == "":
		err = errors.New("it holds no pin")
	}
	if err != nil {
		return "", fmt.Errorf("cannot read the pinned certificate %s; delete it to trust the server afresh: %w", f.file(address), err)
	}
	return stored.Pin, nil
}

// SetPin implements [Pins].
func (f Folder) SetPin(address, pin string) error {
	content, err := toml.Marshal(pinFile{pinFileVersion, pin})
	if err == nil {
		err = WritePrivate(f.file(address), content)
	}
	if err != nil {
		return fmt.Errorf("cannot pin the server's certificate: %w", err)
	}
	return nil
}
