#include "models/common/background.h"

#include "models/common/wording.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>

namespace signalbox::console {
namespace {

// These threads mostly wait for a server, so their number has nothing to do with the cores.
QThreadPool& backgroundThreads() {
    static QThreadPool pool;
    static const bool sized = (pool.setMaxThreadCount(512), true);
    Q_UNUSED(sized)
    return pool;
}

} // namespace

void runInBackground(std::function<void()> work) {
    backgroundThreads().start(std::move(work));
}

void runOnGuiThread(std::function<void()> work) {
    QMetaObject::invokeMethod(QCoreApplication::instance(), std::move(work), Qt::QueuedConnection);
}

void waitForBackgroundWork() {
    // A result that nobody takes any more may own something whose end is background work again.
    for (int round = 0; round < 2; ++round) {
        backgroundThreads().waitForDone();
        QCoreApplication::sendPostedEvents();
    }
}

void Job::stop() {
    if (m_current)
        m_current->requestStop();
}

void Job::abandon() {
    stop();
    m_current.reset();
}

void Job::run(std::function<Continuation(Progress&)> work) {
    stop();
    const auto whileCurrent = [self = QPointer(this), mine = ++m_runs](std::function<void(Job&)> call) {
        runOnGuiThread([self, mine, call = std::move(call)] {
            if (self && self->m_current && self->m_runs == mine)
                call(*self);
        });
    };
    m_current = std::make_shared<Progress>([whileCurrent](qint64 done, qint64 total, const std::string& text) {
        whileCurrent([=](Job& job) { Q_EMIT job.progressed(done, total, toQString(text)); });
    });
    runInBackground([whileCurrent, work = std::move(work), progress = m_current] {
        try {
            whileCurrent([done = work(*progress)](Job& job) {
                job.m_current.reset();
                done();
            });
        } catch (const std::exception& error) {
            whileCurrent([message = asSentence(error.what())](Job& job) {
                job.m_current.reset();
                Q_EMIT job.failed(message);
            });
        }
    });
}

} // namespace signalbox::console
