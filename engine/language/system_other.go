//go:build !js && !windows && !darwin

package language

// platformLanguages has nothing to add to the environment.
func platformLanguages() []string { return nil }
