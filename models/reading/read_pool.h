#pragma once

#include "models/common/background.h"
#include "signalbox/oversight/queries/query.h"

namespace signalbox::console {

/// A few threads with a Reader each, which take reads in the order that they were asked for.
class ReadPool {
public:
    struct Request;

    ReadPool(const Database& database, int threads);
    /// Returns at once. The threads end by themselves.
    ~ReadPool();
    ReadPool(const ReadPool&) = delete;
    ReadPool& operator=(const ReadPool&) = delete;

    /// Runs `work` in a snapshot, then its continuation or `failed` on the GUI thread.
    std::shared_ptr<Request> submit(std::function<Continuation(Reader&)> work,
                                    std::function<void(const QString&)> failed);
    /// From the GUI thread. Nothing more is heard of the request, and the server stops working on it.
    static void cancel(const std::shared_ptr<Request>& request);

private:
    struct Queue;
    static void serve(Queue& queue, const Database& database);

    std::shared_ptr<Queue> m_queue;
};

/// One read at a time: a new one cancels the one before, and so does the end of the loader.
class Loader : public QObject {
    Q_OBJECT
public:
    explicit Loader(ReadPool& pool, QObject* parent = nullptr) : QObject(parent), m_pool(pool) {}
    ~Loader() override { cancel(); }

    /// `work` takes a Reader& in the background and returns the value for `done`.
    template <typename Work, typename Done>
    void load(Work work, Done done) {
        submit(continuedBy<Reader>(std::move(work), std::move(done)));
    }
    /// `done` takes a vector of the query's rows.
    template <Query Struct, typename Done>
    void loadRows(const Struct& query, Done done) {
        load([query](Reader& reader) { return readRows(reader, query); }, std::move(done));
    }
    void cancel();
    bool isBusy() const { return m_request != nullptr; }

Q_SIGNALS:
    void failed(const QString& message);

private:
    void submit(std::function<Continuation(Reader&)> work);

    ReadPool& m_pool;
    std::shared_ptr<ReadPool::Request> m_request;
};

} // namespace signalbox::console
