package standin

import (
	"fmt"
	"net/http"
)

// apiError is one of Discord's error answers.
type apiError struct {
	status  int
	Code    int    `json:"code"`
	Message string `json:"message"`
	// Errors is the tree of the fields that are at fault.
	Errors object `json:"errors,omitempty"`
	// breach, if set, says how the bot is to blame.
	breach string
}

func refuse(status, code int, message string) *apiError {
	return &apiError{status: status, Code: code, Message: message}
}

func (e *apiError) blame(format string, args ...any) *apiError {
	e.breach = fmt.Sprintf(format, args...)
	return e
}

func invalid(format string, args ...any) *apiError {
	return refuse(http.StatusBadRequest, 50035, "Invalid Form Body").blame(format, args...)
}

func unknownChannel() *apiError { return refuse(http.StatusNotFound, 10003, "Unknown Channel") }
func unknownMessage() *apiError { return refuse(http.StatusNotFound, 10008, "Unknown Message") }
func missingAccess() *apiError  { return refuse(http.StatusForbidden, 50001, "Missing Access") }
func threadArchived() *apiError { return refuse(http.StatusBadRequest, 50083, "Thread is archived") }
func threadLocked() *apiError   { return refuse(http.StatusForbidden, 160005, "Thread is locked") }

func missingPermissions() *apiError {
	return refuse(http.StatusForbidden, 50013, "Missing Permissions")
}
