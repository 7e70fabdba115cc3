-- Whether an event has opened an alert that has been resolved since, or has resolved one that has fired again, also by events
-- that are not dispatched yet. Its repeat is then news.
create or replace function signalbox.is_overtaken(e signalbox.event_log) returns boolean
language plpgsql stable as $$
begin
    return exists (
        with routes as materialized (select route, array_agg(s) as triggers from signalbox.event_subscriptions s where kind <> 'wait' group by route)
        select from signalbox.alert_terms t left join routes r on r.route = t.route and t.is_current, signalbox.alert_key(t, e) own_key
        where case when e.name = t.event_name and signalbox.passes(e.payload, t.predicate)
            then exists (select from signalbox.alerts where key_hash = own_key and seq > e.seq)
                 or exists (select from unnest(triggers) s, signalbox.undispatched_after(s.event_name, e.seq) later
                            where signalbox.accepts(s, later) and signalbox.alert_key(t, later) = own_key)
            when exists (select from signalbox.alerts where event_id = e.id and terms_id = t.id)
                 or exists (select from unnest(triggers) s where signalbox.accepts(s, e))
            then (select resolved_by from signalbox.alerts where event_id = e.id and terms_id = t.id) is not null
                 or exists (select from signalbox.undispatched_after(t.event_name, e.seq) later
                            where signalbox.passes(later.payload, t.predicate) and signalbox.alert_key(t, later) = own_key) end);
end
$$;
