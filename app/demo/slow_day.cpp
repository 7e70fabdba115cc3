#include "app/demo/slow_day.h"

#include "signalbox/core/errors.h"

namespace signalbox::console {

void setSlowDay(const Database& database, bool isSlow) {
    if (!isSlow)
        database.query("delete from demo.slow_receivers");
    else if (database.query("select from signalbox.channel_status where name = 'carrier' and not removed").empty())
        throw Error("this demo has no channel named carrier");
    else
        database.query("insert into demo.slow_receivers values ('carrier') on conflict do nothing");
}

Duration delayOfReceiver(const Database& database, const std::string& channel) {
    return database.query("select from demo.slow_receivers where channel = $1", channel).empty()
               ? Duration()
               : std::chrono::seconds(9);
}

} // namespace signalbox::console
