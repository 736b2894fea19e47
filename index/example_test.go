package index_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/index/model"
)

// exampleRepo writes a repository with one skill to a temporary folder.
func exampleRepo() string {
	dir, err := os.MkdirTemp("", "example")
	if err == nil {
		err = disk.ExtractTxtar(dir, "-- .claude/skills/clock/SKILL.md --\n---\ndescription: Tells the time.\n---\nRun date.\n")
	}
	if err != nil {
		log.Fatal(err)
	}
	return dir
}

func ExampleBuild() {
	dir := exampleRepo()
	defer func() { _ = os.RemoveAll(dir) }()

	snapshot, err := index.Build(context.Background(), index.Options{Sources: []string{dir}})
	if err != nil {
		log.Fatal(err)
	}
	for _, item := range snapshot.Items {
		fmt.Println(item.Kind, item.Name, item.Status)
	}
	// Output: skill clock active
}

func ExampleStart() {
	dir := exampleRepo()
	defer func() { _ = os.RemoveAll(dir) }()

	// With a model's folder in Model, search also matches by meaning.
	ctx := context.Background()
	live, err := index.Start(ctx, index.Options{Sources: []string{dir}, Model: ""})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = live.Close() }()
	printSkills(ctx, live)
	// Output: clock
}

func printSkills(ctx context.Context, live *index.Live) {
	if err := live.WaitMeaning(ctx); err != nil {
		log.Fatal(err)
	}
	snapshot, err := live.Wait(ctx)
	if err != nil {
		log.Fatal(err)
	}
	for _, item := range snapshot.Items {
		if item.Kind == model.Skill {
			fmt.Println(item.Name)
		}
	}
}
