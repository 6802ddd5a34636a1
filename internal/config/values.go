package config

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // the container image and Windows have no zone files

	"github.com/prometheus/common/model"
)

// The errors in this file follow the value, which the decoder puts first.

func parseDuration(text string) (time.Duration, error) {
	if n, err := strconv.ParseFloat(text, 64); err == nil && n > 0 {
		return 0, fmt.Errorf("needs a unit, as in %ss or %sms", text, text)
	}
	d, err := time.ParseDuration(text)
	if err != nil {
		var long model.Duration // knows days and weeks
		long, err = model.ParseDuration(text)
		d = time.Duration(long)
	}
	if err != nil {
		return 0, errors.New("is not a duration such as 500ms, 30s or 5m")
	}
	if d <= 0 {
		return 0, errors.New("must be above zero")
	}
	return d, nil
}

func parseBool(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "on":
		return true, nil
	case "false", "no", "off":
		return false, nil
	}
	return false, errors.New("is not true or false")
}

func parseNumber(text string) (float64, error) {
	n, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return 0, errors.New("is not a number")
	}
	return n, nil
}

// parseShare takes a number or a percentage.
func parseShare(text string) (float64, error) {
	if percent, ok := strings.CutSuffix(text, "%"); ok {
		text = strings.TrimSpace(percent) + "e-2" // 99.9/100 is not 0.999
	}
	return parseNumber(text)
}

// parseInt takes 1e+06 too, which is how Helm writes a million.
func parseInt(text string) (int, error) {
	n, err := parseNumber(text)
	if err != nil || n != math.Trunc(n) {
		return 0, errors.New("is not a whole number")
	}
	if math.Abs(n) > math.MaxInt32 {
		return 0, errors.New("is too large")
	}
	return int(n), nil
}

// rate is the interval that N/s, N/m or N/h gives.
type rate time.Duration

func (r *rate) UnmarshalText(text []byte) error {
	count, unit, _ := strings.Cut(string(text), "/")
	per := map[string]time.Duration{"s": time.Second, "m": time.Minute, "h": time.Hour}[strings.TrimSpace(unit)]
	n, err := parseNumber(strings.TrimSpace(count))
	if err != nil || per == 0 || n < 1e-4 {
		return errors.New("is not a rate such as 2/s, 4/m or 10/h")
	}
	*r = rate(max(float64(per)/n, 1))
	return nil
}

// objective is a share strictly between 0 and 1.
type objective float64

func (o *objective) UnmarshalText(text []byte) error {
	share, err := parseShare(string(text))
	if err != nil || share <= 0 || share >= 1 {
		return errors.New("must be above 0 and below 1, as in 0.999 or 99.9%")
	}
	*o = objective(share)
	return nil
}

type pattern struct{ *regexp.Regexp }

func (p *pattern) UnmarshalText(text []byte) (err error) {
	if len(text) == 0 {
		return nil
	}
	if p.Regexp, err = regexp.Compile(string(text)); err != nil {
		return fmt.Errorf("is not a regular expression: %w", err)
	}
	return nil
}

type timeOfDay time.Duration

func (t *timeOfDay) UnmarshalText(text []byte) error {
	if string(text) == "24:00" {
		*t = timeOfDay(24 * time.Hour)
		return nil
	}
	clock, err := time.Parse("15:04", string(text))
	if err != nil {
		return errors.New("is not a time of day such as 02:30")
	}
	*t = timeOfDay(time.Duration(clock.Hour())*time.Hour + time.Duration(clock.Minute())*time.Minute)
	return nil
}

// weekdays is one day or a range of days.
type weekdays struct{ first, last time.Weekday }

func (w *weekdays) UnmarshalText(text []byte) error {
	first, last, isRange := strings.Cut(string(text), "-")
	if !isRange {
		last = first
	}
	if w.first, w.last = weekday(first), weekday(last); w.first < 0 || w.last < 0 {
		return errors.New("is not a day such as sat, or a range such as mon-fri")
	}
	return nil
}

func weekday(name string) time.Weekday {
	name = strings.ToLower(strings.TrimSpace(name))
	for day := time.Sunday; day <= time.Saturday; day++ {
		if len(name) >= 3 && strings.HasPrefix(strings.ToLower(day.String()), name) {
			return day
		}
	}
	return -1
}

type zone struct{ location *time.Location }

func (z *zone) UnmarshalText(text []byte) (err error) {
	if z.location, err = time.LoadLocation(string(text)); err != nil {
		return errors.New("is not a time zone such as Europe/Berlin or UTC")
	}
	return nil
}
