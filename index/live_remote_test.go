package index

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/skillatlas/skillatlas/fixture"
	"github.com/skillatlas/skillatlas/index/internal/git/gittest"
)

func TestAFailingRemoteKeepsItsLastState(t *testing.T) {
	gittest.Isolate(t)
	remote, cache := gittest.NewRemote(t, bareSkill("first")), t.TempDir()
	var revoked atomic.Bool
	address := remote.Serve(t, func(r *http.Request) bool {
		_, password, _ := r.BasicAuth()
		return password == "sesame" && !revoked.Load()
	})
	withPassword := strings.Replace(address, "//", "//bot:sesame@", 1)
	options := Options{Sources: []string{withPassword}, CacheDir: cache, Refresh: 100 * time.Millisecond}
	w := startFollowing(t, options)
	w.shows("first")
	commit := remote.Push(t, bareSkill("second"))
	w.shows("first second")

	revoked.Store(true)
	w.shows("first second shop!")
	must(t, w.Close())
	w = startFollowing(t, options)
	s := w.shows("first second shop!")
	equal(t, "commit after a restart", s.Repos[0].Commit, commit)
	equal(t, "time of the last good fetch is unknown", s.Repos[0].Refreshed.IsZero(), false)
	_, err := Build(t.Context(), options)
	contains(t, fmt.Sprint(err), "source "+address+" cannot be fetched")
	equal(t, "the password shows", strings.Contains(fmt.Sprint(err, s.Repos, exportOf(s)), "sesame"), false)

	revoked.Store(false)
	w.shows("first second")
	must(t, w.Close())
	equal(t, "files with the password", len(gittest.Holding(t, cache, "sesame")), 0)
}

func TestASilentHostHoldsUpNothing(t *testing.T) {
	gittest.Isolate(t)
	var silent atomic.Bool
	address := gittest.NewRemote(t, bareSkill("remote")).Serve(t, func(r *http.Request) bool {
		if silent.Load() {
			<-r.Context().Done()
		}
		return true
	})
	dir := layOut(t, bareSkill("local"))[0]
	options := Options{Sources: []string{address, dir}, CacheDir: t.TempDir()}
	_, err := Build(t.Context(), options)
	must(t, err)

	silent.Store(true)
	options.Sources = append(options.Sources, address+"#never-cloned")
	w := startFollowing(t, options)
	w.shows("local remote")
	must(t, fixture.Extract(dir, bareSkill("saved")))
	s := w.shows("local remote saved")
	_, progress, _ := w.State()
	equal(t, "pending and ready", [2]bool{s.Repos[2].Pending, progress.Ready}, [2]bool{true, false})
}

func TestRepositoriesWithOneNameStayApart(t *testing.T) {
	gittest.Isolate(t)
	folder := filepath.Join(t.TempDir(), "shop")
	must(t, fixture.Extract(folder, timeSkill))
	sources := []string{gittest.NewRemote(t, timeSkill).Bare, gittest.NewRemote(t, timeSkill).Bare, folder}
	s, err := Build(t.Context(), Options{Sources: sources, CacheDir: t.TempDir()})
	must(t, err)
	names, ids := map[string]bool{}, map[string]bool{}
	for _, item := range s.Items {
		names[item.Repo], ids[item.ID] = true, true
	}
	equal(t, "names and ids", [2]int{len(names), len(ids)}, [2]int{3, 3})
}
