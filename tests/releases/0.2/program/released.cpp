// Uses what 0.2 added to the API of tasks: loops, children, choices and typed events. It prints "ok" if all went well.
#include <signalbox/signalbox.h>
#include <signalbox/typed/typed.h>

#include <iostream>

using namespace signalbox;

struct Weighed {
    int grams = 0;

    static constexpr const char* eventName = "weighed";
    static constexpr std::tuple filterable{typed::field<&Weighed::grams>};
};
BOOST_DESCRIBE_STRUCT(Weighed, (), (grams))

int main() {
    const Database database = Database::fromEnvironment();
    migrate(database);
    std::int64_t total = 0;

    Worker worker(database);
    worker.define(typed::definitionOf<Weighed>());
    worker.define({.name = "weigh", .run = [](Context& ctx) {
                       const Json filter{{"grams", ctx.input()}};
                       return ctx.waitForAny("scale", {{{"weighed", filter}, {"lost", {}}}}).value().payload["grams"];
                   }});
    worker.define({.name = "pack", .run = [&](Context& ctx) {
                       const Round last = ctx.repeat("parcels", 2, [&](Round& round) {
                           const Child child = ctx.invoke("weigh", "weigh", round.number);
                           round.state = child.result.asInt() + (round.state.isNull() ? 0 : round.state.asInt());
                       });
                       total = last.state.asInt();
                   }});

    const Client client(database);
    client.invoke("pack");
    for (int grams = 1; grams <= 2; ++grams) {
        worker.drain();
        typed::emitEvent(client, Weighed{grams});
    }
    worker.drain();
    std::cout << (total == 3 ? "ok" : "wrong") << '\n';
}
