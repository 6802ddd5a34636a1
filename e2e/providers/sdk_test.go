package providers

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"net/http/httptest"
	"strings"
	"testing"

	"cloud.google.com/go/auth"
	anthropicoptionv1 "github.com/anthropics/anthropic-sdk-go/option"
	anthropicoption "github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/vertex"
	vertexv1 "github.com/anthropics/anthropic-sdk-go/vertex"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	"github.com/aws/smithy-go/auth/bearer"
	"github.com/openai/openai-go/v3/azure"
	"github.com/openai/openai-go/v3/option"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/google"
	"google.golang.org/genai"

	"github.com/llmcanary/llmcanary/e2e/harness"
	"github.com/llmcanary/llmcanary/probe"
)

const apiKey = "the-api-key"

type sdkCase struct {
	name, model string
	target      string // URL stands for the mock's
	https       bool   // the SDK sends no key without it
	signed      bool
	sdk         func(t *testing.T, c call) answer
}

func sdkCases() []sdkCase {
	const withKey = ", api_key: " + apiKey
	openAI := func(c call) []option.RequestOption {
		return []option.RequestOption{option.WithBaseURL(c.url + "/v1"), option.WithAPIKey(apiKey)}
	}
	gemini := func(version string) func(*testing.T, call) answer {
		return func(t *testing.T, c call) answer {
			return c.gemini(t, genai.ClientConfig{Backend: genai.BackendGeminiAPI, APIKey: apiKey, HTTPOptions: genai.HTTPOptions{APIVersion: version}})
		}
	}
	const claudeOnVertex = "api: anthropic, url: 'URL/v1/projects/p/locations/global', auth: {type: google}"
	googleToken := &google.Credentials{TokenSource: oauth2.StaticTokenSource(&oauth2.Token{AccessToken: accessToken})}
	signed := func(t *testing.T, c call) answer {
		return c.converse(t, bedrockruntime.Options{Credentials: credentials.NewStaticCredentialsProvider(awsKeyID, awsSecret, awsSession)})
	}
	const sigV4 = "api: bedrock, url: 'URL', auth: {type: aws, region: " + awsRegion + "}"

	return []sdkCase{
		{
			name: "OpenAI chat", model: "gpt", target: "url: 'URL/v1'" + withKey, https: true,
			sdk: func(t *testing.T, c call) answer { return c.chat(t, openAI(c)...) },
		},
		{
			name: "OpenAI completions", model: "gpt", target: "api: openai-completions, url: 'URL/v1'" + withKey, https: true,
			sdk: func(t *testing.T, c call) answer { return c.completions(t, openAI(c)...) },
		},
		{
			name: "OpenAI responses", model: "gpt", target: "api: openai-responses, url: 'URL/v1'" + withKey, https: true,
			sdk: func(t *testing.T, c call) answer { return c.responses(t, openAI(c)...) },
		},
		{
			name: "Azure deployment", model: "gpt", https: true,
			target: "url: 'URL/openai/deployments/gpt?api-version=2024-10-21'" + withKey,
			sdk: func(t *testing.T, c call) answer {
				return c.chat(t, azure.WithEndpoint(c.url, "2024-10-21"), azure.WithAPIKey(apiKey))
			},
		},
		{
			name: "Anthropic", model: "claude", target: "api: anthropic, url: 'URL'" + withKey,
			sdk: func(t *testing.T, c call) answer { return c.messagesV1(t, anthropicoptionv1.WithAPIKey(apiKey)) },
		},
		{
			name: "Anthropic on Vertex", model: "claude@20251001", target: claudeOnVertex,
			sdk: func(t *testing.T, c call) answer {
				return c.messagesV1(t, vertexv1.WithCredentials(t.Context(), "global", "p", googleToken),
					anthropicoptionv1.WithHeaderDel("Anthropic-Version"), // Vertex reads it from the body; version 2 sends it only there
					anthropicoptionv1.WithHeader("X-Goog-User-Project", "billed-project"))
			},
		},
		{
			name: "Anthropic, newer version", model: "claude",
			target: "api: anthropic, url: 'URL', headers: {anthropic-version: '2026-10-21'}, api_key_header: Authorization" + withKey,
			sdk:    func(t *testing.T, c call) answer { return c.messages(t, anthropicoption.WithAPIKey(apiKey)) },
		},
		{
			name: "Anthropic on Vertex, newer version", model: "claude@20251001",
			target: claudeOnVertex + ", extra_body: {anthropic_version: '2026-10-21'}",
			sdk: func(t *testing.T, c call) answer {
				return c.messages(t, vertex.WithCredentials(t.Context(), "global", "p", googleToken),
					anthropicoption.WithHeader("X-Goog-User-Project", "billed-project"))
			},
		},
		{name: "Gemini", model: "gemini", target: "api: gemini, url: 'URL'" + withKey, sdk: gemini("v1beta")},
		{name: "Gemini v1, by resource name", model: "models/gemini", target: "api: gemini, url: 'URL/v1'" + withKey, sdk: gemini("v1")},
		{
			name: "Gemini on Vertex", model: "gemini",
			target: "api: gemini, url: 'URL/v1beta1/projects/p/locations/global', auth: {type: google}",
			sdk: func(t *testing.T, c call) answer {
				return c.gemini(t, genai.ClientConfig{
					Backend: genai.BackendVertexAI, Project: "p", Location: "global",
					Credentials: auth.NewCredentials(&auth.CredentialsOptions{
						TokenProvider: fixedToken(accessToken),
						QuotaProjectIDProvider: auth.CredentialsPropertyFunc(func(context.Context) (string, error) {
							return "billed-project", nil
						}),
					}),
				})
			},
		},
		{name: "Ollama", model: "llama", target: "api: ollama, url: 'URL'", sdk: func(t *testing.T, c call) answer { return c.ollama(t) }},
		{name: "Bedrock", model: "eu.amazon.nova-micro-v1:0", target: sigV4, signed: true, sdk: signed},
		{
			name: "Bedrock by ARN", model: "arn:aws:bedrock:eu-west-1:111122223333:inference-profile/eu.amazon.nova-micro-v1:0",
			target: sigV4, signed: true, sdk: signed,
		},
		{
			name: "Bedrock with a key", model: "nova", target: "api: bedrock, url: 'URL'" + withKey, https: true,
			sdk: func(t *testing.T, c call) answer {
				return c.converse(t, bedrockruntime.Options{
					AuthSchemePreference:    []string{"httpBearerAuth"},
					BearerAuthTokenProvider: bearer.StaticTokenProvider{Token: bearer.Token{Value: apiKey}},
				})
			},
		},
	}
}

