package providers

import (
	"context"
	"encoding/base64"
	"net/http"
	"net/url"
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
	ollama "github.com/ollama/ollama/api"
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

// answer is what a client made of a response.
type answer struct {
	Text          string
	Input, Output int64
}

// call is one request by an SDK.
type call struct {
	url, model string
	client     *http.Client
	whole      bool   // it asks for no stream
	image      []byte // a PNG, or nil
}

func (c call) imageBase64() string { return base64.StdEncoding.EncodeToString(c.image) }
func (c call) imageURL() string    { return "data:image/png;base64," + c.imageBase64() }

func (c call) openAI(options ...option.RequestOption) *openai.Client {
	client := openai.NewClient(append(options, option.WithHTTPClient(c.client), option.WithMaxRetries(0))...)
	return &client
}

func (c call) chat(t *testing.T, options ...option.RequestOption) answer {
	message := openai.UserMessage(prompt)
	if c.image != nil {
		message = openai.UserMessage([]openai.ChatCompletionContentPartUnionParam{
			openai.TextContentPart(prompt), openai.ImageContentPart(openai.ChatCompletionContentPartImageImageURLParam{URL: c.imageURL()}),
		})
	}
	params := openai.ChatCompletionNewParams{Model: c.model, Messages: []openai.ChatCompletionMessageParamUnion{message}, MaxTokens: openai.Int(maxTokens)}
	read := func(whole *openai.ChatCompletion, err error) answer {
		require.NoError(t, err)
		require.Len(t, whole.Choices, 1)
		return answer{whole.Choices[0].Message.Content, whole.Usage.PromptTokens, whole.Usage.CompletionTokens}
	}
	if c.whole {
		return read(c.openAI(options...).Chat.Completions.New(t.Context(), params))
	}
	params.StreamOptions.IncludeUsage = openai.Bool(true)
	stream := c.openAI(options...).Chat.Completions.NewStreaming(t.Context(), params)
	defer stream.Close()
	var whole openai.ChatCompletionAccumulator
	for stream.Next() {
		require.True(t, whole.AddChunk(stream.Current()))
	}
	return read(&whole.ChatCompletion, stream.Err())
}

func (c call) completions(t *testing.T, options ...option.RequestOption) (a answer) {
	params := openai.CompletionNewParams{
		Model:     openai.CompletionNewParamsModel(c.model),
		Prompt:    openai.CompletionNewParamsPromptUnion{OfString: openai.String(prompt)},
		MaxTokens: openai.Int(maxTokens),
	}
	if c.whole {
		whole, err := c.openAI(options...).Completions.New(t.Context(), params)
		require.NoError(t, err)
		require.Len(t, whole.Choices, 1)
		return answer{whole.Choices[0].Text, whole.Usage.PromptTokens, whole.Usage.CompletionTokens}
	}
	params.StreamOptions.IncludeUsage = openai.Bool(true)
	stream := c.openAI(options...).Completions.NewStreaming(t.Context(), params)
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
	message := responses.ResponseInputItemParamOfMessage(prompt, responses.EasyInputMessageRoleUser)
	if c.image != nil {
		image := responses.ResponseInputContentParamOfInputImage(responses.ResponseInputImageDetailAuto)
		image.OfInputImage.ImageURL = openai.String(c.imageURL())
		content := responses.ResponseInputMessageContentListParam{responses.ResponseInputContentParamOfInputText(prompt), image}
		message = responses.ResponseInputItemParamOfMessage(content, responses.EasyInputMessageRoleUser)
	}
	params := responses.ResponseNewParams{
		Model:           c.model,
		Input:           responses.ResponseNewParamsInputUnion{OfInputItemList: responses.ResponseInputParam{message}},
		MaxOutputTokens: openai.Int(maxTokens),
		Store:           openai.Bool(false),
	}
	if c.whole {
		whole, err := c.openAI(options...).Responses.New(t.Context(), params)
		require.NoError(t, err)
		return answer{whole.OutputText(), whole.Usage.InputTokens, whole.Usage.OutputTokens}
	}
	stream := c.openAI(options...).Responses.NewStreaming(t.Context(), params)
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
	content := []anthropic.ContentBlockParamUnion{anthropic.NewTextBlock(prompt)}
	if c.image != nil {
		content = append(content, anthropic.NewImageBlockBase64("image/png", c.imageBase64()))
	}
	params := anthropic.MessageNewParams{Model: c.model, Messages: []anthropic.MessageParam{anthropic.NewUserMessage(content...)}, MaxTokens: maxTokens}
	whole := new(anthropic.Message)
	if c.whole {
		var err error
		whole, err = client.Messages.New(t.Context(), params)
		require.NoError(t, err)
	} else {
		stream := client.Messages.NewStreaming(t.Context(), params)
		defer stream.Close()
		for stream.Next() {
			require.NoError(t, whole.Accumulate(stream.Current()))
		}
		require.NoError(t, stream.Err())
	}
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
	content := []anthropicv1.ContentBlockParamUnion{anthropicv1.NewTextBlock(prompt)}
	if c.image != nil {
		content = append(content, anthropicv1.NewImageBlockBase64("image/png", c.imageBase64()))
	}
	params := anthropicv1.MessageNewParams{Model: c.model, Messages: []anthropicv1.MessageParam{anthropicv1.NewUserMessage(content...)}, MaxTokens: maxTokens}
	whole := new(anthropicv1.Message)
	if c.whole {
		var err error
		whole, err = client.Messages.New(t.Context(), params)
		require.NoError(t, err)
	} else {
		stream := client.Messages.NewStreaming(t.Context(), params)
		defer stream.Close()
		for stream.Next() {
			require.NoError(t, whole.Accumulate(stream.Current()))
		}
		require.NoError(t, stream.Err())
	}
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
	contents := genai.Text(prompt)
	if c.image != nil {
		contents[0].Parts = append(contents[0].Parts, genai.NewPartFromBytes(c.image, "image/png"))
	}
	read := func(chunk *genai.GenerateContentResponse, err error) {
		require.NoError(t, err)
		a.Text += chunk.Text()
		if u := chunk.UsageMetadata; u != nil {
			a.Input, a.Output = int64(u.PromptTokenCount), int64(u.CandidatesTokenCount+u.ThoughtsTokenCount)
		}
	}
	if c.whole {
		read(client.Models.GenerateContent(t.Context(), c.model, contents, limit))
		return a
	}
	for chunk, err := range client.Models.GenerateContentStream(t.Context(), c.model, contents, limit) {
		read(chunk, err)
	}
	return a
}

func (c call) ollama(t *testing.T) (a answer) {
	base, err := url.Parse(c.url)
	require.NoError(t, err)
	request := &ollama.ChatRequest{
		Model: c.model, Messages: []ollama.Message{{Role: "user", Content: prompt}},
		Stream: new(!c.whole), Options: map[string]any{"num_predict": maxTokens},
	}
	if c.image != nil {
		request.Messages[0].Images = []ollama.ImageData{c.image}
	}
	require.NoError(t, ollama.NewClient(base, c.client).Chat(t.Context(), request, func(r ollama.ChatResponse) error {
		a = answer{a.Text + r.Message.Content, int64(r.PromptEvalCount), int64(r.EvalCount)}
		return nil
	}))
	return a
}

// fixedToken is a Google token provider.
type fixedToken string

func (f fixedToken) Token(context.Context) (*auth.Token, error) {
	return &auth.Token{Value: string(f)}, nil
}

func (c call) converse(t *testing.T, options bedrockruntime.Options) (a answer) {
	options.Region, options.BaseEndpoint, options.HTTPClient = awsRegion, &c.url, c.client
	content := []types.ContentBlock{&types.ContentBlockMemberText{Value: prompt}}
	if c.image != nil {
		image := types.ImageBlock{Format: types.ImageFormatPng, Source: &types.ImageSourceMemberBytes{Value: c.image}}
		content = append(content, &types.ContentBlockMemberImage{Value: image})
	}
	messages := []types.Message{{Role: types.ConversationRoleUser, Content: content}}
	client, limit := bedrockruntime.New(options), &types.InferenceConfiguration{MaxTokens: aws.Int32(maxTokens)}
	if c.whole {
		out, err := client.Converse(t.Context(), &bedrockruntime.ConverseInput{ModelId: &c.model, Messages: messages, InferenceConfig: limit})
		require.NoError(t, err)
		text := out.Output.(*types.ConverseOutputMemberMessage).Value.Content[0].(*types.ContentBlockMemberText).Value
		return answer{text, int64(*out.Usage.InputTokens), int64(*out.Usage.OutputTokens)}
	}
	out, err := client.ConverseStream(t.Context(), &bedrockruntime.ConverseStreamInput{ModelId: &c.model, Messages: messages, InferenceConfig: limit})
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
