package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"net"
	"net/http"
	"net/netip"
	"strings"

	"github.com/gofiber/fiber/v2"
	"github.com/valyala/fasthttp"

	"github.com/skillatlas/skillatlas/views/link"
)

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func setSecurityHeaders(header *fasthttp.ResponseHeader) {
	header.Set(fiber.HeaderContentSecurityPolicy, contentSecurityPolicy)
	header.Set(fiber.HeaderXContentTypeOptions, "nosniff")
	header.Set(fiber.HeaderReferrerPolicy, "no-referrer")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	if header.Peek(fiber.HeaderCacheControl) == nil {
		header.Set(fiber.HeaderCacheControl, "private, no-cache")
	}
}

// rejectDisallowedRequests is the middleware that refuses a request before any handler sees it.
func (s *server) rejectDisallowedRequests(c *fiber.Ctx) (err error) {
	defer recoverPanic(func(cause error) { err = cause })
	if err := s.checkAccess(c); err != nil && c.Path() != link.Alive && c.Path() != link.Ready {
		return err
	}
	// A compressed body is refused, because a small one can expand far beyond the size limit.
	if encoding := c.Get(fiber.HeaderContentEncoding); encoding != "" && encoding != "identity" {
		return fiber.NewError(fiber.StatusUnsupportedMediaType, "send the request's body uncompressed")
	}
	return c.Next()
}

// checkAccess returns an error unless the request's host name and token are acceptable.
func (s *server) checkAccess(c *fiber.Ctx) *fiber.Error {
	// This check stops DNS rebinding, in which a web site points its own host name at 127.0.0.1 to read our responses.
	// It must ignore X-Forwarded-Host, which such a site can set.
	if !s.Shared && !IsLoopback(string(c.Request().Host())) {
		return fiber.NewError(fiber.StatusForbidden, "this server answers only to localhost, 127.0.0.1 and [::1]")
	}
	if s.Token != "" && !secretsEqual(tokenFromAuthorization(c.Get(fiber.HeaderAuthorization)), s.Token) {
		return fiber.NewError(fiber.StatusUnauthorized, "give the server's token as a bearer token, or in a browser as the password")
	}
	return nil
}

// IsLoopback reports whether a host, with or without a port, names this machine alone.
func IsLoopback(address string) bool {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		host = strings.Trim(address, "[]")
	}
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsLoopback()
	}
	return strings.HasSuffix("."+strings.ToLower(host), ".localhost")
}

func tokenFromAuthorization(authorization string) string {
	if scheme, token, _ := strings.Cut(authorization, " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token)
	}
	_, password, _ := (&http.Request{Header: http.Header{"Authorization": {authorization}}}).BasicAuth()
	return password
}

// secretsEqual compares hashes, so that the time it takes reveals neither the token's content nor its length.
func secretsEqual(a, b string) bool {
	first, second := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return subtle.ConstantTimeCompare(first[:], second[:]) == 1
}
