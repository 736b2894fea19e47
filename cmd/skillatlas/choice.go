package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// enumFlag is a flag that takes one of a few words.
type enumFlag struct {
	value   string
	allowed []string
}

// addEnumFlag adds a flag that accepts only the given words. The first word is the default, and may be empty.
func addEnumFlag(cmd *cobra.Command, name, usage string, words ...string) *enumFlag {
	flag := &enumFlag{value: words[0], allowed: slices.DeleteFunc(words, func(word string) bool { return word == "" })}
	cmd.Flags().Var(flag, name, usage)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(flag.allowed, cobra.ShellCompDirectiveNoFileComp)))
	return flag
}

func (c *enumFlag) String() string { return c.value }

func (c *enumFlag) Type() string { return strings.Join(c.allowed, "|") }

func (c *enumFlag) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("it must be one of %s", strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}
