-- Whether a subscription takes an event. A wait takes only later events, and none twice. An event that exists before
-- the deadline is in time, whatever the clock said when it was emitted.
create or replace function signalbox.accepts(s signalbox.event_subscriptions, e signalbox.event_log) returns boolean
language sql stable as $$
    -- IS TRUE, so that the event is never looked up by its name.
    select (e.name = s.event_name or s.kind <> 'wait' and signalbox.name_fits(s.event_name, e.name)) is true
       and (s.kind <> 'wait'
            or e.seq > s.since_seq and (e.emitted_at <= s.deadline or signalbox.statement_time() <= s.deadline)
               and e.id <> all (s.taken))
       and signalbox.passes(e.payload, s.predicate)
$$;
