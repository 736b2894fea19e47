// Package fit measures search, drafts, "who responds" and overlap on
// labelled pools, and fits the values of package tuning. It is all tests; see
// docs/evaluation.md.
package fit
