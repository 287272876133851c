package view

import (
	"regexp"
	"strings"
)

var (
	hintSentence = regexp.MustCompile(`\S.*?([.!?]+(\s|$)|$)`)
	hintAction   = regexp.MustCompile(`\{\w+\}`)
)

// wordHint puts the player's keys in place of the actions in a hint's braces. A sentence that would be false, because
// its action has no key or autofire reverses it, gives way to one that says so.
func (s *shared) wordHint(text string) string {
	sentences := hintSentence.FindAllString(text, -1)
	for i, sentence := range sentences {
		sentences[i] = s.wordSentence(strings.TrimSpace(sentence))
	}
	return strings.Join(sentences, " ")
}

func (s *shared) wordSentence(sentence string) string {
	for _, word := range hintAction.FindAllString(sentence, -1) {
		keys, unbound := s.keysFor(word)
		switch autofire := word == "{fire}" && s.options.Value.Autofire; {
		case autofire && unbound != "":
			return "Autofire is on."
		case autofire:
			return "Autofire is on: hold [" + keys + "] to stop it."
		case unbound != "" && s.client.UI.UsingPad():
			return unbound + " has no button: choose one in Settings."
		case unbound != "":
			return unbound + " has no key: choose one in Settings."
		}
		sentence = strings.Replace(sentence, word, "["+keys+"]", 1)
	}
	return sentence
}

// keysFor returns what the player presses for a word in braces, or else the name of an action that it needs and that
// nothing is bound to.
func (s *shared) keysFor(word string) (keys, unbound string) {
	if word == "{move}" {
		return s.movementKeys()
	}
	action := map[string]string{"{fire}": "Fire", "{steady}": "Steady", "{weapon}": "Next weapon", "{prism}": "Prism", "{flare}": "Flare"}[word]
	keys = s.client.Label(action)
	if keys == "" {
		return "", action
	}
	return keys, ""
}

func (s *shared) movementKeys() (keys, unbound string) {
	if s.client.UI.UsingPad() || s.client.UI.UsingTouch() {
		return "Left stick", ""
	}
	var firsts, seconds []string
	for _, way := range [...]string{"Up", "Left", "Down", "Right"} {
		labels := s.client.Labels(way)
		if len(labels) == 0 {
			return "", way
		}
		firsts, seconds = append(firsts, labels[0]), append(seconds, labels[1:]...)
	}
	if len(seconds) > 0 {
		firsts = append(append(firsts, "or"), seconds...)
	}
	return strings.Join(firsts, " "), ""
}
