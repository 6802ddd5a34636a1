// Package compat checks that what a release offered to programs is still there.
// The fixtures in testdata describe the release, so no git history is needed.
// After a release, write them anew from its tree:
//
//	go test ./compat -released DIR
package compat
