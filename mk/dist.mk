# Release files: see docs/install.md. VERSION counts only when given on the command line;
# otherwise it is the chart's appVersion, so the image has the tag that the chart asks for.
DIST ?= dist
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

.PHONY: dist
dist:
	go -C deploy/dist run . -root '$(CURDIR)' -out '$(DIST)' -platforms '$(PLATFORMS)' \
		$(if $(findstring command,$(origin VERSION)),-version '$(VERSION)')
