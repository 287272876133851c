package account_test

import (
	"strings"
	"testing"
	"unicode"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/refusal"
	st "github.com/mullion/mullion/net/internal/testkit/servicetest"
)

func TestNamesThatReadAlikeAreOneName(t *testing.T) {
	f := st.New(t)
	for first, others := range map[string][]string{
		"Paul":     {"paul", "PAUL", "PauI", "Pau1", "Раul", "Ｐａｕｌ", "𝐏𝐚𝐮𝐥", " Paul\r\n"},
		"Zoë":      {"Zoe\u0308", "ZOË", "Zоё", "Zoë\u0308"},
		"BOB":      {"ВОВ", "ΒΟΒ", "B0B", "bob"},
		"Straße":   {"STRASSE"},
		"Οδυσσέας": {"ΟΔΥΣΣΈΑΣ", "οδυσσέασ"},
		"modern":   {"rnodern", "modem"},
		"İpek":     {"ipek", "ıpek", "IPEK"},
		"Ann Lee":  {"Ann   Lee", "Ann\u00A0Lee", "Ann\u3000Lee"},
		"タロー":      {"ﾀﾛｰ", "夕口ー"},
		"한국어":      {"\u1112\u1161\u11AB국어"},
		"علیرضا":   {"علی\u200Cرضا", "عليرضا"},
	} {
		f.Register(t, first)
		for _, other := range others {
			_, registerErr := f.Accounts.Register(t.Context(), other, "", st.Password, false)
			_, guestErr := f.Accounts.Guest(t.Context(), other)
			if !refusal.Is(registerErr, refusal.Taken) || !refusal.Is(guestErr, refusal.Taken) {
				t.Errorf("%+q beside %q: %v, %v", other, first, registerErr, guestErr)
			}
		}
	}
}

func TestNamesThatReadDifferentlyAreFree(t *testing.T) {
	f := st.New(t)
	for _, name := range []string{
		"ian", "lan", "Rene", "René", "Иван", "Ivan", "山田太郎", "山田次郎", "मीरा", "मारा", "สมชาย", "דוד",
		"O'Neil", `"quoted"`, "<b>bold</b>", "007", strings.Repeat("名", 20),
	} {
		st.Equal(t, f.Register(t, name).Name, name)
		st.Equal(t, st.Got(f.Accounts.Login(t.Context(), name, st.Password, false)).Value(t).Name, name)
	}
}

func TestNamesAreTakenAsTheirKeyboardsTypeThem(t *testing.T) {
	for _, name := range []string{
		"翔", "太郎", "ゆい", "佐々木", "ジョン・スミス", "민수", "مي", "مُحَمَد", "عبد الله", "علی\u200Cرضا", "سارة٢٠",
		"ओम", "लक्ष्मी", "श्रीकृष्ण", "लक्\u200Dष्मी", "लक्\u200Cष्मी", "ශ්\u200Dරී",
	} {
		st.Equal(t, st.Got(account.ParseName(name)).Value(t).Display, name)
	}
	for typed, want := range map[string]string{"محمـــد": "محمد", "\u200Fسارة\u200F": "سارة", "葛\U000E0100城": "葛城", "か\u3099く": "がく"} {
		st.Equal(t, st.Got(account.ParseName(typed)).Value(t).Display, want)
	}
	for short, words := range map[string]string{"あ": "2 to 20", "م": "2 to 20", "aあ": "3 to 20", "яя": "3 to 20", "太1": "3 to 20"} {
		st.Got(account.ParseName(short)).Refused(t, refusal.Invalid, words)
	}
}

func TestBadNamesSayWhy(t *testing.T) {
	for name, words := range map[string]string{
		"": "3 to 20", "  ab ": "3 to 20", strings.Repeat("a", 21): "3 to 20", strings.Repeat("a", 1<<20): "3 to 20",
		"\x1b[31mred": "control", "a\x00bc": "control", "two\nlines": "control", "ab\xffc": "control",
		"Pa\u200Bul": "invisible", "Pa\u200Dul": "invisible", "\u202Eluap": "invisible", "Paul\u2800": "invisible", "\u3164\u3164\u3164": "invisible",
		"a@b.c": "email", "a＠b.c": "email", "---": "a letter", "10.0.0.1": "network address",
	} {
		st.Got(account.ParseName(name)).Refused(t, refusal.Invalid, words)
	}
}

// The forms are stored. If an upgraded dependency changes one, accounts need a migration.
func TestStoredFormsDoNotDrift(t *testing.T) {
	st.Equal(t, st.Got(account.ParseName("Imre Ø1 Жук ß力")).Value(t),
		account.Name{Display: "Imre Ø1 Жук ß力", Key: "irnre o\u0338l жyĸ ss力", Shape: "lrnre o\u0338l жyĸ ss力"})
}

func FuzzParseName(f *testing.F) {
	f.Add("Zoe\u0308 İ ｱ")
	f.Add("علی\u200Cرضا")
	f.Fuzz(func(t *testing.T, typed string) {
		name, err := account.ParseName(typed)
		if err != nil {
			return
		}
		if again, err := account.ParseName(name.Display); err != nil || again != name {
			t.Fatalf("%+q is shown as %+q, which parses as %+q, %v", typed, name.Display, again, err)
		}
		if name.Key == "" || name.Shape == "" || strings.ContainsFunc(name.Display, unicode.IsControl) {
			t.Fatalf("%+q became %+q", typed, name)
		}
	})
}
