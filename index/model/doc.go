// Package model holds the plain data of a skillatlas snapshot: items, the
// edges and overlaps between them, and findings about them.
//
// It also holds the answers to the questions of package index. That set is
// closed: a new question keeps its result types in its own package.
//
// Values reached through a snapshot are shared and must not be changed. All
// text has had its secrets masked, and is otherwise untrusted.
package model