// Each vendor's SDK and llmcanary ask the mock the same question. They must send
// the same request, and read the same answer.
func TestAgreesWithTheSDKs(t *testing.T) {
	harness.Binary(t) // while HOME still leads to the build cache
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8))))
	for _, tc := range sdkCases() {
		for form, c := range map[string]call{
			"stream": {}, "whole": {whole: true},
			"stream with an image": {image: picture.Bytes()}, "whole with an image": {whole: true, image: picture.Bytes()},
		} {
			if c.image == nil || !strings.Contains(tc.target, "openai-completions") {
				t.Run(tc.name+"/"+form, func(t *testing.T) { tc.run(t, c) })
			}
		}
	}
}

func (tc sdkCase) run(t *testing.T, c call) {
	start := httptest.NewServer
	if tc.https {
		start = httptest.NewTLSServer
	}
	server := newRecorder(t, start)
	useCloudCredentials(t, server)

	c.url, c.model, c.client = server.URL, tc.model, server.client()
	want := tc.sdk(t, c)
	theirs := server.only(t)
	require.Equal(t, "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20", want.Text)
	require.Positive(t, want.Input)

	target := strings.ReplaceAll(tc.target, "URL", server.URL) + server.trust()
	if c.image != nil {
		require.Contains(t, string(theirs.body), c.imageBase64())
		target += fmt.Sprintf(", images: [%q]", harness.WriteFile(t, "picture", string(c.image)))
	}
	result := check(t, "%s, model: %q, prompt: %q, max_tokens: %d, stream: %t", target, tc.model, prompt, maxTokens, !c.whole)
	require.Equal(t, probe.Success, result.Outcome, result.Error)
	require.Equal(t, "usage", result.TokenSource)
	assert.Equal(t, want, answer{result.Output, int64(*result.InputTokens), int64(*result.OutputTokens)})
	assertSameRequest(t, theirs, server.only(t), tc.signed)
}

func assertSameRequest(t *testing.T, theirs, ours request, signed bool) {
	t.Helper()
	assert.Equal(t, theirs.method+" "+theirs.uri, ours.method+" "+ours.uri)
	assert.JSONEq(t, plainContent(theirs.body), plainContent(ours.body))
	same := []string{"Content-Type", "Api-Key", "X-Api-Key", "Anthropic-Version", "X-Goog-Api-Key", "X-Goog-User-Project", "X-Amz-Security-Token"}
	if signed {
		checkSignature(t, theirs)
		checkSignature(t, ours)
	} else {
		same = append(same, "Authorization")
	}
	for _, name := range same {
		assert.Equal(t, theirs.header.Values(name), ours.header.Values(name), name)
	}
}

// plainContent turns Anthropic's list of one text block into the string that is short for it.
func plainContent(body []byte) string {
	return strings.Replace(string(body), `[{"text":"`+prompt+`","type":"text"}]`, `"`+prompt+`"`, 1)
}
