package client

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	authAWS    = "aws"
	authGoogle = "google"
	authEntra  = "entra"
)

// Auth selects a cloud vendor's credentials. The zero value selects none.
type Auth struct {
	Type            string `yaml:"type"`             // aws, google or entra
	Region          string `yaml:"region"`           // aws; default: from the URL's host, else the AWS config
	Profile         string `yaml:"profile"`          // aws
	Scope           string `yaml:"scope"`            // google and entra; default: that of the vendor's models
	CredentialsFile string `yaml:"credentials_file"` // aws and google; default: the vendor's own search
}

// Validate reports an unknown type, and every key that the type cannot use.
func (a Auth) Validate() error {
	switch {
	case a == Auth{}:
		return nil
	case a.Type == "":
		return errors.New("auth.type is missing: use aws, google or entra")
	case !slices.Contains([]string{authAWS, authGoogle, authEntra}, a.Type):
		return fmt.Errorf("auth.type %q is unknown: use aws, google or entra", a.Type)
	}
	var errs []error
	onlyFor := func(key, value string, types ...string) {
		if value != "" && !slices.Contains(types, a.Type) {
			errs = append(errs, fmt.Errorf("auth.%s is for type %s, not %s", key, strings.Join(types, " or "), a.Type))
		}
	}
	onlyFor("region", a.Region, authAWS)
	onlyFor("profile", a.Profile, authAWS)
	onlyFor("scope", a.Scope, authGoogle, authEntra)
	onlyFor("credentials_file", a.CredentialsFile, authAWS, authGoogle)
	return errors.Join(errs...)
}
