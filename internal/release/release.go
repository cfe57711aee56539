// Package release names the version of Carom that this source builds. It imports nothing, so that
// any part of the project can read it.
package release

// Version is the semantic version of this release. A test keeps the deployment files equal to it.
const Version = "0.2.0"
