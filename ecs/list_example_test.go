package ecs_test

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/mullion/mullion/ecs"
)

func ExampleList() {
	type Card struct{ Rank, Suit uint8 }
	type Hand struct{ Cards ecs.List[Card, [3]Card] }

	var hand Hand
	hand.Cards.Append(Card{9, 0}, Card{2, 1}, Card{5, 3})
	fmt.Println("room for a fourth:", hand.Cards.Append(Card{7, 2}))

	slices.SortFunc(hand.Cards.Items(), func(a, b Card) int { return int(a.Rank) - int(b.Rank) })
	before := hand // a copy
	played := hand.Cards.Remove(0)
	fmt.Println(played, hand.Cards, before.Cards)
	// Output:
	// room for a fourth: false
	// {2 1} [{5 3} {9 0}] [{2 1} {5 3} {9 0}]
}

func ExampleText() {
	var name ecs.Text[[8]byte]
	fmt.Println(name.Set("Zoë"), name, name.Len())
	fmt.Println(name.Set("Bérénice"), name)
	// Output:
	// true Zoë 4
	// false Béréni
}

func ExampleList_json() {
	type Name = ecs.Text[[16]byte]
	var saved struct{ Unlocks ecs.List[Name, [4]Name] }

	if err := json.Unmarshal([]byte(`{"Unlocks": ["lantern", "rope"]}`), &saved); err != nil {
		fmt.Println(err)
	}
	saved.Unlocks.Pop()
	data, _ := json.Marshal(saved)
	fmt.Println(string(data))
	// Output: {"Unlocks":["lantern"]}
}
