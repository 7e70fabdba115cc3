#include "tests/engine/model/model.h"

#include "tests/engine/model/model_alerts.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace signalbox::test::model {
namespace {

std::string keyOf(const ModelEvent& event, By by) {
    return by == By::Nothing ? "" : by == By::Team ? event.team : event.team + '/' + event.cluster.value_or("");
}

/// The rules for events, routes and operators. Throttles, digests and mutes see only when an event was emitted.
class Model {
public:
    explicit Model(Rules rules) : m_rules(std::move(rules)) {}

    std::vector<Arrival> run(const std::vector<Action>& actions, Workers workers) {
        for (; m_moment < std::ssize(moments); ++m_moment) {
            for (const Action& action : actions) {
                if (action.moment == m_moment)
                    perform(action);
            }
            if (workersRun(workers, m_moment))
                work();
        }
        return m_ledger.arrivals;
    }

private:
    struct Period {
        Minutes began = 0;
        Minutes ends = 0;
        const ModelEffect* sent = nullptr;
    };

    Minutes now() const { return moments.at(m_moment); }

    void emitEvent(const ModelEvent& event) {
        EmittedEvent& emitted = m_events.emplace_back(EmittedEvent{event, now()});
        std::ranges::transform(m_mutedUntil, emitted.isMuted.begin(), [&](Minutes until) { return until > now(); });
    }

    void tick() {
        if (m_rules.schedule > 0 && now() >= tickTime && !std::exchange(m_hasTicked, true))
            emitEvent({});
    }

    void work() {
        tick();
        for (; m_dispatched < m_events.size(); ++m_dispatched)
            dispatch(m_dispatched, false);
        m_workflows.endDebounces();
        while (m_alerts.runTimers() || m_workflows.run() || m_ledger.send()) {
        }
    }

    void perform(const Action& action) {
        switch (action.verb) {
        case Verb::Emit:
            return emitEvent(action.event);
        case Verb::Apply:
            return apply(action.rules);
        case Verb::Mute:
        case Verb::Unmute:
            m_mutedUntil.at(action.target) = action.verb == Verb::Mute ? now() + muteTime : 0;
            return;
        case Verb::Pause:
        case Verb::Resume:
            m_ledger.paused.at(action.target) = action.verb == Verb::Pause;
            return;
        case Verb::Replay:
            return replay(action.target);
        default:
            m_ledger.decide(action.verb, action.target);
            m_workflows.act(action.verb, action.target);
        }
    }

    void apply(const Rules& rules) {
        if (m_rules.invokes() && !rules.invokes() && m_workflows.needsTheChild())
            return;
        if (rules.schedule != m_rules.schedule)
            tick();
        for (ModelEffect& effect : m_ledger.effects) {
            if (effect.status != Status::Pending)
                continue;
            if (rules.channels.at(effect.channel).ordersByTeam != m_rules.channels.at(effect.channel).ordersByTeam)
                effect.waitsForTurn = true;
            const RouteRules& route = rules.routes.at(effect.route);
            const Minutes closes = route.exists && route.noise == Noise::Digest ? effect.openedAt + route.span : now();
            if (effect.gathers && closes < effect.dueAt) {
                effect.dueAt = closes;
                effect.expiresAt = std::min(effect.expiresAt, std::max(closes, now()) + expiry);
            }
        }
        m_rules = rules;
    }

    void replay(int number) {
        for (std::size_t place = 0; place < m_dispatched; ++place) {
            const ModelEvent& event = m_events[place].event;
            if (event.number != number || (event.kind != EventKind::Alert && event.kind != EventKind::Order))
                continue;
            dispatch(place, true);
            if (event.kind != EventKind::Order || m_rules.steps == std::vector(m_rules.steps.size(), Step::None))
                continue;
            for (ModelEffect& effect : m_ledger.effects) {
                if (effect.has(number) && !effect.isCall && effect.status == Status::Failed && !effect.hasArrived)
                    m_ledger.restart(effect);
            }
            m_workflows.act(Verb::Replay, number);
        }
    }

