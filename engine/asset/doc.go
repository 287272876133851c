// Package asset loads a game's pictures from any [io/fs.FS].
package asset
