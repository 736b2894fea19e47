//go:build darwin || freebsd || netbsd

package source

import "syscall"

func inodeChangeTime(stat *syscall.Stat_t) int64 { return stat.Ctimespec.Nano() }
