// Package model holds the plain data of a skillatlas snapshot: items, the
// edges and overlaps between them, and findings about them.
//
// The result of a job, such as a review or a plan, belongs to that job's package.
//
// Values reached through a snapshot are shared and must not be changed. All
// text has had its secrets masked, and is otherwise untrusted.
package model
