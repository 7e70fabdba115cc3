#include "models/reading/read_pool.h"

#include "models/common/wording.h"
#include "models/reading/qt_sql_reader.h"

#include <condition_variable>
#include <deque>

namespace signalbox::console {

struct ReadPool::Request {
    std::function<Continuation(Reader&)> work;
    std::function<void(const QString&)> failed;
    std::atomic<bool> cancelled = false;
    /// Held while a cancel is sent, so that it cannot hit the reader's next request.
    std::mutex readerMutex;
    std::atomic<Reader*> reader = nullptr;
};

struct ReadPool::Queue {
    std::mutex mutex;
    std::condition_variable changed;
    std::deque<std::shared_ptr<Request>> requests;
    bool closed = false;
    /// The thread that finished last goes first, since its server process has the most in its caches.
    std::vector<std::thread::id> idle;

    std::shared_ptr<Request> take() {
        std::unique_lock lock(mutex);
        idle.push_back(std::this_thread::get_id());
        changed.wait(lock,
                     [this] { return closed || (!requests.empty() && idle.back() == std::this_thread::get_id()); });
        if (closed)
            return nullptr;
        auto request = std::move(requests.front());
        requests.pop_front();
        idle.pop_back();
        changed.notify_all();
        return request;
    }
};

ReadPool::ReadPool(const Database& database, int threads) : m_queue(std::make_shared<Queue>()) {
    for (int thread = 0; thread < threads; ++thread)
        runInBackground([queue = m_queue, database] { serve(*queue, database); });
}

ReadPool::~ReadPool() {
    const std::lock_guard lock(m_queue->mutex);
    m_queue->closed = true;
    m_queue->changed.notify_all();
}

void ReadPool::serve(Queue& queue, const Database& database) {
    QtSqlReader reader(database);
    while (const std::shared_ptr<Request> request = queue.take()) {
        request->reader = &reader;
        Continuation next;
        try {
            if (!request->cancelled)
                reader.snapshot([&] { next = request->work(reader); });
        } catch (const std::exception& error) {
            next = [failed = request->failed, message = asSentence(error.what())] { failed(message); };
        }
        const std::lock_guard lock(request->readerMutex);
        request->reader = nullptr;
        runOnGuiThread([request, next = std::move(next)] {
            if (!request->cancelled)
                next();
        });
    }
}

std::shared_ptr<ReadPool::Request> ReadPool::submit(std::function<Continuation(Reader&)> work,
                                                    std::function<void(const QString&)> failed) {
    auto request = std::make_shared<Request>();
    request->work = std::move(work);
    request->failed = std::move(failed);
    const std::lock_guard lock(m_queue->mutex);
    m_queue->requests.push_back(request);
    m_queue->changed.notify_all();
    return request;
}

void ReadPool::cancel(const std::shared_ptr<Request>& request) {
    request->cancelled = true;
    if (!request->reader)
        return;
    runInBackground([request] {
        // Most reads end sooner than a cancel could reach them. One that arrives between two statements is lost,
        // so it is sent until the read has ended.
        for (auto pause = std::chrono::milliseconds(20);; pause = std::min(pause * 2, std::chrono::milliseconds(500))) {
            std::this_thread::sleep_for(pause);
            const std::lock_guard lock(request->readerMutex);
            if (!request->reader)
                return;
            request->reader.load()->interrupt();
        }
    });
}

void Loader::cancel() {
    if (m_request)
        ReadPool::cancel(std::exchange(m_request, nullptr));
}

void Loader::submit(std::function<Continuation(Reader&)> work) {
    cancel();
    m_request = m_pool.submit(
        [this, work = std::move(work)](Reader& reader) -> Continuation {
            return [this, done = work(reader)] {
                m_request.reset();
                done();
            };
        },
        [this](const QString& message) {
            m_request.reset();
            Q_EMIT failed(message);
        });
}

} // namespace signalbox::console
