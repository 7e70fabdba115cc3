#pragma once

#include "signalbox/oversight/queries/reader.h"

#include <QString>

class QSqlQuery;
struct pg_cancel;

namespace signalbox::console {

/// The console's reader, for the thread that made it. It connects on first use and again after a loss, and cancels
/// a statement after 15 seconds.
class QtSqlReader : public Reader {
public:
    explicit QtSqlReader(Database database);
    ~QtSqlReader() override;

    /// If an idle connection turns out dead, it starts again on a new one.
    void snapshot(const std::function<void()>& work) override;
    Result run(const std::string& sql, const std::vector<Parameter>& parameters) override;
    void interrupt() override;

private:
    void open();
    void close();
    void execute(const QString& sql);
    [[noreturn]] void fail(const QSqlQuery& query);

    Database m_database;
    /// Qt's PostgreSQL driver runs `SET bytea_output` as it connects. Behind a pooler that stays on a server
    /// connection which we may never get again, and alters the next client's results. So there, libpq reads.
    LibpqReader m_pooledReader;
    bool m_isPooled = false;
    QString m_name;
    pg_conn* m_handle = nullptr;
    std::mutex m_cancelMutex;
    pg_cancel* m_cancel = nullptr;
};

} // namespace signalbox::console
