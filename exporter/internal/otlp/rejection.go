package otlp

import (
	"regexp"
	"strconv"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// The OTLP clients give these two in their error's text only.
var (
	partialSuccess = regexp.MustCompile(`(?s)OTLP partial success: .*\((\d+) [a-z ]+ rejected\)`)
	httpRefusal    = regexp.MustCompile(`failed to send (\w+ )?to \S+: (400|413|422) `)
)

// rejection reports whether err is the collector's last word on a request of n
// items, and how many it turned down. Sending those again would block the rest for
// ever. Anything else, a refused key included, may be mended while they wait.
func rejection(err error, n int) (rejected int, final bool) {
	if err == nil {
		return 0, false
	}
	if m := partialSuccess.FindStringSubmatch(err.Error()); m != nil {
		rejected, _ = strconv.Atoi(m[1])
		return min(rejected, n), true
	}
	code := status.Code(err)
	tooLarge := code == codes.ResourceExhausted && strings.Contains(err.Error(), "larger than max")
	if tooLarge || code == codes.InvalidArgument || httpRefusal.MatchString(err.Error()) {
		return n, true
	}
	return 0, false
}

// isRemark reports whether err is only a remark of a collector that took everything.
func isRemark(err error) bool {
	rejected, final := rejection(err, 1)
	return final && rejected == 0
}
