//go:build !linux

package main

// preferHugePages does nothing, since only Linux takes such a request.
func preferHugePages() {}
