#pragma once

#include <functional>
#include <string>

namespace signalbox::log {

/// What a line is about. An empty one is left out.
struct Ids {
    std::string event = {};
    std::string execution = {};
    std::string effect = {};
    std::string trace = {};
};

/// While it lives, this thread's lines in the JSON form carry these ids. They are asked for only if there is a line.
class About {
public:
    explicit About(std::function<Ids()> ids);
    ~About();
    About(const About&) = delete;
    About& operator=(const About&) = delete;

    static Ids present();

private:
    std::function<Ids()> m_ids;
    const About* m_outer;
};

/// From here on each line is one JSON object.
void useJson();
/// For lines that are too many to be put together for nothing.
bool showsDebug();

} // namespace signalbox::log
