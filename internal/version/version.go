// Package version names the build.
package version

// Version is stamped by the linker in a release.
var Version = "0.1.0-dev"
