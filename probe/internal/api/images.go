package api

import "strings"

// Image is a picture in a [Message].
type Image struct {
	Type string // such as image/png
	Data string // goes where the API wants the bytes in base64
}

func (i Image) dataURL() string { return "data:" + i.Type + ";base64," + i.Data }

func chatImage(i Image) object {
	return object{"type": "image_url", "image_url": object{"url": i.dataURL()}}
}

func responsesImage(i Image) object {
	return object{"type": "input_image", "image_url": i.dataURL(), "detail": "auto"}
}

func anthropicImage(i Image) object {
	return object{"type": "image", "source": object{"type": "base64", "media_type": i.Type, "data": i.Data}}
}

func geminiImage(i Image) object {
	return object{"inlineData": object{"mimeType": i.Type, "data": i.Data}}
}

func bedrockImage(i Image) object {
	return object{"image": object{"format": strings.TrimPrefix(i.Type, "image/"), "source": object{"bytes": i.Data}}}
}

// parts puts the text first, so that a nonce at its start keeps a cache from serving the images.
func (m Message) parts(text object, image func(Image) object) []object {
	return append([]object{text}, each(m.Images, image)...)
}

// withImageParts serves the APIs whose content is a string or, with images, a list of typed parts.
func withImageParts(messages []Message, textType string, image func(Image) object) []any {
	return each(messages, func(m Message) any {
		if len(m.Images) == 0 {
			return m
		}
		return object{"role": m.Role, "content": m.parts(object{"type": textType, "text": m.Content}, image)}
	})
}

func ollamaMessage(m Message) any {
	if len(m.Images) == 0 {
		return m
	}
	return object{"role": m.Role, "content": m.Content, "images": each(m.Images, func(i Image) string { return i.Data })}
}
