package providers

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	awsRegion  = "eu-west-1"
	awsKeyID   = "AKIDCANARY"
	awsSecret  = "aws-secret-key"
	awsSession = "aws-session-token"
)

// checkSignature verifies a request as AWS would, from what was on the wire. It
// shares no code with the signer, and passing the SDK's request shows it is right.
func checkSignature(t *testing.T, r request) {
	t.Helper()
	parts := regexp.MustCompile(`^AWS4-HMAC-SHA256 Credential=([^/]+)/(\S+), SignedHeaders=(\S+), Signature=(\w+)$`).
		FindStringSubmatch(r.header.Get("Authorization"))
	require.NotNil(t, parts, r.header.Get("Authorization"))
	keyID, scope, signedHeaders, signature := parts[1], parts[2], parts[3], parts[4]
	date := r.header.Get("X-Amz-Date")
	assert.Equal(t, awsKeyID, keyID)
	assert.Equal(t, date[:8]+"/"+awsRegion+"/bedrock/aws4_request", scope)
	assert.Subset(t, strings.Split(signedHeaders, ";"), []string{"content-type", "host", "x-amz-date", "x-amz-security-token"})

	// The path is escaped a second time, which is where an ARN goes wrong.
	path := regexp.MustCompile(`[^\w.~/-]`).ReplaceAllStringFunc(r.uri, func(s string) string { return fmt.Sprintf("%%%02X", s[0]) })
	canonical := []string{r.method, path, ""}
	for name := range strings.SplitSeq(signedHeaders, ";") {
		canonical = append(canonical, name+":"+r.header.Get(name))
	}
	canonical = append(canonical, "", signedHeaders, fmt.Sprintf("%x", sha256.Sum256(r.body)))
	toSign := fmt.Sprintf("AWS4-HMAC-SHA256\n%s\n%s\n%x", date, scope, sha256.Sum256([]byte(strings.Join(canonical, "\n"))))

	key := []byte("AWS4" + awsSecret)
	for _, step := range append(strings.Split(scope, "/"), toSign) {
		mac := hmac.New(sha256.New, key)
		mac.Write([]byte(step))
		key = mac.Sum(nil)
	}
	assert.Equal(t, fmt.Sprintf("%x", key), signature)
}
