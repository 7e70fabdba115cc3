-- Takes data out of events and of what is kept with them. The hash of a dedupe key stays, so a repeat is still dropped.
-- p_field goes from those of p_roots too.
create or replace function signalbox.erase_from_events(p_erasures signalbox.erasure[], p_roots uuid[], p_field text) returns void
language plpgsql volatile as $$
declare
    v_ids    uuid[] := array(select event_id from unnest(p_erasures));
    v_sought uuid[] := signalbox.remove_from_lookback(v_ids);
begin
    update signalbox.event_log l
    set (payload, metadata, dedupe_key, erased) = (
        select erased_payload, erased_metadata, signalbox.erased_text(l.dedupe_key, e),
               case when e.is_whole then 'wholly'
                    when (erased_payload, erased_metadata) is distinct from (l.payload, l.metadata) then coalesce(l.erased, 'partly') else l.erased end
        from coalesce(signalbox.without_field(signalbox.event_scope(l), case when l.id = any (p_roots) and p_field is not null
                                                                             then signalbox.field_keys(l.name, p_field) end),
                      signalbox.event_scope(l)) scope,
             -- In the event itself, a field of the same name elsewhere is another field.
             lateral (select case when l.id = any (p_roots) and not e.is_whole then signalbox.erasure_of(e.words) else e end) own(how),
             signalbox.erased_json(scope -> 'payload', how) erased_payload,
             lateral (select case when not e.is_whole then signalbox.erased_json(nullif(scope -> 'metadata', 'null'), how) end) m(erased_metadata))
    from unnest(p_erasures) e where l.id = any (array[e.event_id]);

    -- A repeat may have had another value in the same field.
    update signalbox.dedupe_hit_log h
    set payload = case when not e.is_whole and e.event_id <> all (p_roots) then signalbox.erased_json(h.payload, e) end
    from unnest(p_erasures) e where h.event_id = any (array[e.event_id]) and h.payload is not null;
    update signalbox.dispatch_failures f
    set error = signalbox.erased_text(f.error, e), state = case when e.is_whole and f.state = 'failed' then 'discarded' else f.state end,
        settled_at = coalesce(f.settled_at, case when e.is_whole then signalbox.now() end)
    from unnest(p_erasures) e where f.event_id = any (array[e.event_id]);

    delete from signalbox.debounces where event_id = any (array(select event_id from unnest(p_erasures) where is_whole));
    delete from signalbox.event_subjects where event_id = any (v_ids);
    perform signalbox.index_subjects(v_ids);
    insert into signalbox.lookback_index (probe, seq, event_id)
    select probe, seq, event_id from unnest(signalbox.probe_events(v_sought)) where for_lookback;
end
$$;
