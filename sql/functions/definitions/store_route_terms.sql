-- Keeps the fallback and the resolved_by of these routes. An alert that is open keeps the terms by which it was opened, but for
-- their filter and message.
create or replace function signalbox.store_route_terms(p_routes jsonb) returns void
language plpgsql volatile as $$
declare
    v_route record;
begin
    delete from signalbox.route_fallbacks;
    insert into signalbox.route_fallbacks
    select key, array(select id from signalbox.channels where value #> '{fallback,to}' ? name order by id), (value #>> '{fallback,after}')::interval
    from jsonb_each(p_routes) where value ? 'fallback';

    update signalbox.alert_terms set is_current = false where is_current;
    for v_route in
        select name, array(select jsonb_array_elements_text('[]'::jsonb || (value -> 'event'))) as firing_events, t.*,
               signalbox.filter_predicate(t.event, signalbox.fields_of(t.event), t.filter) as predicate
        from jsonb_each(p_routes) route(name, value), jsonb_to_record(value -> 'resolved_by') t(event text, key text, filter jsonb, message text)
        where value ? 'resolved_by'
    loop
        update signalbox.alert_terms
        set (is_current, firing_events, filter, predicate, message) = (true, v_route.firing_events, v_route.filter, v_route.predicate, v_route.message)
        where (route, event_name, key) = (v_route.name, v_route.event, v_route.key);
        insert into signalbox.alert_terms (is_current, route, firing_events, event_name, key, filter, predicate, message)
        select true, v_route.name, v_route.firing_events, v_route.event, v_route.key, v_route.filter, v_route.predicate, v_route.message where not found;
    end loop;
    delete from signalbox.alert_terms t where not is_current and not exists (select from signalbox.alerts where terms_id = t.id);
end
$$;
