package account_test

import (
	"bytes"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/refusal"
	"github.com/mullion/mullion/net/internal/service/store"
	st "github.com/mullion/mullion/net/internal/testkit/servicetest"
)

func TestLoginByNameOrEmail(t *testing.T) {
	f, ctx := st.New(t), t.Context()
	ada := st.Got(f.Accounts.Register(ctx, "Ada", " Ada@Example.org ", "cafe\u0301 noir", false)).Value(t)
	for _, who := range []string{"Ada", " ADA ", "ada@example.ORG"} {
		st.Equal(t, st.Got(f.Accounts.Login(ctx, who, "café noir", false)).Value(t).Player, ada.Player)
	}
	for _, wrong := range [][2]string{{"Ada", "Café noir"}, {"Ada", ""}, {"Ada", strings.Repeat("x", 1<<20)}, {"Eve", "café noir"}, {"eve@example.org", ""}} {
		st.Got(f.Accounts.Login(ctx, wrong[0], wrong[1], false)).Refused(t, refusal.Credentials, "Wrong name, email or password")
	}
	st.Got(f.Accounts.Register(ctx, "Eve", "ADA@example.org", st.Password, false)).Refused(t, refusal.Taken, "email")
	for _, email := range []string{"eve", "eve@", "Eve <eve@example.org>", "e\u202Ee@example.org", strings.Repeat("e", 250) + "@b.org"} {
		st.Got(f.Accounts.Register(ctx, "Eve", email, st.Password, false)).Refused(t, refusal.Invalid, "email address")
	}
	for _, password := range []string{"1234567", strings.Repeat("é", 129)} {
		st.Got(f.Accounts.Register(ctx, "Eve", "", password, false)).Refused(t, refusal.Invalid, "8 to 128")
	}
	st.Got(f.Accounts.Register(ctx, "Eve", "", strings.Repeat("é", 128), false)).Value(t)
}

func TestTokensExpireRenewAndAreRevoked(t *testing.T) {
	f, ctx := st.New(t), t.Context()
	brief := f.Register(t, "Ada")
	kept := st.Got(f.Accounts.Login(ctx, "Ada", st.Password, true)).Value(t)
	st.Equal(t, st.Got(f.Accounts.Resume(ctx, brief.Token)).Value(t), brief)
	st.Got(f.Accounts.Resume(ctx, "")).Refused(t, refusal.Expired, "Log in again")

	f.Pass(account.TokenLifetime)
	st.Got(f.Accounts.Resume(ctx, brief.Token)).Refused(t, refusal.Expired, "")
	for range 3 {
		f.Pass(account.RememberedTokenLifetime * 2 / 3)
		st.Equal(t, st.Got(f.Accounts.Resume(ctx, kept.Token)).Value(t).Expires, f.Time.Add(account.RememberedTokenLifetime))
	}

	other := st.Got(f.Accounts.Login(ctx, "Ada", st.Password, false)).Value(t)
	st.OK(t, f.Accounts.Logout(ctx, kept.Token))
	st.Got(f.Accounts.Resume(ctx, kept.Token)).Refused(t, refusal.Expired, "")
	st.Got(f.Accounts.Resume(ctx, other.Token)).Value(t)

	stored := 0
	st.OK(t, f.Store.Export(ctx, func(r store.Record) error {
		if r.Token != nil {
			stored++
		}
		return nil
	}))
	st.Equal(t, stored, 1)
}

func TestChangingThePasswordEndsOtherSessions(t *testing.T) {
	f, ctx := st.New(t), t.Context()
	old := f.Register(t, "Ada")
	st.Got(f.Accounts.ChangePassword(ctx, old.Player, "a guess!", "new password", false)).Refused(t, refusal.Credentials, "current password")
	st.Got(f.Accounts.ChangePassword(ctx, old.Player, st.Password, "short", false)).Refused(t, refusal.Invalid, "8 to 128")
	st.Got(f.Accounts.Resume(ctx, old.Token)).Value(t)

	fresh := st.Got(f.Accounts.ChangePassword(ctx, old.Player, st.Password, "new password", false)).Value(t)
	st.Got(f.Accounts.Resume(ctx, old.Token)).Refused(t, refusal.Expired, "")
	st.Got(f.Accounts.Resume(ctx, fresh.Token)).Value(t)
	st.Got(f.Accounts.Login(ctx, "Ada", st.Password, false)).Refused(t, refusal.Credentials, "")
	st.Got(f.Accounts.Login(ctx, "Ada", "new password", false)).Value(t)
}

func TestDeletingFreesTheName(t *testing.T) {
	f, ctx := st.New(t), t.Context()
	ada := f.Register(t, "Ada")
	st.Refused(t, f.Accounts.Delete(ctx, ada.Player, "a guess!"), refusal.Credentials, "")
	st.OK(t, f.Accounts.Delete(ctx, ada.Player, st.Password))
	f.Register(t, "Ada")
	st.Got(f.Accounts.Resume(ctx, ada.Token)).Refused(t, refusal.Expired, "")
	st.Refused(t, f.Accounts.Delete(ctx, ada.Player, st.Password), refusal.Expired, "")
}

