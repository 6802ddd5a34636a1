package providers

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"cloud.google.com/go/auth"
	anthropicv1 "github.com/anthropics/anthropic-sdk-go"
	anthropicoptionv1 "github.com/anthropics/anthropic-sdk-go/option"
	"github.com/anthropics/anthropic-sdk-go/v2"
	anthropicoption "github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"
	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/responses"
	"github.com/stretchr/testify/require"
	"google.golang.org/genai"
)

const (
	prompt    = "Count from 1 to 20."
	maxTokens = 100
)

// answer is what a client made of a stream.
type answer struct {
	Text          string
	Input, Output int64
}

// call is one request by an SDK.
type call struct {
	url, model string
	client     *http.Client
}

func (c call) openAI(options ...option.RequestOption) *openai.Client {
	client := openai.NewClient(append(options, option.WithHTTPClient(c.client), option.WithMaxRetries(0))...)
	return &client
}

func (c call) chat(t *testing.T, options ...option.RequestOption) answer {
	stream := c.openAI(options...).Chat.Completions.NewStreaming(t.Context(), openai.ChatCompletionNewParams{
		Model:         c.model,
		Messages:      []openai.ChatCompletionMessageParamUnion{openai.UserMessage(prompt)},
		MaxTokens:     openai.Int(maxTokens),
		StreamOptions: openai.ChatCompletionStreamOptionsParam{IncludeUsage: openai.Bool(true)},
	})
	defer stream.Close()
	var whole openai.ChatCompletionAccumulator
	for stream.Next() {
		require.True(t, whole.AddChunk(stream.Current()))
	}
	require.NoError(t, stream.Err())
	require.Len(t, whole.Choices, 1)
	return answer{whole.Choices[0].Message.Content, whole.Usage.PromptTokens, whole.Usage.CompletionTokens}
}

func (c call) completions(t *testing.T, options ...option.RequestOption) (a answer) {
	stream := c.openAI(options...).Completions.NewStreaming(t.Context(), openai.CompletionNewParams{
		Model:         openai.CompletionNewParamsModel(c.model),
		Prompt:        openai.CompletionNewParamsPromptUnion{OfString: openai.String(prompt)},
		MaxTokens:     openai.Int(maxTokens),
		StreamOptions: openai.ChatCompletionStreamOptionsParam{IncludeUsage: openai.Bool(true)},
	})
	defer stream.Close()
	for stream.Next() {
		chunk := stream.Current()
		for _, choice := range chunk.Choices {
			a.Text += choice.Text
		}
		a.Input, a.Output = chunk.Usage.PromptTokens, chunk.Usage.CompletionTokens
	}
	require.NoError(t, stream.Err())
	return a
}

func (c call) responses(t *testing.T, options ...option.RequestOption) answer {
	stream := c.openAI(options...).Responses.NewStreaming(t.Context(), responses.ResponseNewParams{
		Model: c.model,
		Input: responses.ResponseNewParamsInputUnion{OfInputItemList: responses.ResponseInputParam{
			responses.ResponseInputItemParamOfMessage(prompt, responses.EasyInputMessageRoleUser),
		}},
		MaxOutputTokens: openai.Int(maxTokens),
		Store:           openai.Bool(false),
	})
	defer stream.Close()
	var text strings.Builder
	var whole responses.Response
	for stream.Next() {
		switch event := stream.Current().AsAny().(type) {
		case responses.ResponseTextDeltaEvent:
			text.WriteString(event.Delta)
		case responses.ResponseCompletedEvent:
			whole = event.Response
		}
	}
	require.NoError(t, stream.Err())
	require.Equal(t, text.String(), whole.OutputText())
	return answer{text.String(), whole.Usage.InputTokens, whole.Usage.OutputTokens}
}

