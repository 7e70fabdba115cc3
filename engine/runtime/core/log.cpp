#include "signalbox/core/log.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"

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

} // namespace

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
