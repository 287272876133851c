// Package rules plays Vitrail, one tick at a time.
//
// # Writing a system
//
// A system is a struct that holds its own queries, a constructor that makes
// them, and an Update method. Read prismFade in prism.go first, then add yours
// to addSystems in setup.go.
//
// Systems do not call each other, and keep nothing from one tick to the next.
// What lasts is in a component or a registered resource (see package state).
// What a later system needs in the same tick is an event (see events.go). Work
// that several systems do, such as hurting a Swift, is a small tool like
// swiftDamage, of which each makes its own.
//
// # The systems, in order
//
// The stage moves on:
//
//	seats           give a Swift to each taken seat
//	regroup         go back to the checkpoint after a lost life
//	referee         decide that a life or the match is over
//	clock           advance the stage's clock, and pass checkpoints
//	combo           let the combo fade
//	hints           choose the prompt on show
//	waves           spawn the enemies that are due, and call the boss
//	boss arrival    start the fight that was called
//	hazard arrival  spawn the hazards that are due
//	hazards         turn hazards, and switch them on and off
//
// Everything decides what to do:
//
//	flight          turn each stick into a velocity
//	terrain hits    hurt the Swifts that scrape the terrain
//	weapon choice   switch weapons
//	actions         shoot, and plant prisms
//	flare trigger   spend a full flare
//	boss phases     change phase, and clear the field between phases
//	boss death      break a beaten boss apart
//	boss moves      run the boss's script
//	steering        steer the other enemies
//	guns            wind up and fire the enemies' attacks
//	missiles        choose the missiles' targets
//
// Everything moves:
//
//	routes          follow paths (package motion)
//	homing          turn missiles (package motion)
//	gravity         pull lobbed shots down (package motion)
//	motion          add velocities to positions (package motion)
//	drift           carry shots on wind and currents
//	cover           stop shots at terrain and tracery
//
// The players' light acts:
//
//	prism split     split the bolts that pass through a prism
//	prism fade      end old prisms
//	threads         tie and snap threads, and relight fallen Swifts
//	sweep           remove the shots that touch a thread
//	flare burst     turn shots into points, and crack armour
//	light           veil the enemies that are in the dark
//
// Things meet:
//
//	collision       report the boxes that touch (package collision)
//	strikes         damage the enemies that bolts hit
//	kills           remove dead enemies, and drop their gifts
//	contact hits    hurt the Swifts that shots or enemies hit
//	hazard hits     hurt the Swifts that hazards cover
//	panes           collect pick-ups
//
// The tick ends:
//
//	cull enemies    remove enemies that left the field (package motion)
//	cull shots      remove shots, bolts and panes that did (package motion)
//	storm           refill the field with shots, in a storm only
//	tally           add this tick's points and kills to the outcome
//	achievements    award them, in a match that counts only
//
// # Lag
//
// Online, each player sees teammates' last fifth of a second only as a guess.
// So that a wrong guess does not cost a hit, nothing that protects a Swift
// depends on such recent input: attacks and the flare take longer than that to
// arrive, a shot is not used up by the Swift that it hits, threads go by where
// the far end was, and random numbers come from the seed and the tick, never
// from a stream that play advances.
//
// # Changing the rules
//
// A world's hash covers every registered component and resource, and the order
// in which entities are spawned and despawned. To change any of these is to make
// a new version of the rules. Events and unregistered resources are neither
// hashed nor sent.
package rules
