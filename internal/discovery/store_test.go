package discovery

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// savedLists is a Store for one template.
type savedLists struct {
	data  []byte
	saves int
}

func (s *savedLists) LoadLists(string) []byte { return s.data }

func (s *savedLists) SaveLists(_ string, data []byte) { s.data, s.saves = data, s.saves+1 }

func TestSavedListsStandInForASourceThatFailsFromTheStart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const template = "{name: sd, model: m, each_address: true, file_sd: {files: [a.json]}, allowed_hosts: "
		store := &savedLists{data: []byte("damaged")}
		first := newWorld(t)
		first.Store = store
		first.write("a.json", `[{"targets": ["a.ok", "b.ok", "c.ok/v1?key=secret", "http://u:secret@d.ok"]}]`)
		first.resolve(nil, "10.0.0.1")
		first.follow(template + "'*.ok'}")
		first.after(5 * time.Minute)
		first.Set(t.Context(), nil)
		assert.Equal(t, 1, store.saves, "only a change is saved")
		assert.NotContains(t, string(store.data), "secret")

		require.NoError(t, os.Remove(filepath.Join(first.dir, "a.json")))
		second := newWorld(t)
		second.Store, second.dir = store, first.dir
		second.resolve(errors.New("down"))
		second.follow(template + "[a.ok, c.ok]}")
		names, status := second.after(0)
		assert.Equal(t, []string{"sd/a.ok@10.0.0.1"}, names, "today's allowed_hosts applies")
		assert.EqualValues(t, 1, status.Failures)
	})
}
