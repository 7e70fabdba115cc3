-- Makes the look-back index of one shape reach back to the position p_from, or by some p_limit events if that is
-- further, as dispatch stands still meanwhile. Dispatch keeps it complete from then on, so an event is read once per
-- shape however many waits look back. Needs the matcher lock.
create or replace function signalbox.extend_lookback(p_shape signalbox.filter_shapes, p_from bigint, p_limit integer) returns void
language plpgsql volatile as $$
declare
    v_to    bigint := coalesce(p_shape.lookback_from, nextval('signalbox.event_batches'));
    v_from  bigint := greatest(p_from, (select batch from signalbox.dispatched_batches where batch < v_to
                                        order by batch desc offset p_limit * 10 limit 1));
    v_first timestamptz;
    v_last  timestamptz;
    v_ids   uuid[];
begin
    -- Events are indexed by time. The batches tell within which times these positions lie, whatever the clock did.
    select min(emitted_at), max(emitted_at) into v_first, v_last
    from (select emitted_at from signalbox.dispatched_batches where batch > v_from - 1000 and batch < v_to offset 0) b;
    v_from := greatest(v_from, (
        select seq from signalbox.event_log
        where name = p_shape.event_name and emitted_at between v_first and v_last and seq >= v_from and seq < v_to
        order by name desc, emitted_at desc, seq desc offset p_limit limit 1));
    select min(emitted_at) into v_first
    from (select emitted_at from signalbox.dispatched_batches where batch > v_from - 1000 and batch < v_to offset 0) b;

    for v_ids in
        select array_agg(id)
        from (select id, row_number() over () as n from signalbox.events
              where name = p_shape.event_name and emitted_at between v_first and v_last and seq >= v_from and seq < v_to
                and dispatch_state = 'dispatched') numbered
        group by n / 2000
    loop
        insert into signalbox.lookback_index (probe, seq, event_id)
        select probe, seq, event_id from unnest(signalbox.probe_events(v_ids, p_shape.id));
    end loop;
    update signalbox.filter_shapes set lookback_from = v_from where id = p_shape.id;
end
$$;