    void dispatch(std::size_t place, bool isReplay) {
        EmittedEvent emitted = m_events[place];
        if (emitted.event.kind == EventKind::Order)
            m_workflows.trigger(place, isReplay);
        if (emitted.event.kind == EventKind::Over)
            m_alerts.resolve(emitted.event, place);
        if (isReplay)
            emitted = {emitted.event, now()};
        for (int channel = 0; channel < channelCount && emitted.event.kind == EventKind::Alert; ++channel) {
            std::vector<std::size_t> routes;
            for (std::size_t index = 0; index < m_rules.routes.size(); ++index) {
                const RouteRules& route = m_rules.routes.at(index);
                if (route.exists && route.channel == channel && (emitted.event.isCritical || !route.onlyCritical))
                    routes.push_back(index);
            }
            std::ranges::stable_sort(routes, {}, [&](std::size_t index) { return m_rules.routes.at(index).noise; });
            if (!routes.empty())
                route(emitted, place, routes, isReplay);
        }
    }

    void route(const EmittedEvent& emitted, std::size_t place, const std::vector<std::size_t>& routes, bool isReplay) {
        const RouteRules& first = m_rules.routes.at(routes[0]);
        ModelEffect effect{first.channel, fmt::format("r{}", routes[0]), {emitted.event}};
        const bool isLastRoute = routes[0] + 1 == m_rules.routes.size();
        effect.mayFallBack = isLastRoute && m_rules.fallsBack;
        if (isLastRoute && m_rules.resolves) {
            effect.alertPlace = place;
            effect.line = emitted.event.team;
            effect.keepsLine = true;
        }
        const auto old = std::ranges::find_if(m_ledger.effects, [&](const ModelEffect& each) {
            return each.channel == first.channel && each.has(emitted.event.number);
        });
        if (old != m_ledger.effects.end()) {
            if (isReplay && old->status == Status::Failed && !old->hasArrived) {
                old->message = !old->isDigest || first.noise == Noise::Digest ? effect.message : old->message;
                m_ledger.restart(*old);
            }
        } else if (emitted.isMuted.at(first.channel) || first.noise == Noise::None ||
                   (isReplay && first.noise == Noise::Throttle)) {
            m_ledger.queue(effect, emitted.isMuted.at(first.channel));
        } else if (first.noise == Noise::Digest) {
            gather(effect, emitted.at, routes[0]);
        } else {
            throttle(effect, emitted.at, routes);
        }
    }

    void gather(ModelEffect effect, Minutes at, std::size_t index) {
        const RouteRules& route = m_rules.routes.at(index);
        const ModelEvent& event = effect.events[0];
        effect.gathers = fmt::format("{} {} {}", index, keyOf(event, route.by),
                                     m_rules.channels.at(route.channel).urlByTeam ? event.team : "");
        ModelEffect*& digest = m_lastDigests[*effect.gathers];
        if (digest && digest->gathers && at < digest->dueAt) {
            digest->events.push_back(event);
        } else {
            effect.isDigest = true;
            effect.route = index;
            effect.openedAt = at;
            effect.dueAt = at + route.span;
            digest = &m_ledger.queue(effect, false);
        }
        if (digest->events.size() == largestDigest) {
            digest->gathers.reset();
            digest->dueAt = now();
        }
    }

    void throttle(ModelEffect effect, Minutes at, const std::vector<std::size_t>& routes) {
        for (const std::size_t index : routes) {
            const RouteRules& route = m_rules.routes.at(index);
            Period& period = m_periods[fmt::format("{} {}", index, keyOf(effect.events[0], route.by))];
            if (period.sent && !period.sent->isResolved && at < std::min(period.ends, period.began + route.span) &&
                (period.sent->hasArrived ||
                 (period.sent->status != Status::Failed && period.sent->status != Status::Discarded)))
                continue;
            effect.message = fmt::format("r{}", index);
            period = {at, at + route.span, &m_ledger.queue(effect, false)};
            return;
        }
        effect.mayFallBack = false;
        m_ledger.queue(effect, false).status = Status::Held;
    }

    Rules m_rules;
    int m_moment = 0;
    std::vector<EmittedEvent> m_events;
    std::size_t m_dispatched = 0;
    bool m_hasTicked = false;
    ModelWorkflows::Mutes m_mutedUntil{};
    std::map<std::string, Period> m_periods;
    std::map<std::string, ModelEffect*> m_lastDigests;
    ModelLedger m_ledger{m_rules, m_moment};
    ModelWorkflows m_workflows{m_rules, m_moment, m_events, m_mutedUntil, m_ledger};
    ModelAlerts m_alerts{m_moment, m_mutedUntil, m_ledger};
};

} // namespace

std::vector<Arrival> expectedArrivals(const History& history, Workers workers) {
    return Model(history.rules).run(history.actions, workers);
}

} // namespace signalbox::test::model
