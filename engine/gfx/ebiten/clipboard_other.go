//go:build !js && !windows && !darwin && !(linux && (amd64 || arm64))

package ebiten

// clipboard copies and pastes within the game alone.
type clipboard struct{ text string }

func (c *clipboard) Clipboard() string        { return c.text }
func (c *clipboard) SetClipboard(text string) { c.text = text }
