package index_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestAFailingRemoteKeepsItsLastState(t *testing.T) {
	testenv.IsolateGit(t)
	remote, cache := testenv.NewRemote(t, bareSkill("first")), t.TempDir()
	var revoked atomic.Bool
	address := remote.Serve(t, func(r *http.Request) bool {
		_, password, _ := r.BasicAuth()
		return password == "sesame" && !revoked.Load()
	})
	withPassword := strings.Replace(address, "//", "//bot:sesame@", 1)
	options := index.Options{Sources: []string{withPassword}, CacheDir: cache, Refresh: 100 * time.Millisecond}
	w := startFollowing(t, options)
	w.shows("first")
	commit := remote.Push(t, bareSkill("second"))
	w.shows("first second")

	revoked.Store(true)
	w.shows("first second shop!")
	testenv.Must(t, w.Close())
	w = startFollowing(t, options)
	s := w.shows("first second shop!")
	testenv.Equal(t, "commit after a restart", s.Repos[0].Commit, commit)
	testenv.Equal(t, "time of the last good fetch is unknown", s.Repos[0].Refreshed.IsZero(), false)
	_, err := index.Build(t.Context(), options)
	testenv.Contains(t, fmt.Sprint(err), "source "+address+" cannot be fetched")
	testenv.Equal(t, "the password shows", strings.Contains(fmt.Sprint(err, s.Repos, exportOf(s)), "sesame"), false)

	revoked.Store(false)
	w.shows("first second")
	testenv.Must(t, w.Close())
	testenv.Equal(t, "files with the password", len(testenv.FilesHolding(t, cache, "sesame")), 0)
}

func TestASilentHostHoldsUpNothing(t *testing.T) {
	testenv.IsolateGit(t)
	var silent atomic.Bool
	address := testenv.NewRemote(t, bareSkill("remote")).Serve(t, func(r *http.Request) bool {
		if silent.Load() {
			<-r.Context().Done()
		}
		return true
	})
	dir := testenv.Repos(t, bareSkill("local"))[0]
	options := index.Options{Sources: []string{address, dir}, CacheDir: t.TempDir()}
	_, err := index.Build(t.Context(), options)
	testenv.Must(t, err)

	silent.Store(true)
	options.Sources = append(options.Sources, address+"#never-cloned")
	w := startFollowing(t, options)
	w.shows("local remote")
	testenv.Must(t, disk.ExtractTxtar(dir, bareSkill("saved")))
	s := w.shows("local remote saved")
	_, progress, _ := w.State()
	testenv.Equal(t, "pending and ready", [2]bool{s.Repos[2].Pending, progress.Ready}, [2]bool{true, false})
}

func TestRepositoriesWithOneNameStayApart(t *testing.T) {
	testenv.IsolateGit(t)
	folder := filepath.Join(t.TempDir(), "shop")
	testenv.Must(t, disk.ExtractTxtar(folder, testenv.TimeSkill))
	sources := []string{testenv.NewRemote(t, testenv.TimeSkill).Bare, testenv.NewRemote(t, testenv.TimeSkill).Bare, folder}
	s, err := index.Build(t.Context(), index.Options{Sources: sources, CacheDir: t.TempDir()})
	testenv.Must(t, err)
	names, ids := map[string]bool{}, map[string]bool{}
	for _, item := range s.Items {
		names[item.Repo], ids[item.ID] = true, true
	}
	testenv.Equal(t, "names and ids", [2]int{len(names), len(ids)}, [2]int{3, 3})
}
