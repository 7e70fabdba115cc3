#pragma once

#include "signalbox/oversight/queries/progress.h"

#include <QObject>

#include <atomic>
#include <functional>
#include <memory>

namespace signalbox::console {

void runInBackground(std::function<void()> work);
void runOnGuiThread(std::function<void()> work);
/// Returns once nothing runs in the background. Call it after the windows are gone, before the application goes.
void waitForBackgroundWork();

/// What background work hands back: it runs on the GUI thread.
using Continuation = std::function<void()>;

/// Joins `work`, which makes a value in the background, and `done`, which takes it on the GUI thread.
template <typename Argument, typename Work, typename Done>
std::function<Continuation(Argument&)> continuedBy(Work work, Done done) {
    return
        [work, done](Argument& argument) -> Continuation { return [done, result = work(argument)] { done(result); }; };
}

/// One piece of background work at a time. Once it is replaced or its Job is gone, nothing is heard of it.
class Job : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;
    ~Job() override { stop(); }

    /// `work` takes a Progress& and returns the value for `done`.
    template <typename Work, typename Done>
    void start(Work work, Done done) {
        run(continuedBy<Progress>(std::move(work), std::move(done)));
    }
    /// Asks the work to end early. It still hands over what it has.
    void stop();
    /// The same, and nothing more is heard of it.
    void abandon();
    bool isRunning() const { return m_current != nullptr; }

Q_SIGNALS:
    void progressed(qint64 done, qint64 total, const QString& text);
    void failed(const QString& message);

private:
    void run(std::function<Continuation(Progress&)> work);

    std::shared_ptr<Progress> m_current;
    quint64 m_runs = 0;
};

} // namespace signalbox::console
