// Package checks holds the tests of the project as a whole: its recorded API,
// what its packages pull in, its manual, and installing it as a stranger would.
package checks
