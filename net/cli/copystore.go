package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/mullion/mullion/net/internal/service/store"
	"github.com/mullion/mullion/net/internal/service/store/mongodb"
	"github.com/mullion/mullion/net/internal/service/store/sqlite"
)

type copyStoreCommand struct {
	dataFlags `embed:""`

	Store string `setting:"" required:"" placeholder:"URL" help:"The MongoDB database to fill: mongodb://HOST/DATABASE."`
}

func (copyStoreCommand) Help() string {
	return "The database must be empty, or hold an earlier attempt at the same copy. The SQLite file stays.\n" +
		"No server may be running on either.\n\n" +
		example("mullion copy-store --data data --store mongodb://localhost/mullion")
}

func (c *copyStoreCommand) Run(in *invocation) (err error) {
	// Opening would make an empty one, and a mistyped folder would copy without complaint.
	if _, err := os.Stat(filepath.Join(c.Data, sqlite.FileName)); err != nil {
		return fmt.Errorf("no database to copy: %w", err)
	}
	from, err := sqlite.OpenAlone(in.ctx, c.Data)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, from.Close()) }()
	to, err := mongodb.Open(in.ctx, c.Store)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, to.Close()) }()
	release, err := to.Claim(in.ctx, mongodb.Copying)
	if err != nil {
		return err
	}
	defer release()

	fmt.Fprintln(in.Stderr, "copying, then comparing every record")
	counts, err := store.Copy(in.ctx, to, from)
	if err != nil {
		return err
	}
	return in.report(counts, "copied and verified:\n%s", table([][]any{
		{"accounts", counts.Accounts}, {"tokens", counts.Tokens}, {"bans", counts.Bans}, {"links", counts.Links},
		{"messages", counts.Messages}, {"results", counts.Results}, {"replay parts", counts.ReplayParts},
		{"player records", counts.Players}, {"tallies", counts.Tallies},
	}))
}
