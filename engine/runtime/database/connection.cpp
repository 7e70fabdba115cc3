#include "signalbox/database/connection.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/log.h"
#include "signalbox/database/server_error.h"

#include <fcntl.h>
#include <libpq-fe.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

namespace signalbox {
namespace {

constexpr std::size_t maxPreparedStatements = 200;

void checkConnectionString(const std::string& url) {
    if (url.find('=') == std::string::npos && url.find("://") == std::string::npos)
        return; // A bare database name.
    // libpq's own message quotes the string, password included.
    PQconninfoOption* options = PQconninfoParse(url.c_str(), nullptr);
    if (!options)
        throw InvalidInput("the database connection string is malformed: expected "
                           "postgresql://user@host:port/database or host=… dbname=… with libpq's keywords");
    PQconninfoFree(options);
}

std::string errorField(const PGresult* result, int code) {
    const char* text = PQresultErrorField(result, code);
    return text ? text : "";
}

} // namespace

Connection::Connection(std::string url) : m_url(std::move(url)) {}

Connection::Connection(pg_conn* borrowed) : m_handle(borrowed), m_borrowed(true), m_pooled(true) {}

Connection::~Connection() {
    close();
}

void Connection::close() {
    if (m_borrowed)
        return;
    PQfinish(m_handle);
    m_handle = nullptr;
    m_preparedNames.clear();
    const std::lock_guard lock(m_socketMutex);
    if (m_socket >= 0)
        ::close(std::exchange(m_socket, -1));
}

void Connection::cutOff() {
    const std::lock_guard lock(m_socketMutex);
    if (m_socket >= 0)
        shutdown(m_socket, SHUT_RDWR);
}

void Connection::open() {
    checkConnectionString(m_url);
    // What stands before dbname is a default that the connection string overrides.
    const std::array<const char*, 9> keywords{"fallback_application_name",
                                              "connect_timeout",
                                              "keepalives_idle",
                                              "keepalives_interval",
                                              "keepalives_count",
                                              "tcp_user_timeout",
                                              "dbname",
                                              "client_encoding",
                                              nullptr};
    const std::array<const char*, 9> values{"signalbox", "5", "10", "5", "3", "25000", m_url.c_str(), "UTF8", nullptr};
    m_handle = PQconnectdbParams(keywords.data(), values.data(), 1);
    if (PQstatus(m_handle) != CONNECTION_OK) {
        const std::string reason = tidyConnectionError(PQerrorMessage(m_handle));
        close();
        throw DatabaseUnavailable("cannot reach the database: " + reason);
    }
    {
        const std::lock_guard lock(m_socketMutex);
        m_socket = fcntl(PQsocket(m_handle), F_DUPFD_CLOEXEC, 0);
    }
    m_dismissed = false;
    // libpq treats an error that comes between queries as a notice.
    const auto hear = [](void* dismissed, const PGresult* notice) {
        // That is how a long migration says how far it is.
        if (errorField(notice, PG_DIAG_SEVERITY_NONLOCALIZED) == "INFO")
            log::info("{}", errorField(notice, PG_DIAG_MESSAGE_PRIMARY));
        else
            log::debug("{}", tidyConnectionError(PQresultErrorMessage(notice)));
        if (errorField(notice, PG_DIAG_SEVERITY_NONLOCALIZED) == "FATAL")
            *static_cast<bool*>(dismissed) = true;
    };
    PQsetNoticeReceiver(m_handle, hear, &m_dismissed);

    // A pooler makes up the process id that it reports at login.
    const char* forced = std::getenv("SIGNALBOX_POOLED");
    const Result session = checked(PQexec(
        m_handle, "select pg_backend_pid(), current_setting('default_transaction_isolation') <> 'read committed'"));
    m_pooled = session.value().integer() != PQbackendPID(m_handle) || (forced && std::string_view(forced) == "1");
    // The engine takes a lock and then reads what its last holder committed. Nothing may stay on a pooled connection.
    m_needsOwnTransactions = session[0][1].boolean() && m_pooled;
    if (session[0][1].boolean() && !m_pooled)
        checked(PQexec(m_handle, "set default_transaction_isolation = 'read committed'"));
    // PgBouncer keeps this setting for each client.
    const char* dateStyle = PQparameterStatus(m_handle, "DateStyle");
    if (dateStyle && !std::string_view(dateStyle).starts_with("ISO"))
        checked(PQexec(m_handle, "set datestyle = iso"));
}

void Connection::ensureOpen() {
    const auto now = std::chrono::steady_clock::now();
    if (!m_borrowed && PQtransactionStatus(m_handle) == PQTRANS_IDLE && now - m_lastUse >= idleBeforeCheck) {
        // A server that went away meanwhile has left its last words. The end of the stream may come later.
        pollfd socket{PQsocket(m_handle), POLLIN, 0};
        for (int reads = 0; reads < 3 && m_handle && poll(&socket, 1, 0) > 0; ++reads) {
            // PQisBusy parses what was read.
            if (PQconsumeInput(m_handle) == 0 || (PQisBusy(m_handle) == 0 && m_dismissed))
                close();
        }
    }
    m_lastUse = now;
    if (m_handle)
        return;
    if (m_inTransaction)
        throw DatabaseUnavailable("the connection to the database was lost during a transaction");
    open();
}

Result Connection::checked(pg_result* raw) {
    Result result(raw);
    const ExecStatusType status = PQresultStatus(raw);
    if (status == PGRES_TUPLES_OK || status == PGRES_COMMAND_OK || status == PGRES_EMPTY_QUERY)
        return result;

    const std::string sqlState = errorField(raw, PG_DIAG_SQLSTATE);
    if (sqlState.empty() || PQstatus(m_handle) != CONNECTION_OK) {
        const std::string reason = tidyConnectionError(PQerrorMessage(m_handle));
        close();
        throw DatabaseUnavailable("lost the connection to the database: " + reason);
    }
    const std::string message = errorField(raw, PG_DIAG_MESSAGE_PRIMARY);
    const char* standby = PQparameterStatus(m_handle, "in_hot_standby");
    if (standby && std::string_view(standby) == "on" && (sqlState == "25006" || sqlState == "0A000")) {
        close(); // The next attempt may find the primary, or this server promoted.
        throw DatabaseUnavailable("the database server is a standby: " + message);
    }
    throwServerError(sqlState, message, errorField(raw, PG_DIAG_COLUMN_NAME));
}

Result Connection::execute(std::string_view sql, std::span<const Parameter> parameters) {
    std::vector<const char*> values;
    values.reserve(parameters.size());
    for (const Parameter& parameter : parameters) {
        if (parameter && parameter->find('\0') != std::string::npos)
            throw InvalidInput("the text contains a NUL byte, which PostgreSQL cannot store");
        values.push_back(parameter ? parameter->c_str() : nullptr);
    }
    const int count = static_cast<int>(values.size());

    ensureOpen();
    if (m_needsOwnTransactions && PQtransactionStatus(m_handle) == PQTRANS_IDLE) {
        Transaction transaction(*this);
        Result result = execute(sql, parameters);
        transaction.commit();
        return result;
    }
    auto prepared = m_preparedNames.find(sql);
    if (prepared == m_preparedNames.end()) {
        std::string text(sql);
        if (m_pooled || m_preparedNames.size() >= maxPreparedStatements)
            return checked(PQexecParams(m_handle, text.c_str(), count, nullptr, values.data(), nullptr, nullptr, 0));
        std::string name = "signalbox_" + std::to_string(m_preparedNames.size());
        checked(PQprepare(m_handle, name.c_str(), text.c_str(), count, nullptr));
        prepared = m_preparedNames.emplace(std::move(text), std::move(name)).first;
    }
    return checked(PQexecPrepared(m_handle, prepared->second.c_str(), count, values.data(), nullptr, nullptr, 0));
}

Result Connection::lastResultOf(std::string_view script) {
    ensureOpen();
    return checked(PQexec(m_handle, std::string(script).c_str()));
}

bool Connection::isPooled() {
    ensureOpen();
    return m_pooled;
}

std::vector<std::string> Connection::waitForPayloads(Duration timeout, int wakeDescriptor) {
    if (!m_handle)
        throw DatabaseUnavailable("lost the connection to the database");
    const auto takeNotifications = [this] {
        std::vector<std::string> payloads;
        while (PGnotify* notification = PQnotifies(m_handle)) {
            payloads.emplace_back(notification->extra);
            PQfreemem(notification);
        }
        return payloads;
    };
    if (auto payloads = takeNotifications(); !payloads.empty())
        return payloads;
    std::array<pollfd, 2> descriptors{{{PQsocket(m_handle), POLLIN, 0}, {wakeDescriptor, POLLIN, 0}}};
    poll(descriptors.data(), descriptors.size(), static_cast<int>(timeout.count()));
    if (descriptors[0].revents != 0 && PQconsumeInput(m_handle) == 0)
        checked(nullptr);
    return takeNotifications();
}

std::function<void()> Connection::canceller() {
    ensureOpen();
    return [cancel = std::shared_ptr<PGcancel>(PQgetCancel(m_handle), PQfreeCancel)] {
        std::array<char, 256> error{};
        PQcancel(cancel.get(), error.data(), static_cast<int>(error.size()));
    };
}

Transaction::Transaction(Connection& connection) : Transaction(connection, "begin isolation level read committed") {}

Transaction::Transaction(Connection& connection, std::string_view opening) : m_connection(connection) {
    try {
        connection.script(opening);
    } catch (const Error&) {
        connection.close(); // It may have failed after its BEGIN.
        throw;
    }
    connection.m_inTransaction = true;
}

Transaction::~Transaction() {
    if (!m_connection.m_inTransaction)
        return;
    try {
        m_connection.script("rollback");
    } catch (const Error&) {
        m_connection.close(); // The server rolls back when the connection ends.
    }
    m_connection.m_inTransaction = false;
}

void Transaction::commit() {
    // COMMIT would roll a failed transaction back and report success.
    if (m_connection.m_handle && PQtransactionStatus(m_connection.m_handle) == PQTRANS_INERROR)
        throw DatabaseError("cannot commit: an earlier statement of the transaction failed", "25P02");
    m_connection.script("commit");
    m_connection.m_inTransaction = false;
}

} // namespace signalbox
