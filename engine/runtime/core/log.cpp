#include "signalbox/core/log.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/json.h"
#include "signalbox/core/json_log.h"
#include "signalbox/core/text.h"
#include "signalbox/core/time.h"

#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <array>
#include <cstdlib>

namespace signalbox::log {
namespace {

spdlog::level::level_enum chosenLevel() {
    const char* given = std::getenv("SIGNALBOX_LOG");
    const std::string name = lowerCase(given && *given != '\0' ? given : "info");
    // spdlog takes every name that it does not know for "off".
    const spdlog::level::level_enum level = spdlog::level::from_str(name);
    if (level == spdlog::level::off && name != "off")
        throw InvalidInput("SIGNALBOX_LOG is " + inQuotes(name) +
                           ", but its values are debug, info, warn, error and off");
    return level;
}

std::shared_ptr<spdlog::logger> makeLogger() {
    if (auto registered = spdlog::get("signalbox"))
        return registered;
    auto logger = spdlog::stderr_color_mt("signalbox");
    logger->set_pattern("%Y-%m-%dT%H:%M:%S.%e%z %^%l%$ %v");
    try {
        logger->set_level(chosenLevel());
    } catch (const InvalidInput& mistake) {
        logger->error("{}", mistake.what());
    }
    return logger;
}

spdlog::logger& logger() {
    static const auto one = makeLogger();
    return *one;
}

thread_local const About* innermost = nullptr;

class JsonFormatter : public spdlog::formatter {
public:
    void format(const spdlog::details::log_msg& message, spdlog::memory_buf_t& out) override {
        const spdlog::string_view_t level = spdlog::level::to_string_view(message.level);
        Json line{{"time", formatTimestamp(std::chrono::floor<Timestamp::duration>(message.time))},
                  {"level", std::string_view(level.data(), level.size())},
                  {"message", storableText({message.payload.data(), message.payload.size()}, std::string::npos)}};
        const Ids ids = About::present();
        for (const auto& [key, id] : {std::pair("event_id", &ids.event), std::pair("execution_id", &ids.execution),
                                      std::pair("effect_key", &ids.effect), std::pair("trace_id", &ids.trace)}) {
            if (!id->empty())
                line.set(key, *id);
        }
        out.append(line.dump() + '\n');
    }

    std::unique_ptr<formatter> clone() const override { return std::make_unique<JsonFormatter>(); }
};

} // namespace

About::About(std::function<Ids()> ids) : m_ids(std::move(ids)), m_outer(std::exchange(innermost, this)) {}

About::~About() {
    innermost = m_outer;
}

Ids About::present() {
    return innermost ? innermost->m_ids() : Ids();
}

void useJson() {
    logger().set_formatter(std::make_unique<JsonFormatter>());
}

bool showsDebug() {
    return logger().should_log(spdlog::level::debug);
}

void quietenUnlessAsked() {
    if (!std::getenv("SIGNALBOX_LOG"))
        logger().set_level(spdlog::level::err);
}

void checkLevel() {
    chosenLevel();
}

void write(Level level, std::string_view message) {
    constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn, spdlog::level::err};
    logger().log(levels.at(static_cast<std::size_t>(level)), spdlog::string_view_t(message.data(), message.size()));
}

} // namespace signalbox::log
