package sse

// An Option sets a limit, or tolerates something that real servers get wrong.
type Option func(*options)

type options struct {
	maxSize      int
	unterminated bool
	strays       bool
	dataless     bool
}

// MaxEventSize fails with [ErrTooLarge] once an event's data and the line being
// read exceed n bytes. The default is 16 MiB.
func MaxEventSize(n int) Option { return func(o *options) { o.maxSize = n } }

// AllowUnterminated delivers a last event that no blank line follows, if the
// source ended with [io.EOF]. The standard discards it.
func AllowUnterminated() Option { return func(o *options) { o.unterminated = true } }

// AllowDataless delivers an event that has a name and no data. The standard discards it.
func AllowDataless() Option { return func(o *options) { o.dataless = true } }

// Stray is the Type of the events that [ReportStrays] adds. It holds a newline,
// so no server can send it.
const Stray = "stray\n"

// ReportStrays delivers each line that is neither a comment nor a standard field,
// whole and at once, as an event of Type [Stray]. The standard ignores such lines,
// but servers put errors in them.
func ReportStrays() Option { return func(o *options) { o.strays = true } }