func (c call) messages(t *testing.T, options ...anthropicoption.RequestOption) answer {
	options = append([]anthropicoption.RequestOption{
		anthropicoption.WithoutEnvironmentDefaults(), anthropicoption.WithHTTPClient(c.client), anthropicoption.WithMaxRetries(0),
	}, options...)
	client := anthropic.NewClient(append(options, anthropicoption.WithBaseURL(c.url))...)
	stream := client.Messages.NewStreaming(t.Context(), anthropic.MessageNewParams{
		Model:     c.model,
		Messages:  []anthropic.MessageParam{anthropic.NewUserMessage(anthropic.NewTextBlock(prompt))},
		MaxTokens: maxTokens,
	})
	defer stream.Close()
	var whole anthropic.Message
	for stream.Next() {
		require.NoError(t, whole.Accumulate(stream.Current()))
	}
	require.NoError(t, stream.Err())
	require.Len(t, whole.Content, 1)
	u := whole.Usage
	return answer{whole.Content[0].Text, u.InputTokens + u.CacheReadInputTokens + u.CacheCreationInputTokens, u.OutputTokens}
}

// messagesV1 uses version 1 of the SDK, which speaks the version of the API that llmcanary does by default.
func (c call) messagesV1(t *testing.T, options ...anthropicoptionv1.RequestOption) answer {
	options = append([]anthropicoptionv1.RequestOption{
		anthropicoptionv1.WithoutEnvironmentDefaults(), anthropicoptionv1.WithHTTPClient(c.client), anthropicoptionv1.WithMaxRetries(0),
	}, options...)
	client := anthropicv1.NewClient(append(options, anthropicoptionv1.WithBaseURL(c.url))...)
	stream := client.Messages.NewStreaming(t.Context(), anthropicv1.MessageNewParams{
		Model:     c.model,
		Messages:  []anthropicv1.MessageParam{anthropicv1.NewUserMessage(anthropicv1.NewTextBlock(prompt))},
		MaxTokens: maxTokens,
	})
	defer stream.Close()
	var whole anthropicv1.Message
	for stream.Next() {
		require.NoError(t, whole.Accumulate(stream.Current()))
	}
	require.NoError(t, stream.Err())
	require.Len(t, whole.Content, 1)
	u := whole.Usage
	return answer{whole.Content[0].Text, u.InputTokens + u.CacheReadInputTokens + u.CacheCreationInputTokens, u.OutputTokens}
}

func (c call) gemini(t *testing.T, config genai.ClientConfig) (a answer) {
	config.HTTPOptions.BaseURL = c.url
	if config.Credentials == nil { // with a client of ours the SDK would add no token
		config.HTTPClient = c.client
	}
	client, err := genai.NewClient(t.Context(), &config)
	require.NoError(t, err)
	limit := &genai.GenerateContentConfig{MaxOutputTokens: maxTokens}
	for chunk, err := range client.Models.GenerateContentStream(t.Context(), c.model, genai.Text(prompt), limit) {
		require.NoError(t, err)
		a.Text += chunk.Text()
		if u := chunk.UsageMetadata; u != nil {
			a.Input, a.Output = int64(u.PromptTokenCount), int64(u.CandidatesTokenCount+u.ThoughtsTokenCount)
		}
	}
	return a
}

// fixedToken is a Google token provider.
type fixedToken string

func (f fixedToken) Token(context.Context) (*auth.Token, error) {
	return &auth.Token{Value: string(f)}, nil
}

func (c call) converse(t *testing.T, options bedrockruntime.Options) (a answer) {
	options.Region, options.BaseEndpoint, options.HTTPClient = awsRegion, &c.url, c.client
	out, err := bedrockruntime.New(options).ConverseStream(t.Context(), &bedrockruntime.ConverseStreamInput{
		ModelId: &c.model,
		Messages: []types.Message{{
			Role: types.ConversationRoleUser, Content: []types.ContentBlock{&types.ContentBlockMemberText{Value: prompt}},
		}},
		InferenceConfig: &types.InferenceConfiguration{MaxTokens: aws.Int32(maxTokens)},
	})
	require.NoError(t, err)
	stream := out.GetStream()
	defer stream.Close()
	for event := range stream.Events() {
		switch event := event.(type) {
		case *types.ConverseStreamOutputMemberContentBlockDelta:
			a.Text += event.Value.Delta.(*types.ContentBlockDeltaMemberText).Value
		case *types.ConverseStreamOutputMemberMetadata:
			a.Input, a.Output = int64(*event.Value.Usage.InputTokens), int64(*event.Value.Usage.OutputTokens)
		}
	}
	require.NoError(t, stream.Err())
	return a
}
