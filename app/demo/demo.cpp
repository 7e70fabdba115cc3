#include "app/demo/demo.h"

#include "app/database/private_database.h"
#include "app/demo/demo_definitions.h"
#include "app/demo/demo_receivers.h"
#include "app/demo/demo_traffic.h"
#include "app/demo/receiver_log.h"
#include "app/demo/slow_day.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/log.h"

#include <QLockFile>

#include <future>
#include <thread>

namespace signalbox::console {
namespace {

constexpr std::chrono::milliseconds demoTick{100};

void runDemo(const Database& database, const std::stop_token& stop, const std::function<void()>& started) {
    prepareReceiverLog(database);
    setSlowDay(database, false);
    const DemoReceivers receivers(database);
    applyDemoDefinitions(database, receivers.port());
    DemoTraffic traffic(database);
    started();
    for (; !stop.stop_requested(); std::this_thread::sleep_for(demoTick)) {
        try {
            traffic.advance(demoTick);
        } catch (const Error& error) {
            // The user may have changed a schema, or the database may be restarting.
            log::debug("demo: {}", error.what());
        }
    }
}

/// Of several copies on one database, the one that holds `lockFile` runs, and another takes over after it.
class Demo {
public:
    /// Returns once the definitions are applied, or another copy is found running.
    Demo(const std::string& url, const std::filesystem::path& lockFile);

private:
    std::jthread m_thread;
};

Demo::Demo(const std::string& url, const std::filesystem::path& lockFile) {
    std::promise<void> ready;
    std::future<void> readiness = ready.get_future();
    m_thread = std::jthread([url, lockFile, ready = std::move(ready)](const std::stop_token& stop) mutable {
        bool reported = false;
        const auto report = [&] {
            if (!std::exchange(reported, true))
                ready.set_value();
        };
        QLockFile lock(QString::fromStdString(lockFile.string()));
        lock.setStaleLockTime(0);
        for (; !lock.tryLock(); std::this_thread::sleep_for(3 * demoTick)) {
            report();
            if (stop.stop_requested())
                return;
        }
        try {
            runDemo(Database(url), stop, report);
        } catch (const std::exception& error) {
            if (reported)
                log::error("the demo has stopped: {}", error.what());
            else
                ready.set_exception(std::current_exception());
        }
    });
    readiness.get();
}

} // namespace

BuiltInDatabase demoDatabase(const ClusterFolder& folder) {
    struct Running {
        explicit Running(const std::filesystem::path& folder)
            : server(folder), url(server.open("demo")), demo(url, folder / "demo.lock") {}

        PrivateDatabase server;
        std::string url;
        Demo demo;
    };
    const auto start = [folder] {
        const auto running = std::make_shared<Running>(folder());
        return OpenedDatabase{toQString(running->url), running, receiverTestimony};
    };
    return {{.name = "Demo", .colour = "#8b5cf6", .tag = "Sample traffic", .start = start},
            {receiverPage()},
            "Try with sample traffic",
            makeIncidentPanel};
}

BuiltInDatabase privateDatabase(const ClusterFolder& folder) {
    const auto start = [folder] {
        const auto server = std::make_shared<PrivateDatabase>(folder());
        return OpenedDatabase{toQString(server->open()), server};
    };
    return {{.name = "Private database", .colour = "#64748b", .start = start}};
}

} // namespace signalbox::console
