#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace signalbox {

/// The base of everything that the engine throws. `what()` is written for the user and names the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The input is wrong, and sending it again will not help. SQLSTATE SB400.
class InvalidInput : public Error {
public:
    explicit InvalidInput(const std::string& message, std::string field = {})
        : Error(message), m_field(std::move(field)) {}

    /// The setting or payload field at fault, if there is one.
    const std::string& field() const { return m_field; }

private:
    std::string m_field;
};

/// The input is past a stated limit. SQLSTATE SB413.
class TooLarge : public InvalidInput {
public:
    using InvalidInput::InvalidInput;
};

/// A payload does not fit its event's JSON Schema. `field()` is a JSON Pointer.
class SchemaViolation : public InvalidInput {
public:
    using InvalidInput::InvalidInput;
};

/// SQLSTATE SB404.
class NotFound : public Error {
public:
    using Error::Error;
};

/// Someone else got there first, or the state does not allow it. SQLSTATE SB409.
class Conflict : public Error {
public:
    using Error::Error;
};

/// The role lacks the right, or the connection is read-only.
class PermissionDenied : public Error {
public:
    using Error::Error;
};

/// The database cannot be reached or cannot work just now. A statement under way may have committed.
class DatabaseUnavailable : public Error {
public:
    using Error::Error;
};

/// The database has no Signalbox schema, or one that this program cannot use.
class SchemaMismatch : public Error {
public:
    using Error::Error;
};

/// Any other error from PostgreSQL.
class DatabaseError : public Error {
public:
    DatabaseError(const std::string& message, std::string sqlState) : Error(message), m_sqlState(std::move(sqlState)) {}

    const std::string& sqlState() const { return m_sqlState; }

private:
    std::string m_sqlState;
};

} // namespace signalbox