func TestGuestKeepsTheirIdUntilTheNameIsRegistered(t *testing.T) {
	f, ctx := st.New(t), t.Context()
	guest := st.Got(f.Accounts.Guest(ctx, "Wanderer")).Value(t)
	st.Equal(t, st.Got(f.Accounts.Resume(ctx, guest.Token)).Value(t).Player, account.Player{ID: guest.ID, Name: "Wanderer", Guest: true})
	st.Refused(t, f.Accounts.Delete(ctx, guest.Player, ""), refusal.Forbidden, "guest")
	f.Register(t, "wanderer")
	st.Got(f.Accounts.Resume(ctx, guest.Token)).Refused(t, refusal.Taken, "")
}

func TestBans(t *testing.T) {
	f, ctx := st.New(t), t.Context()
	eve := f.Register(t, "Eve")
	guest := st.Got(f.Accounts.Guest(ctx, "Mallory")).Value(t)
	ban := st.Got(f.Accounts.Ban(ctx, "EVE", "spam\x1b", time.Hour)).Value(t)
	st.Got(f.Accounts.Ban(ctx, "mallory", "", 0)).Value(t)
	covers := func(name string) bool {
		return slices.Contains(account.Subjects(st.Got(account.ParseName(name)).Value(t), netip.Addr{}), ban.Subject)
	}
	st.Equal(t, []bool{covers("Eve"), covers("Ada")}, []bool{true, false})
	st.Got(f.Accounts.Login(ctx, "Eve", st.Password, false)).Refused(t, refusal.Banned, "until 1 April 2026, 13:00 UTC: spam�")
	st.Got(f.Accounts.Login(ctx, "Eve", "a guess!", false)).Refused(t, refusal.Credentials, "")
	st.Got(f.Accounts.Resume(ctx, eve.Token)).Refused(t, refusal.Banned, "")
	st.Got(f.Accounts.Resume(ctx, guest.Token)).Refused(t, refusal.Banned, "")
	st.Got(f.Accounts.Register(ctx, "Mallory", "", st.Password, false)).Refused(t, refusal.Banned, "")

	f.Pass(time.Hour)
	st.Got(f.Accounts.Resume(ctx, eve.Token)).Value(t)
	st.Equal(t, len(st.Got(f.Accounts.Bans(ctx)).Value(t)), 1)
	st.OK(t, f.Accounts.Unban(ctx, "Mallory"))
	st.Refused(t, f.Accounts.Unban(ctx, "Mallory"), refusal.NotFound, "Mallory is not banned")
	st.Got(f.Accounts.Guest(ctx, "Mallory")).Value(t)

	st.Got(f.Accounts.Ban(ctx, "192.0.2.1", "", 0)).Value(t)
	st.Got(f.Accounts.Ban(ctx, "2001:db8::1", "", 0)).Value(t)
	for address, banned := range map[string]bool{
		"192.0.2.1": true, "::ffff:192.0.2.1": true, "192.0.2.2": false, "2001:db8::abcd": true, "2001:db8:0:1::1": false,
	} {
		st.Equal(t, refusal.Is(f.Accounts.CheckAddress(ctx, netip.MustParseAddr(address)), refusal.Banned), banned)
	}
}

func TestSecretsAreNeitherStoredNorLogged(t *testing.T) {
	f, ctx := st.New(t), t.Context()
	var written bytes.Buffer
	config := f.Config()
	config.Cost, config.Logger = account.Cost{}, slog.New(slog.NewTextHandler(&written, &slog.HandlerOptions{Level: slog.LevelDebug}))
	login := st.Got(account.New(config).Register(ctx, "Ada", "", st.Password, true)).Value(t)
	for _, file := range st.Got(os.ReadDir(f.Folder)).Value(t) {
		written.Write(st.Got(os.ReadFile(filepath.Join(f.Folder, file.Name()))).Value(t))
	}
	for text, there := range map[string]bool{"$argon2id$v=19$m=19456,t=2,p=1$": true, "account registered": true, st.Password: false, login.Token: false} {
		if strings.Contains(written.String(), text) != there {
			t.Errorf("%q written: %v", text, !there)
		}
	}
	// A server that hashes at another cost still knows the password.
	st.Got(f.Accounts.Login(ctx, "Ada", st.Password, false)).Value(t)
}

func TestFailedWriteIsNotARefusalOrASession(t *testing.T) {
	f := st.New(t)
	st.OK(t, f.Store.Close())
	login, err := f.Accounts.Register(t.Context(), "Ada", "", st.Password, false)
	st.Equal(t, login, account.Login{})
	st.Refused(t, refusal.From(err), refusal.Unavailable, "Try again")
}
