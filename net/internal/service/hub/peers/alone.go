package peers

import "github.com/mullion/mullion/net/internal/service/hub/account"

// Alone returns the network of a server that has no peers.
func Alone() Network { return alone{} }

type alone struct{}

func (alone) Listen(Listener)                         {}
func (alone) Outage() error                           { return nil }
func (alone) SetNode(Node)                            {}
func (alone) Nodes() []Node                           { return nil }
func (alone) SetRoom(Room)                            {}
func (alone) RemoveRoom(string)                       {}
func (alone) Rooms(string) []Room                     { return nil }
func (alone) FindRoom(string) (Room, bool)            { return Room{}, false }
func (alone) SetParty(Party)                          {}
func (alone) RemoveParty(string)                      {}
func (alone) Parties(string) []Party                  { return nil }
func (alone) Arrive(Presence)                         {}
func (alone) SetPresence(Presence)                    {}
func (alone) Leave(account.ID)                        {}
func (alone) Presence(account.ID) (Presence, bool)    { return Presence{}, false }
func (alone) FindGuest(account.Name) (Presence, bool) { return Presence{}, false }
func (alone) Send(account.ID, []byte)                 {}
func (alone) Broadcast([]byte)                        {}
