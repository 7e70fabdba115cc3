#include "signalbox/worker/worker.h"
#include "app/ctl/command.h"
#include "app/ctl/long_work.h"
#include "signalbox/core/descriptors.h"
#include "signalbox/core/json_log.h"
#include "signalbox/core/log.h"
#include "signalbox/core/secrets.h"
#include "signalbox/server/server.h"

namespace signalbox::ctl {
namespace {

struct WorkerCommandOptions {
    WorkerOptions worker;
    bool drain = false;
    std::string listen;
    std::string tokenFile;
    bool open = false;
    std::string spool;
    int spoolMebibytes = 1024;
    std::string tlsCertificate;
    std::string tlsKey;
    std::string logFormat;
};

std::string bearerToken(const std::string& file) {
    if (!file.empty())
        return expandSecrets("${file:" + std::filesystem::absolute(file).string() + '}');
    const char* token = std::getenv("SIGNALBOX_HTTP_TOKEN");
    return token ? token : "";
}

int runWorker(Session& session, const WorkerCommandOptions& options) {
    raiseDescriptorLimit();
    ServerOptions serverOptions{.listen = options.listen,
                                .token = bearerToken(options.tokenFile),
                                .open = options.open,
                                .spool = options.spool,
                                .spoolBytes = std::int64_t{options.spoolMebibytes} << 20,
                                .tlsCertificate = options.tlsCertificate,
                                .tlsKey = options.tlsKey};
    if (!options.listen.empty())
        Server::check(serverOptions);
    WorkerOptions workerOptions = options.worker;
    workerOptions.outlastsItsDatabase = !options.listen.empty();
    Worker worker(session.anyDatabase(), workerOptions);
    const StopSignals signalsStop([&] { worker.requestStop(); });
    // A worker that drains would soon leave the port to nobody.
    if (!options.drain)
        serverOptions.onReplaced = [&] { worker.requestStop(); };
    std::optional<Server> server;
    if (!options.listen.empty())
        server.emplace(session.anyDatabase(), serverOptions);
    // With nothing to spool, a database that cannot be used is most likely a mistake in its address.
    if (!server || !server->hasSources())
        session.database();

    if (options.drain)
        worker.drain();
    else
        worker.run();
    return 0;
}

int runWorkerWithItsLog(Session& session, const WorkerCommandOptions& options) {
    if (options.logFormat != "json")
        return runWorker(session, options);
    log::useJson();
    try {
        return runWorker(session, options);
    } catch (const std::exception& error) {
        log::error("{}", error.what());
        return 1;
    }
}

} // namespace

void declareWorker(const Command& program) {
    const Command command =
        program.add("worker", "Dispatch events, run workflows and send effects until SIGINT or SIGTERM",
                    {"worker --drain", "worker --listen 127.0.0.1:8080 --open",
                     "worker --listen 0.0.0.0:8080 --token-file /etc/signalbox/token"});
    const auto options = std::make_shared<WorkerCommandOptions>();
    command.take({"--drain", "Exit once nothing is due"}, options->drain);
    command.take(
        {"--listen", "Serve sources and health, and with a token also events, metrics and the feed", "HOST:PORT"},
        options->listen);
    command.take({.name = "--token-file",
                  .help = "The bearer token for --listen (default: SIGNALBOX_HTTP_TOKEN)",
                  .value = "FILE",
                  .needs = {"--listen"}},
                 options->tokenFile);
    command.take({.name = "--open",
                  .help = "For development on loopback: serve everything without a token",
                  .needs = {"--listen"}},
                 options->open);
    command.take(
        {.name = "--spool",
         .help =
             "Where deliveries wait while the database is away (default: under $STATE_DIRECTORY or $XDG_STATE_HOME)",
         .value = "DIR",
         .needs = {"--listen"}},
        options->spool);
    command.take({.name = "--spool-size",
                  .help = "How many MiB of them (default: 1024)",
                  .value = "MIB",
                  .most = 1'000'000,
                  .needs = {"--listen"}},
                 options->spoolMebibytes);
    command.take({.name = "--tls-certificate",
                  .help = "Serve HTTPS with this PEM chain, which may be replaced while it runs",
                  .value = "FILE",
                  .needs = {"--listen"}},
                 options->tlsCertificate);
    command.take({.name = "--tls-key",
                  .help = "Its key, in PEM form and without a password",
                  .value = "FILE",
                  .needs = {"--tls-certificate"}},
                 options->tlsKey);
    command.take({.name = "--log-format",
                  .help = "text, which is the default, or json",
                  .value = "FORMAT",
                  .choices = {"text", "json"}},
                 options->logFormat);
    command.take({"--queue", "Run only the executions of these queues", "NAME"}, options->worker.queues);
    command.take({.name = "--concurrency", .help = "How many executions may run at once (default: 8)", .most = 1000},
                 options->worker.concurrency);
    command.take(
        {.name = "--connections", .help = "The most database connections for its work (default: 6)", .most = 1000},
        options->worker.connections);
    command.runs(options, runWorkerWithItsLog);
}

} // namespace signalbox::ctl
