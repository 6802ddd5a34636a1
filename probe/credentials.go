package probe

import (
	"context"
	"net/http"
)

// Credentials authorizes requests with something other than a fixed key, such
// as a short-lived token or a signature.
type Credentials interface {
	// Authorize adds headers to req, which is otherwise complete and will carry
	// body. It runs before the clock starts and must return when ctx ends. An
	// error is the outcome [CredentialsFailed]. The headers it adds are masked.
	Authorize(ctx context.Context, req *http.Request, body []byte) error
}
