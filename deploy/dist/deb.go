package main

import (
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/goreleaser/nfpm/v2"
	"github.com/goreleaser/nfpm/v2/deb"
	"github.com/goreleaser/nfpm/v2/files"
)

const (
	description = "Synthetic streaming probes for LLM endpoints, exported to Prometheus and OTLP"
	docDir      = "/usr/share/doc/llmcanary/"
)

func writeDeb(out *output, r release, b build) error {
	// Modes are explicit, or they would follow the umask of whoever cloned the repository.
	content := func(source, destination, kind string, mode fs.FileMode) *files.Content {
		return &files.Content{Source: source, Destination: destination, Type: kind, FileInfo: &files.ContentFileInfo{Mode: mode}}
	}
	info := nfpm.WithDefaults(&nfpm.Info{
		Name:            "llmcanary",
		Version:         r.version,
		Arch:            b.arch,
		Section:         "net",
		Priority:        "optional",
		Maintainer:      "The llmcanary authors",
		Description:     description,
		MTime:           r.date,
		DisableGlobbing: true,
		Overridables: nfpm.Overridables{
			Depends: []string{"ca-certificates"},
			Contents: files.Contents{
				content(b.binary, "/usr/bin/llmcanary", files.TypeFile, 0o755),
				content("deploy/debian/llmcanary.service", "/usr/lib/systemd/system/llmcanary.service", files.TypeFile, 0o644),
				content("deploy/debian/config.yaml", "/etc/llmcanary/config.yaml", files.TypeConfigNoReplace, 0o644),
				content("deploy/debian/default", "/etc/default/llmcanary", files.TypeConfigNoReplace, 0o600),
				content("LICENSE", docDir+"copyright", files.TypeFile, 0o644),
				content(b.notices, docDir+"THIRD_PARTY_LICENSES", files.TypeFile, 0o644),
			},
			Scripts: nfpm.Scripts{
				PostInstall: "deploy/debian/postinst",
				PreRemove:   "deploy/debian/prerm",
				PostRemove:  "deploy/debian/postrm",
			},
		},
	})
	// The symbolic links put each file where the manual's links expect it.
	link := func(source, installed string) *files.Content {
		return &files.Content{Source: installed, Destination: docDir + source, Type: files.TypeSymlink}
	}
	info.Contents = append(info.Contents, link("LICENSE", "copyright"))
	for _, source := range samples() {
		name := path.Base(source)
		toShare := strings.Repeat("../", 2+strings.Count(source, "/"))
		info.Contents = append(info.Contents,
			content(source, "/usr/share/llmcanary/"+name, files.TypeFile, 0o644),
			link(source, toShare+"llmcanary/"+name))
	}
	for _, source := range manual() {
		info.Contents = append(info.Contents, content(source, docDir+source, files.TypeFile, 0o644))
	}
	name := fmt.Sprintf("llmcanary_%s_%s.deb", r.version, b.arch)
	return out.create(name, func(w io.Writer) error { return deb.Default.Package(info, w) })
}
