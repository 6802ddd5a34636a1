package main

import (
	"fmt"
	"io"
	"io/fs"
	"path"

	"github.com/goreleaser/nfpm/v2"
	"github.com/goreleaser/nfpm/v2/deb"
	"github.com/goreleaser/nfpm/v2/files"
)

const description = "Synthetic streaming probes for LLM endpoints, exported to Prometheus and OTLP"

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
				content("LICENSE", "/usr/share/doc/llmcanary/copyright", files.TypeFile, 0o644),
				content(b.notices, "/usr/share/doc/llmcanary/THIRD_PARTY_LICENSES", files.TypeFile, 0o644),
			},
			Scripts: nfpm.Scripts{
				PostInstall: "deploy/debian/postinst",
				PreRemove:   "deploy/debian/prerm",
				PostRemove:  "deploy/debian/postrm",
			},
		},
	})
	for _, source := range samples() {
		info.Contents = append(info.Contents, content(source, "/usr/share/llmcanary/"+path.Base(source), files.TypeFile, 0o644))
	}
	for _, source := range manual() {
		info.Contents = append(info.Contents, content(source, "/usr/share/doc/llmcanary/"+source, files.TypeFile, 0o644))
	}
	name := fmt.Sprintf("llmcanary_%s_%s.deb", r.version, b.arch)
	return out.create(name, func(w io.Writer) error { return deb.Default.Package(info, w) })
}
