package invitation

import "testing"

func TestEveryFormOfInvitationIsRead(t *testing.T) {
	direct := Link{Address: "192.168.1.20:4242", Code: "K7QF2M"}
	page := Link{Address: "192.168.1.20", Page: "http://192.168.1.20:8080/", Code: "K7QF2M"}
	for text, want := range map[string]Link{
		"192.168.1.20:4242":                                   {Address: "192.168.1.20:4242"},
		"192.168.1.20:4242/":                                  {Address: "192.168.1.20:4242"},
		"192.168.1.20:4242/K7QF2M":                            direct,
		" 192.168.1.20:4242 / K7QF2M/ \r\n":                   direct,
		"“192.168.1.20:4242/K7QF2M”.":                         direct,
		"\ufeff192.168.1.20:4242/K7QF2M\u00a0":                direct,
		"[::1]:4242/k7qf2m":                                   {Address: "[::1]:4242", Code: "k7qf2m"},
		"http://192.168.1.20:8080/?room=K7QF2M":               page,
		"http://192.168.1.20:8080?room=K7QF2M/":               page,
		"<HTTP://192.168.1.20:8080/?ROOM=K7QF2M>":             page,
		"192.168.1.20:8080/?room=K7QF2M":                      page,
		"http://192.168.1.20:8080/?name=A/B&room=K7QF2M%20#x": page,
		"https://example.org/game/?room=K7QF2M":               {Address: "example.org", Page: "https://example.org/game/", Code: "K7QF2M"},
		"http://[::1]:8080/?room=K7QF2M":                      {Address: "::1", Page: "http://[::1]:8080/", Code: "K7QF2M"},
	} {
		if got, err := Parse(text); err != nil || got != want {
			t.Errorf("Parse(%q) = %+v, %v; want %+v", text, got, err, want)
		}
		if got := RoomCode(text); want.Code != "" && got != want.Code {
			t.Errorf("RoomCode(%q) = %q, want %q", text, got, want.Code)
		}
	}
	for _, text := range []string{"K7QF2M", " K7QF2M. ", "?room=K7QF2M", "/K7QF2M/"} {
		if got := RoomCode(text); got != "K7QF2M" {
			t.Errorf("RoomCode(%q) = %q", text, got)
		}
	}
	for _, text := range []string{"ftp://example.org/?room=K7QF2M", "?room=K7QF2M", "http://bad host/"} {
		if got, err := Parse(text); err == nil {
			t.Errorf("Parse(%q) = %+v, want an error", text, got)
		}
	}
}
