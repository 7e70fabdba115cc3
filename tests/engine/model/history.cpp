#include "tests/engine/model/history.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <random>

namespace signalbox::test::model {
namespace {

class Dice {
public:
    explicit Dice(unsigned seed) : m_random(seed) {}
    int below(std::size_t limit) { return static_cast<int>(m_random() % limit); }
    bool oneIn(std::size_t times) { return below(times) == 0; }
    template <typename Value>
    Value among(const std::vector<Value>& values) {
        return values[m_random() % values.size()];
    }

private:
    std::mt19937 m_random;
};

RouteRules randomRoute(Dice& dice, int channel) {
    return {.exists = !dice.oneIn(4),
            .channel = channel,
            .onlyCritical = dice.oneIn(3),
            .noise = dice.among<Noise>({Noise::None, Noise::Digest, Noise::Digest, Noise::Throttle, Noise::Throttle}),
            .by = dice.among<By>({By::Nothing, By::Team, By::TeamAndCluster}),
            .span = dice.among<Minutes>({5, 60})};
}

Rules randomRules(Dice& dice) {
    Rules rules;
    for (ChannelRules& channel : rules.channels)
        channel = {dice.oneIn(2), dice.oneIn(3), dice.oneIn(3), dice.oneIn(4)};
    rules.routes = {randomRoute(dice, 0), randomRoute(dice, 0), randomRoute(dice, 1)};
    for (int steps = 2 + dice.below(3); steps > 0; --steps) {
        const Step step = dice.among<Step>({Step::Sleep, Step::Wait, Step::Deliver, Step::Call, Step::CallOrContinue,
                                            Step::TimedCall, Step::WaitAndCall, Step::Invoke});
        rules.steps.push_back(step);
        if (step == Step::Wait)
            rules.steps.push_back(Step::TellTimeout);
    }
    rules.oneAtATime = dice.oneIn(3);
    rules.stopCancels = dice.oneIn(2);
    rules.schedule = dice.oneIn(4) ? 1 : 0;
    rules.undoes = dice.oneIn(2);
    rules.debounces = dice.oneIn(4);
    rules.limitsRate = dice.oneIn(2);
    rules.fallsBack = dice.oneIn(2);
    rules.resolves = dice.oneIn(2);
    rules.makeLegal();
    return rules;
}

Rules changed(Rules rules, Dice& dice) {
    RouteRules& route = rules.routes.at(dice.below(rules.routes.size()));
    ChannelRules& channel = rules.channels.at(route.channel);
    const std::vector<std::function<void()>> changes{
        [&] { route = randomRoute(dice, route.channel); },
        [&] { route.span = 65 - route.span; },
        [&] { channel.urlByTeam = !channel.urlByTeam; },
        [&] { channel.ordersByTeam = !channel.ordersByTeam; },
        [&] { rules.edition += 1 + dice.below(2); },
        [&] { std::ranges::replace(rules.steps, Step::Invoke, Step::None); },
    };
    dice.among(changes)();
    rules.schedule = rules.schedule == 0 ? 0 : 3 - rules.schedule;
    rules.makeLegal();
    return rules;
}

ModelEvent randomEvent(Dice& dice, EventKind kind, int number) {
    ModelEvent event{kind, number, dice.among<std::string>({"red", "blue"}), {}, dice.oneIn(2)};
    if (dice.oneIn(2))
        event.cluster = dice.among<std::string>({"east", "west"});
    for (int answers = dice.below(3); answers > 0; --answers)
        event.answers.push_back(dice.among<int>({200, 400, 400, 429, 500}));
    return event;
}

/// Each takes one feature away, wherever a history has its definitions.
std::vector<std::function<void(Rules&)>> simplifications() {
    std::vector<std::function<void(Rules&)>> all{[](Rules& rules) { rules.steps.clear(); },
                                                 [](Rules& rules) { rules.schedule = 0; },
                                                 [](Rules& rules) { rules.oneAtATime = rules.stopCancels = false; }};
    for (const auto feature :
         {&Rules::undoes, &Rules::debounces, &Rules::limitsRate, &Rules::fallsBack, &Rules::resolves})
        all.emplace_back([feature](Rules& rules) { rules.*feature = false; });
    for (std::size_t index = 0; index < Rules().routes.size(); ++index)
        all.emplace_back([index](Rules& rules) { rules.routes.at(index) = {}; });
    for (const auto feature :
         {&ChannelRules::urlByTeam, &ChannelRules::ordersByTeam, &ChannelRules::expires, &ChannelRules::idempotent}) {
        all.emplace_back([feature](Rules& rules) {
            for (ChannelRules& channel : rules.channels)
                channel.*feature = false;
        });
    }
    return all;
}

} // namespace

bool Rules::invokes() const {
    return std::ranges::count(steps, Step::Invoke) > 0;
}

void Rules::makeLegal() {
    // The order in which routes and steps reach one key is a race.
    channels[2].ordersByTeam = channels[3].ordersByTeam = false;
    // So are which digests fall back together, and whether an execution has used up a turn before its cancel reaches
    // it.
    if ((fallsBack || resolves) && routes.back().noise == Noise::Digest)
        routes.back().noise = Noise::None;
    limitsRate = limitsRate && !oneAtATime && !stopCancels;
    // A workflow with no other step is removed when its child is.
    if (std::ranges::all_of(steps, [](Step step) { return step == Step::None || step == Step::Invoke; }))
        debounces = limitsRate = false;
    for (RouteRules& route : routes) {
        if (route.noise == Noise::Digest && channels.at(route.channel).ordersByTeam)
            route.noise = Noise::None;
        if (route.noise == Noise::Digest && channels.at(route.channel).urlByTeam && route.by == By::Nothing)
            route.by = By::Team;
    }
}

bool workersRun(Workers workers, int moment) {
    return workers == Workers::KeepUp || moment == 0 || moment == 6 || moment >= momentsWithActions - 1;
}

std::vector<std::string> linesOf(std::vector<Arrival> arrivals) {
    const auto lineOf = [](const Arrival& arrival) {
        return fmt::format("at {}m /c{}/{} gets \"{}\" for {}", moments.at(arrival.moment), arrival.channel,
                           arrival.teamInUrl, arrival.message, fmt::join(arrival.events, " and "));
    };
    std::ranges::stable_sort(arrivals, {}, [&](const Arrival& arrival) {
        return std::tuple(arrival.moment, arrival.channel,
                          arrival.orderKey.empty() ? lineOf(arrival) : arrival.orderKey);
    });
    std::vector<std::string> lines;
    std::ranges::transform(arrivals, std::back_inserter(lines), lineOf);
    return lines;
}

History randomHistory(unsigned seed) {
    Dice dice(seed);
    History history{seed, randomRules(dice), {}};
    Rules rules = history.rules;
    // A history that keeps to one side has more cases in which things meet.
    const EventKind kind = dice.oneIn(2) ? EventKind::Alert : EventKind::Order;
    std::vector<Verb> verbs{Verb::RetryFailed, Verb::MarkDelivered, Verb::Resend, Verb::Discard,
                            Verb::Redeliver,   Verb::Reopen,        Verb::Replay, Verb::Replay};
    if (kind == EventKind::Order)
        verbs.insert(verbs.end(), {Verb::Cancel, Verb::Cancel, Verb::RetryExecution, Verb::RetryExecution,
                                   Verb::RetryLatest, Verb::RetryLatest, Verb::RetryChild, Verb::RetryChild});
    int emitted = 0;
    std::vector<int> stopped;
    for (int moment = 0; moment < momentsWithActions; ++moment) {
        for (int actions = 1 + dice.below(4); actions > 0; --actions) {
            Action action{.moment = moment, .target = 1 + dice.below(std::max(emitted, 1))};
            const int roll = dice.below(20);
            if (emitted == 0 || roll < (kind == EventKind::Alert ? 8 : 2)) {
                const bool isOver = kind == EventKind::Alert && rules.resolves && emitted > 0 && dice.oneIn(3);
                action.event = randomEvent(dice, isOver ? EventKind::Over : kind, ++emitted);
            } else if (roll < 6) {
                const bool stops = roll == 2 && std::ranges::count(stopped, action.target) == 0;
                action.event = {stops ? EventKind::Stop : EventKind::Paid, action.target};
                stopped.push_back(stops ? action.target : 0);
            } else if (roll < 16) {
                action.verb = dice.among(verbs);
            } else if (roll < 18) {
                action.verb = Verb::Apply;
                action.rules = rules = changed(rules, dice);
            } else {
                action.verb = dice.among<Verb>({Verb::Mute, Verb::Unmute, Verb::Pause, Verb::Resume, Verb::Resume});
                action.target = kind == EventKind::Alert ? dice.below(2) : rules.stepChannel();
            }
            history.actions.push_back(action);
        }
    }
    return history;
}

std::vector<History> simplerThan(const History& history) {
    std::vector<History> simpler;
    const auto size = std::ssize(history.actions);
    for (auto span = (size + 1) / 2; span > 0; span /= 2) {
        for (auto end = size; end > 0; end -= span) {
            auto& actions = simpler.emplace_back(history).actions;
            actions.erase(actions.begin() + std::max<std::ptrdiff_t>(end - span, 0), actions.begin() + end);
        }
    }
    for (const auto& simplify : simplifications()) {
        History plainer = history;
        simplify(plainer.rules);
        for (Action& action : plainer.actions)
            simplify(action.rules);
        if (plainer.rules != history.rules)
            simpler.push_back(plainer);
    }
    return simpler;
}

} // namespace signalbox::test::model
