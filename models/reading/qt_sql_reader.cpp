#include "models/reading/qt_sql_reader.h"

#include "models/common/wording.h"
#include "models/reading/connection_string.h"
#include "signalbox/core/errors.h"
#include "signalbox/database/server_error.h"

#include <QSqlDatabase>
#include <QSqlDriver>
#include <QSqlError>
#include <QSqlQuery>
#include <QSqlResult>
#include <QUuid>

#include <libpq-fe.h>

#include <array>

namespace signalbox::console {

namespace {

constexpr std::chrono::seconds readTimeout{15};

} // namespace

QtSqlReader::QtSqlReader(Database database)
    : m_database(database), m_pooledReader(std::move(database), readTimeout), m_name(QUuid::createUuid().toString()) {}

QtSqlReader::~QtSqlReader() {
    close();
}

void QtSqlReader::open() {
    ConnectionOptions options{{"fallback_application_name", "signalbox console"},
                              {"connect_timeout", "5"},
                              {"keepalives_idle", "10"},
                              {"keepalives_interval", "5"},
                              {"keepalives_count", "3"},
                              {"tcp_user_timeout", "25000"}};
    options.insert(parseConnectionString(toQString(m_database.url())));
    QSqlDatabase database = QSqlDatabase::addDatabase("QPSQL", m_name);
    if (!database.isValid())
        throw Error("Qt's PostgreSQL driver is missing: install libqt6sql6-psql");
    // The driver turns every semicolon among the options into a space, so free text goes through the setters.
    database.setDatabaseName(options.take("dbname"));
    database.setUserName(options.take("user"));
    database.setPassword(options.take("password"));
    database.setConnectOptions(toConnectionString(options));
    if (!database.open())
        throw DatabaseUnavailable("cannot reach the database: " +
                                  tidyConnectionError(database.lastError().databaseText().toStdString()));
    m_handle = *static_cast<PGconn* const*>(database.driver()->handle().constData());
    PQsetNoticeProcessor(
        m_handle, [](void*, const char*) {}, nullptr);
    const std::lock_guard lock(m_cancelMutex);
    m_cancel = PQgetCancel(m_handle);
}

void QtSqlReader::close() {
    m_handle = nullptr;
    QSqlDatabase::removeDatabase(m_name);
    const std::lock_guard lock(m_cancelMutex);
    PQfreeCancel(std::exchange(m_cancel, nullptr));
}

void QtSqlReader::interrupt() {
    m_pooledReader.interrupt();
    const std::lock_guard lock(m_cancelMutex);
    std::array<char, 256> error{};
    if (m_cancel)
        PQcancel(m_cancel, error.data(), static_cast<int>(error.size()));
}

void QtSqlReader::fail(const QSqlQuery& query) {
    const QSqlError error = query.lastError();
    const std::string message =
        tidyConnectionError(error.databaseText().section('\n', 0, 0).remove("ERROR:").remove("FATAL:").toStdString());
    if (PQstatus(m_handle) != CONNECTION_OK || error.nativeErrorCode().isEmpty())
        throw DatabaseUnavailable("lost the connection to the database: " + message);
    // Qt deallocates the statement as the query goes, which a failed transaction would refuse.
    QSqlQuery(QSqlDatabase::database(m_name, false)).exec("rollback to savepoint reading");
    if (error.nativeErrorCode() == "57014")
        throw DatabaseError("the query took too long and was cancelled", "57014");
    throwServerError(error.nativeErrorCode().toStdString(), message, {});
    std::abort();
}

void QtSqlReader::execute(const QString& sql) {
    QSqlQuery query(QSqlDatabase::database(m_name, false));
    if (!query.exec(sql))
        fail(query);
}

void QtSqlReader::snapshot(const std::function<void()>& work) {
    for (bool mayBeStale = m_handle != nullptr;; mayBeStale = false) {
        try {
            if (!m_handle && (m_isPooled = m_database.connection()->isPooled()))
                return m_pooledReader.snapshot(work);
            if (!m_handle)
                open();
            execute(toQString(opening(readTimeout) + "; savepoint reading"));
            work();
            return execute("rollback");
        } catch (const DatabaseUnavailable&) {
            close();
            if (!mayBeStale)
                throw;
        } catch (...) {
            if (!m_handle || !QSqlQuery(QSqlDatabase::database(m_name, false)).exec("rollback"))
                close();
            throw;
        }
    }
}

Result QtSqlReader::run(const std::string& sql, const std::vector<Parameter>& parameters) {
    if (m_isPooled)
        return m_pooledReader.run(sql, parameters);
    QSqlQuery query(QSqlDatabase::database(m_name, false));
    if (!query.prepare(toQString(sql)))
        fail(query);
    for (const Parameter& value : parameters)
        query.addBindValue(value ? QVariant(QString("") + toQString(*value)) : QVariant());
    if (!query.exec())
        fail(query);
    // The values as they came: QVariant would cut times to milliseconds.
    const auto* result = *static_cast<PGresult* const*>(query.result()->handle().constData());
    return Result(PQcopyResult(result, PG_COPYRES_ATTRS | PG_COPYRES_TUPLES));
}

} // namespace signalbox::console
